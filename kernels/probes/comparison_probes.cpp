// Probes that compare a kernel with the CPU, or with one of NVIDIA's libraries.

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "kernels/probes/families.h"
#include "kernels/probes/readings.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline probes {
namespace {

Figure breakEvenFigure(const Readings& readings, const char* name, const Message& work,
                       Message size)
{
    const Series host = readings.curve(name, 1, msg("one CPU core"), 1e6);
    const Series gpu = readings.curve(name, 2, msg("GPU with its copies"), 1e6);
    Figure figure{.kind = Figure::Kind::Lines,
                  .subtitle = msg("pageable memory"),
                  .x = {std::move(size), true},
                  .y = {msg("microseconds"), true},
                  .series = {host, gpu, readings.curve(name, 3, msg("GPU's kernel alone"), 1e6)}};
    // The smallest size from which the GPU wins at all larger sizes too.
    std::size_t first = host.x.size();
    while (first > 0 && gpu.y[first - 1] < host.y[first - 1])
        --first;
    if (first == host.x.size()) {
        figure.title = msg("For %1 the GPU never pays: at the largest size it takes %2 as long",
                           work, timesText(gpu.y.back() / host.y.back()));
        return figure;
    }
    figure.title =
        msg("For %1 the GPU pays from N = %2 on", work, withCommas(std::llround(host.x[first])));
    figure.markers = {{msg("break-even"), host.x[first], true}};
    return figure;
}

std::vector<Figure> breakEvenFigures(const Readings& readings)
{
    Figure sum = breakEvenFigure(readings, "sum", msg("a sum of vectors"), msg("N, the length"));
    sum.name = "sum";
    return {breakEvenFigure(readings, "product", msg("a matrix product"), msg("N, the side")), sum};
}

std::vector<Figure> cuBlasFigures(const Readings& readings)
{
    const Reading library = readings.last("library");
    return {
        {.kind = Figure::Kind::Lines,
         .title = msg("At N = %1, tiles reach %2 of the speed of cuBLAS, and the plain kernel %3",
                      std::llround(library[0]), percentText(readings.last("tiled")[1] / library[1]),
                      percentText(readings.last("plain")[1] / library[1])),
         .subtitle = msg("float, without TF32"),
         .x = {msg("N, the side"), true},
         .y = {msg("GFLOP/s")},
         .series = {readings.curve("library", 1, verbatim("cuBLAS")),
                    readings.curve("tiled", 1, msg("tiles in shared memory")),
                    readings.curve("plain", 1, msg("plain kernel"))}}};
}

std::vector<Figure> cuFftFigures(const Readings& readings)
{
    const Reading library = readings.last("library");
    return {{.kind = Figure::Kind::Lines,
             .title = msg("At %1 points, the textbook's FFT reaches %2 of the speed of cuFFT",
                          std::llround(library[0]),
                          percentText(readings.last("radix2")[1] / library[1])),
             .subtitle = msg("counting 5 n log₂ n operations"),
             .x = {msg("points in one transform"), true},
             .y = {msg("GFLOP/s")},
             .series = {readings.curve("library", 1, verbatim("cuFFT")),
                        readings.curve("radix2", 1, msg("radix 2, in shared memory"))}}};
}

std::vector<Figure> cuRandFigures(const Readings& readings)
{
    const Readings::Labels generators{{"congruential", msg("congruential, seeded by thread")},
                                      {"hashed", msg("a hash of the position")},
                                      {"xorwow", msg("cuRAND's XORWOW")},
                                      {"philox", msg("cuRAND's Philox")}};
    Figure speed = readings.bars(generators, 0, msg("billion numbers a second"));
    const double library = std::max(readings.last("xorwow")[0], readings.last("philox")[0]);
    speed.title = msg("A hash of the position runs at %1 the speed of cuRAND's best",
                      timesText(readings.last("hashed")[0] / library));
    speed.subtitle = msg("uniform floats");
    Figure error = readings.bars(generators, 1, msg("standard errors"));
    error.name = "error";
    error.title = msg("The congruential generator misses π by %1 standard errors",
                      roundedText(readings.last("congruential")[1]));
    error.subtitle = msg("chance stays below about 3");
    return {speed, error};
}

} // namespace

std::vector<ProbeKind> comparisonProbes()
{
    using enum ProbeKind::Need;
    return {
        {"break-even",
         msg("CPU or GPU?"),
         msg("Times a matrix product and a sum of vectors at many sizes: on one core, and on the "
             "GPU with the copies there and back counted."),
         msg("The GPU's results are exactly the CPU's."),
         {Nvcc},
         breakEvenFigures},
        {"cublas",
         msg("Against cuBLAS"),
         msg("Multiplies matrices with a plain kernel, with tiles in shared memory, and with "
             "NVIDIA's library."),
         msg("Both kernels' results are exactly those of cuBLAS."),
         {Nvcc, CuBlas},
         cuBlasFigures},
        {"cufft",
         msg("Against cuFFT"),
         msg("Computes many Fourier transforms with the textbook's radix-2 algorithm, and with "
             "NVIDIA's library."),
         msg("The kernel's results agree with those of cuFFT, but for rounding."),
         {Nvcc, CuFft},
         cuFftFigures},
        {"curand",
         msg("Against cuRAND"),
         msg("Fills an array with random numbers from two short kernels and from NVIDIA's library, "
             "and then estimates π with each."),
         msg("The hash and cuRAND come within six standard errors of π."),
         {Nvcc, CuRand},
         cuRandFigures},
    };
}

} // namespace tilescope::inline probes
