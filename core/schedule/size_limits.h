#pragma once

#include "core/nest/nest.h"

namespace tilescope {

/// Fails if the loops lie too deep, unroll to too many statements, or count too far.
[[nodiscard]] Result<void> checkLimits(const Nest& nest);

} // namespace tilescope
