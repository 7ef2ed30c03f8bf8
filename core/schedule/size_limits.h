#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline schedule {

/// Fails if the loops are nested too deeply, unroll to too many statements, or count too far, or if
/// an index or an address could overflow.
[[nodiscard]] Result<void> checkLimits(const Nest& nest);

/// The error that `checkLimits` gives for an overflow. Also use it after catching `IndexOverflow`.
[[nodiscard]] Failure overflow();

} // namespace tilescope::inline schedule
