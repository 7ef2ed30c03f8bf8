// How well the predicted time orders schedules, beside real runs on this computer.

#include "core/machine/presets.h"
#include "core/model/cpu/timing.h"
#include "core/schedule/schedule.h"
#include "kernels/runner/client/measure.h"
#include "tests/bench/bench.h"
#include "tests/bench/cache_kernels.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace tilescope {
namespace {

struct Contest {
    CacheKernel kernel;
    std::vector<std::string> schedules; ///< With `;` between steps.
};

struct Timed {
    double predicted = 0;
    double measured = 0;
};

std::vector<Contest> contests()
{
    const std::string tiled = "tile i j k by 64;reorder ki ji";
    CacheKernel stencil{"stencil 2048", "float A[2050][2050], B[2050][2050];\n",
                        "for (int i = 0; i < 2048; i++) for (int j = 0; j < 2048; j++)\n"
                        "B[i+1][j+1] = A[i][j+1] + A[i+1][j] + A[i+1][j+2] + A[i+2][j+1];"};
    return {
        {matmulKernel(256, "ijk"),
         {"", "reorder k j", "reorder j k i", "reorder k i j", "reorder k j;vectorize j",
          "tile i j k by 16", tiled, tiled + ";vectorize ji",
          "split j 8 jo ji;reorder k ji;unroll ji",
          "tile i j by 4 32;reorder k ii ji;stage C at jo in register;unroll ii;vectorize ji"}},
        {transposeKernel(1024, "ij"),
         {"", "reorder j i", "tile i j by 2", "tile i j by 4", "tile i j by 8", "tile i j by 64",
          "tile i j by 8;reorder ji ii", "pad B 8", "pad A 8;pad B 8;tile i j by 32",
          "layout B 1 0"}},
        {stencil,
         {"", "reorder j i", "vectorize j", "unroll j 4", "tile i j by 8",
          "tile i j by 64 256;vectorize ji", "tile i j by 32;reorder ji ii", "layout A 1 0",
          "split j 4 jo ji;reorder jo i", "split j 16 jo ji;reorder jo i;vectorize ji"}},
    };
}

Timed timeSchedule(const Nest& original, std::string schedule)
{
    std::ranges::replace(schedule, ';', '\n');
    const Scheduled scheduled = require(applySchedule(original, schedule, {}, hostMachine()));
    if (const StepOutcome* skipped = scheduled.firstSkipped())
        throw std::runtime_error(skipped->problem->text());
    const Nest& nest = *scheduled.nest;
    const Cpu& cpu = *hostMachine().as<Cpu>();
    return {predictTime(nest, cpu, require(estimateCaches(nest, cpu))).seconds,
            require(measure(original, nest, {.timesLibrary = false})).seconds.min};
}

/// Spearman's: 1 if both put the runs in the same order. Ties share their ranks.
double rankCorrelation(const std::vector<Timed>& runs)
{
    const auto rankOf = [&](const Timed& run, double Timed::* time) {
        double rank = 0; // from the middle one
        for (const Timed& other : runs)
            rank += (run.*time > other.*time ? 1 : 0) - (run.*time < other.*time ? 1 : 0);
        return rank;
    };
    double products = 0;
    Timed squares;
    for (const Timed& run : runs) {
        const Timed ranks{rankOf(run, &Timed::predicted), rankOf(run, &Timed::measured)};
        products += ranks.predicted * ranks.measured;
        squares.predicted += ranks.predicted * ranks.predicted;
        squares.measured += ranks.measured * ranks.measured;
    }
    return products / std::sqrt(squares.predicted * squares.measured);
}

void cacheRanking()
{
    std::vector<Timed> all;
    for (const auto& [kernel, schedules] : contests()) {
        fmt::print("{}\n  predicted   measured\n", kernel.name);
        const Nest original = kernel.nest();
        std::vector<Timed> own;
        for (const std::string& schedule : schedules) {
            const Timed run = own.emplace_back(timeSchedule(original, schedule));
            fmt::print("{:8.2f} ms {:7.2f} ms  {}\n", 1e3 * run.predicted, 1e3 * run.measured,
                       schedule.empty() ? "as written" : schedule);
        }
        fmt::print("  rank correlation: {:.2f}\n", rankCorrelation(own));
        all.insert(all.end(), own.begin(), own.end());
    }
    fmt::print("rank correlation over all {} schedules: {:.2f}\n", all.size(),
               rankCorrelation(all));
}

} // namespace

TILESCOPE_BENCHMARK("cache-ranking", cacheRanking)

} // namespace tilescope
