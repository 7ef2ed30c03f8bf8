#pragma once

#include "app/cli/json.h"
#include "app/cli/terminal.h"
#include "core/model/gpu/occupancy.h"

namespace tilescope::inline cli {

/// The occupancy as both `occupancy` and `simulate` print it.
[[nodiscard]] Json jsonOf(const Occupancy& occupancy);
void printOccupancy(const Occupancy& occupancy, const BlockNeeds& needs, const Gpu& gpu,
                    Terminal& terminal);

} // namespace tilescope::inline cli
