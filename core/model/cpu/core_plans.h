#pragma once

#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

// Two views of a plan with shared loops, each as one stream of accesses. Both keep its sites, and
// both come with their census.

/// What one core's private caches see: its block of each shared loop and, for core 0, all the rest.
[[nodiscard]] Plan planOfCore(Plan plan, int core, int cores);

/// What the shared caches see: the cores go through their blocks side by side. A shared loop whose
/// length varies stays as it is.
[[nodiscard]] Plan lockstepPlanOf(Plan plan, int cores);

} // namespace tilescope::inline model::inline cpu
