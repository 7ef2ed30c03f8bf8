// How close schedules come to the libraries. Each figure is a ratio of two times from one run.

#include "core/experiment/examples.h"
#include "core/search/tuner/tuner.h"
#include "kernels/runner/client/measure.h"
#include "tests/bench/bench.h"
#include "tests/bench/real_runs.h"

#include <algorithm>
#include <bit>
#include <fmt/format.h>
#include <thread>

namespace tilescope {
namespace {

constexpr double kTuningSeconds = 30;

double shareOfLibrary(const Measurement& run)
{
    return run.library ? run.gflops / run.library->gflops : 0;
}

/// The median of several runs, with the least and the most, since a shared computer's speed drifts.
void printShare(const std::string& what, double target, const std::function<double()>& share)
{
    std::vector<double> shares(5);
    std::ranges::generate(shares, share);
    std::ranges::sort(shares);
    fmt::print("{:<44} {:.2f} ({:.2f} to {:.2f}), target {:.2f}\n", what, shares[2], shares.front(),
               shares.back(), target);
}

/// A block of columns for each thread, within the sizes that suit the caches.
std::int64_t blockFor(int threads)
{
    const auto cores =
        threads > 0 ? static_cast<unsigned>(threads) : std::thread::hardware_concurrency();
    return 1024 / std::clamp(std::bit_floor(cores), 2U, 8U);
}

void ladderAgainstOpenBlas()
{
    for (const int threads : {1, 0})
        for (const std::int64_t size : {1024, 1000, 1023})
            printShare(fmt::format("matmul-fast, N = {}, {}", size,
                                   threads == 1 ? "one thread" : "all threads"),
                       0.95, [&] {
                           return shareOfLibrary(require(tryRun(
                               realExample("matmul-fast", {{"N", size}, {"NC", blockFor(threads)}}),
                               {.threads = threads})));
                       });
}

void laddersAgainstCuBlas()
{
    if (!require(runDiagnostics("")).runsGpu) {
        fmt::print("Skipped: there is no GPU.\n");
        return;
    }
    for (const auto& [name, target] :
         {std::pair("matmul-cuda-fast", 0.9), std::pair("matmul-tensor-cores", 0.4)})
        printShare(name, target, [example = name] {
            return shareOfLibrary(require(tryRun(realExample(example))));
        });
    const Experiment transpose = realExample("transpose-shared", {{"N", 8192}});
    Experiment copy = transpose;
    copy.program = "float A[N*N], B[N*N]; for (n = 0; n < N*N; n++) B[n] = A[n];";
    copy.schedule = "split n 4 i v\nsplit i 256 b t\nbind b block.x\nbind t thread.x\nvectorize v";
    const double copySeconds = require(tryRun(copy)).seconds.median;
    printShare("transpose-shared, N = 8192, of a copy", 0.9,
               [&] { return copySeconds / require(tryRun(transpose)).seconds.median; });
}

Experiment plainProgram(std::string program)
{
    return {.machine = require(chooseMachine("host")), .program = std::move(program)};
}

/// The winner is run again, since the best of many noisy times flatters it.
Measurement tuned(Experiment experiment, int threads)
{
    const Bench bench = benchFor({.threads = threads}, measure);
    const Study study = require(prepareStudy(experiment, Scale::Real));
    experiment.schedule =
        require(tune(study, bench, kTuningSeconds, [](const Tuning&) {}, {})).best()->schedule;
    return require(tryRun(experiment, {.threads = threads}));
}

void tunedProducts()
{
    struct Shape {
        const char* type;
        std::array<int, 3> sizes;
        const char* statement;
    };
    for (const auto& [type, sizes, statement] :
         std::vector<Shape>{{"float", {1000, 1000, 1000}, "C[i][j] += A[i][k] * B[k][j]"},
                            {"double", {777, 1201, 513}, "C[i][j] += A[k][i] * B[j][k]"},
                            {"float", {900, 700, 1100}, "C[j][i] += A[i][k] * B[k][j]"},
                            {"float", {8, 4096, 2048}, "C[i][j] += A[i][k] * B[j][k]"},
                            {"double", {4000, 24, 1000}, "C[i][j] += A[i][k] * B[k][j]"},
                            {"float", {2000, 2000, 32}, "C[i][j] += A[i][k] * B[k][j]"}}) {
        // Each array's sides follow from its subscripts.
        std::string program;
        for (const std::string_view text = statement; const char array : {'A', 'B', 'C'}) {
            const auto side = [&, &all = sizes](int offset) {
                return all.at(text[text.find(array) + offset] - 'i');
            };
            program += fmt::format("{} {}[{}][{}];", type, array, side(2), side(5));
        }
        program += fmt::format(
            "for (i = 0; i < {}; i++) for (j = 0; j < {}; j++) for (k = 0; k < {}; k++) {};",
            sizes[0], sizes[1], sizes[2], statement);
        fmt::print("{:<7} {:>4} x {:>4} x {:>4}  {}  {:.2f} of OpenBLAS, target 0.80\n", type,
                   sizes[0], sizes[1], sizes[2], statement,
                   shareOfLibrary(tuned(plainProgram(program), 0)));
    }
}

void tunedConvolution()
{
    const Experiment layer = plainProgram("float I[64][58][58], W[64][64][3][3], O[64][56][56];"
                                          "for (k = 0; k < 64; k++) for (c = 0; c < 64; c++) for "
                                          "(p = 0; p < 56; p++) for (q = 0; q < 56; q++)"
                                          "for (r = 0; r < 3; r++) for (s = 0; s < 3; s++) "
                                          "O[k][p][q] += W[k][c][r][s] * I[c][p + r][q + s];");
    const double gflops = tuned(layer, 0).gflops;
    const double plain = require(tryRun(layer, {.letsCompilerTry = true})).gflops;
    fmt::print("A 3 x 3 layer of 64 x 64 channels on 56 x 56: {:.1f} times the plain "
               "nest at -O3, target 3\n",
               gflops / plain);
}

} // namespace

TILESCOPE_BENCHMARK("speed-cpu", ladderAgainstOpenBlas)
TILESCOPE_BENCHMARK("speed-gpu", laddersAgainstCuBlas)
TILESCOPE_BENCHMARK("tune-products", tunedProducts)
TILESCOPE_BENCHMARK("tune-layer", tunedConvolution)

} // namespace tilescope
