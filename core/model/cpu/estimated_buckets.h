#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/reuses.h"

namespace tilescope::inline model::inline cpu {

/// Cuts a run into at most `buckets` buckets of about equal length, which have no misses yet.
[[nodiscard]] std::vector<MissBucket> evenBuckets(std::int64_t accesses, int buckets);

/// Lines that a slot touches first at about one time of the run, which goes from 0 to 1.
struct TimedTouch {
    int slot = 0;
    double time = 0;
    double lines = 0;
};

/// The plan, which may be that of one core, stands for `times` runs that advance together. Needs
/// its execution counts.
[[nodiscard]] TimedTouch timedTouchOf(const Plan& plan, const FarMisses::FirstTouch& touch,
                                      double times);

/// A coarse distribution of estimated misses over time. First touches are placed where they were
/// sampled, and a site's other misses are spread evenly over its outermost loop. Needs the plan's
/// execution counts.
[[nodiscard]] std::vector<MissBucket>
estimatedBuckets(const Plan& plan, const ExpectedMisses& misses,
                 const std::vector<std::vector<TimedTouch>>& firstTouchesByLevel,
                 std::int64_t accesses, int buckets);

} // namespace tilescope::inline model::inline cpu
