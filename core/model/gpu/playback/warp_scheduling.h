#pragma once

#include "core/base/figure.h"
#include "core/model/gpu/model.h"

namespace tilescope::inline model::inline gpu {

struct WarpSchedulingOptions {
    int warps = 0;           ///< 0 means as many as occupancy gives a scheduler.
    int latencyCycles = 200; ///< Of a load from global memory.
};

/// A range of cycles in which a warp does one thing.
struct WarpActivity {
    enum class Kind { Issues, WaitsForLoad, WaitsForArithmetic, WaitsAtBarrier, WaitsForScheduler };

    Kind kind = Kind::Issues;
    std::optional<ArrayId> array; ///< Of the request that it issues, or waits for.
    int begin = 0;
    int end = 0;
};

/// How one scheduler of an SM switches between its warps. It illustrates latency hiding, and does
/// not predict a real GPU's timing.
struct WarpScheduling {
    int fittingWarps = 1;
    int mostWarps = 1;
    int cycles = 0;                                ///< The cycles that `byWarp` covers.
    std::vector<std::vector<WarpActivity>> byWarp; ///< From the kernel's start.
    double busyShare = 0; ///< The share of busy cycles in a much longer run.
    Message headline;
    Message detail;
    Figure curve; ///< The busy share for each number of warps.
};

/// Simulates one scheduler. Every warp runs the instructions of the kernel's first warp in order,
/// and then starts again as a warp of another block. One instruction, or one wavefront of it,
/// issues in each cycle. A load does not stall its warp, but the next other instruction waits for
/// all results. The scheduler stays with a warp until it stalls. Fails if no warp of the kernel
/// does anything.
[[nodiscard]] Result<WarpScheduling> simulateWarpScheduling(const WarpModel& model, int kernel,
                                                            WarpSchedulingOptions options);

} // namespace tilescope::inline model::inline gpu
