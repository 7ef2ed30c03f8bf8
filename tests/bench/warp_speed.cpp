#include "core/experiment/examples.h"
#include "core/experiment/study.h"
#include "core/model/gpu/counts.h"
#include "tests/bench/bench.h"

#include <fmt/format.h>

namespace tilescope {
namespace {

/// The goal is an answer within 100 ms for a matrix multiply at 4096.
void warpSpeed()
{
    constexpr int kFrames = 50;
    fmt::print("Processor time of the warp model, at the examples' real scale:\n");
    for (const auto& [name, size] :
         {std::pair("matmul-cuda", 4096), std::pair("matmul-cuda", 4099),
          std::pair("transpose-shared", 4099), std::pair("divergence", 1'000'003)}) {
        Experiment experiment = require(parseExperiment(exampleText(name).value()));
        experiment.setParameter(Scale::Real, "N", size);
        const Study study =
            require(prepareStudy(experiment, Scale::Real, {.schedule = {.proves = false}}));
        WarpCounts counts;
        const double counting = cpuSecondsOf([&] {
            counts = require(countWarps(study.nest(), *study.machine.as<Gpu>(), {.isQuick = true}));
        });
        const auto playback = require(study.model()->playback());
        const double seeking = cpuSecondsOf([&] {
            for (int frame = 0; frame < kFrames; ++frame)
                require(playback->frameAt(playback->length() / kFrames * frame + frame, {}));
        });
        const double charting = cpuSecondsOf([&] { require(playback->timeline({})); });
        fmt::print(
            "{:16} N = {:7}: {} count {:5.1f} ms, any frame {:4.1f} ms, timeline {:5.1f} ms\n",
            name, size, counts.isExact ? "exact" : "rough", 1000 * counting,
            1000 * seeking / kFrames, 1000 * charting);
    }
}

} // namespace

TILESCOPE_BENCHMARK("warp-speed", warpSpeed)

} // namespace tilescope
