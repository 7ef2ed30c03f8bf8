#pragma once

#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

// Two ways to turn a plan with parallel loops into a single stream of accesses. Both keep the
// plan's sites, and both results have their execution counts.

/// What one core's private caches see: its block of each parallel loop and, for core 0, all the
/// serial code too.
[[nodiscard]] Plan planOfCore(Plan plan, int core, int cores);

/// What the shared caches see: the cores run their blocks in lockstep. A parallel loop whose trip
/// count varies stays as it is.
[[nodiscard]] Plan lockstepPlanOf(Plan plan, int cores);

} // namespace tilescope::inline model::inline cpu
