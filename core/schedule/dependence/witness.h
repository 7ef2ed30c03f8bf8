#pragma once

#include "core/schedule/schedule.h"
#include "core/schedule/sites.h"

namespace tilescope::inline schedule::inline dependence {

/// What names the site's instances: the unscheduled program's variables, in terms of the present
/// ones. A statement that a step made has only the present ones.
[[nodiscard]] std::vector<Index> coordinatesOf(const Site& site);

/// The instance at which the site's loops, outermost first, have these values.
[[nodiscard]] Witness::Instance instanceAt(const Site& site, std::span<const std::int64_t> values);

/// The same values by LoopId, as `Index::evaluate` wants them.
[[nodiscard]] std::vector<std::int64_t> variablesAt(const Site& site,
                                                    std::span<const std::int64_t> values);

/// "i = 1, j = 0".
[[nodiscard]] std::string iterationText(const Witness::Instance& instance);

/// "S1 at i = 1, j = 0", or "S1" outside all loops.
[[nodiscard]] Message describe(const Witness::Instance& instance);

} // namespace tilescope::inline schedule::inline dependence
