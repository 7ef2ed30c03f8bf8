#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/reuses.h"

namespace tilescope::inline model::inline cpu {

/// Cuts a run into at most `buckets` buckets of about equal length, which have no misses yet.
[[nodiscard]] std::vector<MissBucket> evenBuckets(std::int64_t accesses, int buckets);

/// A coarse distribution of estimated misses over time. First touches are placed where they were
/// sampled, and a site's other misses are spread evenly over its outermost loop. Needs the plan's
/// execution counts.
[[nodiscard]] std::vector<MissBucket>
estimatedBuckets(const Plan& plan, const ExpectedMisses& misses,
                 const std::vector<FarMisses::FirstTouch>& firstTouches, std::int64_t accesses,
                 int buckets);

} // namespace tilescope::inline model::inline cpu
