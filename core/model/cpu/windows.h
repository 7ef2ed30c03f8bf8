#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/plan.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {

/// Expected counts by level, then by the plan's slot.
using ExpectedMisses = std::vector<std::vector<double>>;

/// A loop whose iterations are short enough to simulate a few at a time. They are cut into chunks,
/// and a chunk's window is that chunk and the one before it.
struct Cut {
    std::vector<const PlanNode*> path; ///< From the root to the loop.
    std::int64_t chunkIterations = 1;
    double effort = 0; ///< Of simulating all of the loop's runs.

    /// The first iteration of the window of the iteration's chunk. Both count from 0.
    [[nodiscard]] std::int64_t windowStart(std::int64_t iteration) const
    {
        return std::max<std::int64_t>(0, iteration / chunkIterations - 1) * chunkIterations;
    }
};

/// About how many nanoseconds QuickHierarchy needs for all runs of a node. Needs the census.
[[nodiscard]] double effortOf(const Plan& plan, const PlanNode& node, std::int64_t lineBytes);

/// The outermost loops that fit `chunkEffort` in an iteration. Needs the census.
[[nodiscard]] std::vector<Cut> cutsOf(const Plan& plan, std::int64_t lineBytes, double chunkEffort);

/// What one level would count if each chunk of the run began with only its window in the caches.
struct WindowCounts {
    std::vector<double> missesBySlot;
    double misses = 0;
    double passedWrites = 0;
    double prefetches = 0;
    double usefulPrefetches = 0;
    double variance = 0; ///< From sampling, of its misses beyond those of the last level.

    void add(const WindowCounts& other, double times);
};

/// Simulates up to so many windows, spread over the run, and scales their counts up. By level.
[[nodiscard]] std::vector<WindowCounts> sampleWindows(const Plan& plan, const Cpu& cpu,
                                                      const std::vector<Cut>& cuts, int windows);

} // namespace tilescope::inline model::inline cpu
