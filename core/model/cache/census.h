#pragma once

#include "core/model/cache/plan.h"

namespace tilescope {

/// Sets each node's `runs` and `bodyRuns`, by following a few hundred paths down the tree (Knuth,
/// 1975). They are exact for rectangular loops, and otherwise off by a percent or so.
void takeCensus(Plan& plan);

/// The accesses that a node makes over the whole run, by the census.
[[nodiscard]] double accessesIn(const PlanNode& node);

/// The nearest count to an expected value, from 0 to kIndexLimit.
[[nodiscard]] std::int64_t roundedCount(double expected);

} // namespace tilescope
