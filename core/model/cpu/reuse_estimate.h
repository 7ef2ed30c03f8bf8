#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

struct ReuseEstimate {
    CacheCounts counts; ///< Its `statements` and `accesses` are the census's.
    /// By level, as a share of its misses: the hits and misses that are so close that what the
    /// model leaves out could turn them.
    std::vector<double> marginalShares;
};

/// Estimates from the loop bounds, in a time that does not grow with the run. It takes about
/// `effort` nanoseconds, and goes on up to `mostEffort` while its sampling error is large. Nothing
/// if the answer cannot be trusted, or if it was cancelled. Needs the census.
[[nodiscard]] std::optional<ReuseEstimate> estimateFromReuses(const Nest& nest, const Plan& plan,
                                                              const Cpu& cpu, int buckets,
                                                              double effort, double mostEffort,
                                                              const Progress& progress);

} // namespace tilescope::inline model::inline cpu
