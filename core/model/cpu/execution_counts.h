#pragma once

#include "core/model/count_limit.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// Sets each node's `runs` and `bodyRuns`, by following a few hundred paths down the tree (Knuth,
/// 1975). They are exact for rectangular loops, and otherwise off by a percent or so.
void takeCensus(Plan& plan);

/// The accesses that a node makes over the whole run, by the census.
[[nodiscard]] double accessesIn(const PlanNode& node);
/// Likewise, the instances of the user's own statements.
[[nodiscard]] double statementsIn(const PlanNode& node);
[[nodiscard]] std::vector<std::int64_t> accessesBySlot(const Plan& plan);

[[nodiscard]] std::vector<std::int64_t> roundedCounts(const std::vector<double>& values);

} // namespace tilescope::inline model::inline cpu
