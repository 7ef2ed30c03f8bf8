#pragma once

#include "core/model/count_limit.h"
#include "core/model/cpu/counts.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// Sets each node's execution counts, `runs` and `bodyRuns`, by sampling a few hundred paths down
/// the tree (Knuth, 1975). They are exact for rectangular loops, and otherwise off by about 1%.
void computeExecutionCounts(Plan& plan);
/// Sets them from the counts of a run, for the plan of a nest with jumps.
void takeExecutionCounts(Plan& plan, const Nest& nest, const CacheCounts& counts);

/// The accesses that a node makes over the whole run, from the execution counts.
[[nodiscard]] double accessesIn(const PlanNode& node);
/// The instances of the user's own statements in a node, from the execution counts.
[[nodiscard]] double statementsIn(const PlanNode& node);
[[nodiscard]] std::vector<std::int64_t> accessesBySlot(const Plan& plan);

[[nodiscard]] std::vector<std::int64_t> roundedCounts(const std::vector<double>& values);

} // namespace tilescope::inline model::inline cpu
