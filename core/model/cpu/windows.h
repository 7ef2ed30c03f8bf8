#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/plan.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {

/// Expected counts by level, then by the plan's slot.
using ExpectedMisses = std::vector<std::vector<double>>;

/// A loop whose iterations are short enough to simulate a few at a time. They are cut into chunks,
/// and a chunk's window is that chunk and the one before it.
struct ChunkedLoop {
    std::vector<const PlanNode*> path; ///< From the root to the loop.
    std::int64_t chunkIterations = 1;
    double effort = 0; ///< The effort to simulate all executions of the loop.

    /// The first iteration of the window for the chunk that holds `iteration`. Both count from 0.
    [[nodiscard]] std::int64_t windowStart(std::int64_t iteration) const
    {
        return std::max<std::int64_t>(0, iteration / chunkIterations - 1) * chunkIterations;
    }
};

/// About how many nanoseconds QuickHierarchy needs for all executions of a node. Needs the plan's
/// execution counts.
[[nodiscard]] double effortOf(const Plan& plan, const PlanNode& node, std::int64_t lineBytes);

/// The outermost loops of which one iteration takes at most `chunkEffort`. Needs the plan's
/// execution counts.
[[nodiscard]] std::vector<ChunkedLoop> chunkedLoopsOf(const Plan& plan, std::int64_t lineBytes,
                                                      double chunkEffort);

/// What one level would count if each chunk began with only the previous chunk's lines cached.
struct WindowCounts {
    std::vector<double> missesBySlot;
    double misses = 0;
    double passedWrites = 0;
    double writeArounds = 0;
    double prefetches = 0;
    double usefulPrefetches = 0;
    double variance = 0; ///< Sampling variance of its misses minus the last level's.

    void add(const WindowCounts& other, double times);
};

/// Simulates up to `windows` windows, spread over the run, and returns each level's scaled counts.
[[nodiscard]] std::vector<WindowCounts> sampleWindows(const Plan& plan, const Cpu& cpu,
                                                      const std::vector<ChunkedLoop>& chunkedLoops,
                                                      int windows);

} // namespace tilescope::inline model::inline cpu
