#pragma once

#include "core/schedule/schedule.h"
#include "core/schedule/sites.h"

namespace tilescope {

/// The instance at which the site's loops have these values, in the unscheduled program's
/// variables. A statement that a step made has only the present ones.
[[nodiscard]] Witness::Instance instanceAt(const Site& site, std::span<const std::int64_t> values);

/// "S1 at i = 1, j = 0", or "S1" outside all loops.
[[nodiscard]] Message describe(const Witness::Instance& instance);

} // namespace tilescope
