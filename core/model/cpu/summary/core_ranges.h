#pragma once

#include "core/analysis/boxes.h"
#include "core/analysis/sites.h"

namespace tilescope::inline model::inline cpu {

/// The iterations that one core runs of the loops around some code.
struct CoreRanges {
    /// Set inside a parallel loop. All other code runs on core 0.
    std::optional<int> core;
    Box variables; ///< By LoopId.

    [[nodiscard]] std::int64_t tripsOf(const Loop& loop) const;
    /// The lowest value of each variable.
    [[nodiscard]] std::vector<std::int64_t> lowest() const;
};

/// Cores that advance together, an iteration each at a time. A core with no work is left out.
using CoreTeam = std::vector<CoreRanges>;

/// The team inside a loop, with all of its iterations. The outermost parallel loop is divided among
/// `cores` in blocks, as OpenMP's static schedule does.
[[nodiscard]] CoreTeam teamInside(const Loop& loop, const CoreTeam& outside, int cores);

/// Keeps each core's iterations of the loop with these numbers. Each core counts its own from 0.
[[nodiscard]] CoreTeam teamRunning(const Loop& loop, CoreTeam team, Range numbers);

/// The cores that may run one side of a branch, whose condition is affine.
[[nodiscard]] CoreTeam teamTaking(const If& branch, bool side, CoreTeam team);

/// The most iterations of the loop that one core has.
[[nodiscard]] std::int64_t longestShareOf(const Loop& loop, const CoreTeam& team);

} // namespace tilescope::inline model::inline cpu
