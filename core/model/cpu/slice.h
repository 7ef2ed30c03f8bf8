#pragma once

#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// A run that is about `factor` times shorter, with its census: the middle iterations of the
/// outermost loops. The loops further in stay whole, and so do the reuses within them. The plan
/// needs its census.
[[nodiscard]] Plan sliceOf(Plan plan, double factor, int cores);

} // namespace tilescope::inline model::inline cpu
