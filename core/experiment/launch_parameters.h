#pragma once

#include "core/experiment/study.h"

namespace tilescope::inline experiment {

/// The block's sizes in the launch that a kernel gets if the program has none: `THREADS_X`, and
/// those of the other axes that the kernel uses.
[[nodiscard]] Parameters launchParameters(const Study& study);

} // namespace tilescope::inline experiment
