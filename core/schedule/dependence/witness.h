#pragma once

#include "core/schedule/schedule.h"
#include "core/schedule/sites.h"

namespace tilescope::inline schedule::inline dependence {

/// The coordinates that identify the site's instances: the unscheduled program's loop variables, in
/// terms of the current ones. For a statement that a step added, the current variables themselves.
[[nodiscard]] std::vector<Index> coordinatesOf(const Site& site);

/// The instance at which the site's loops, outermost first, have these values.
[[nodiscard]] Witness::Instance instanceAt(const Site& site, std::span<const std::int64_t> values);

/// The values of the site's loops, indexed by LoopId as `Index::evaluate` needs them.
[[nodiscard]] std::vector<std::int64_t> variablesAt(const Site& site,
                                                    std::span<const std::int64_t> values);

/// The instance's iteration as text: "i = 1, j = 0".
[[nodiscard]] std::string iterationText(const Witness::Instance& instance);

/// "S1 at i = 1, j = 0", or "S1" outside all loops.
[[nodiscard]] Message describe(const Witness::Instance& instance);

} // namespace tilescope::inline schedule::inline dependence
