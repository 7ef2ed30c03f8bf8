#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline schedule {

/// Fails if the loops lie too deep, unroll to too many statements, or count too far, or if an
/// index or an address could overflow.
[[nodiscard]] Result<void> checkLimits(const Nest& nest);

/// What `checkLimits` says of an overflow. It also answers an `IndexOverflow`.
[[nodiscard]] Failure overflow();

} // namespace tilescope::inline schedule
