#pragma once

#include "core/base/figure.h"
#include "core/model/gpu/model.h"

namespace tilescope::inline model::inline gpu {

struct TurnOptions {
    int warps = 0;           ///< 0 means as many as occupancy gives a scheduler.
    int latencyCycles = 200; ///< Of a load from global memory.
};

/// A stretch of cycles in which a warp does one thing.
struct Turn {
    enum class Kind { Issues, WaitsForLoad, WaitsForArithmetic, WaitsAtBarrier, WaitsForTurn };

    Kind kind = Kind::Issues;
    std::optional<ArrayId> array; ///< Of the request that it issues, or waits for.
    int begin = 0;
    int end = 0;
};

/// How one scheduler of an SM switches between its warps. It is a sketch, not a timing of a card.
struct Turns {
    int fittingWarps = 1;
    int mostWarps = 1;
    int cycles = 0;                        ///< That `byWarp` covers.
    std::vector<std::vector<Turn>> byWarp; ///< From the kernel's start.
    double busyShare = 0;                  ///< Of the cycles of a much longer run.
    Message headline;
    Message detail;
    Figure curve; ///< The busy share for each number of warps.
};

/// Every warp runs the instructions of the kernel's first, in order, and then starts again as a
/// warp of another block. One instruction issues in each cycle, or one wavefront of it. A load does
/// not stop its warp, but whatever else comes next waits for all results. The scheduler stays with
/// a warp until it has to wait. Fails if no warp of the kernel does anything.
[[nodiscard]] Result<Turns> takeTurns(const WarpModel& model, int kernel, TurnOptions options);

} // namespace tilescope::inline model::inline gpu
