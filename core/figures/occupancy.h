#pragma once

#include "core/figures/catalogue.h"

namespace tilescope::inline figures {

/// What limits the largest kernel's occupancy, and its curves over the block's size, registers and
/// shared memory. `warpFigures` gives them their fit.
[[nodiscard]] std::vector<FigureKind> occupancyFigures();

} // namespace tilescope::inline figures
