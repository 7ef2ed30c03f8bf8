#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

struct ReuseEstimate {
    CacheCounts counts; ///< `statements` and `accesses` come from the execution counts.
    /// By level, as a share of its misses: the marginal hits and misses. These are so close that an
    /// effect which the model omits could reverse them.
    std::vector<double> marginalShares;
};

/// Estimates by reuse sampling, in a time that does not grow with the run. It takes about `effort`
/// nanoseconds, and goes on up to `mostEffort` while its sampling error is large. Nothing if the
/// result cannot be trusted, or if cancelled. Needs the plan's execution counts.
[[nodiscard]] std::optional<ReuseEstimate> estimateFromReuses(const Plan& plan, const Cpu& cpu,
                                                              int buckets, double effort,
                                                              double mostEffort,
                                                              const Progress& progress);

} // namespace tilescope::inline model::inline cpu
