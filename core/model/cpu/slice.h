#pragma once

#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// A plan that is about `factor` times shorter: the middle iterations of the outermost loops. The
/// inner loops stay whole, and so do the reuses within them. `plan` needs its execution counts, and
/// the result has its own.
[[nodiscard]] Plan sliceOf(Plan plan, double factor, int cores);

} // namespace tilescope::inline model::inline cpu
