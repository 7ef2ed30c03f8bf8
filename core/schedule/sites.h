#pragma once

#include "core/analysis/sites.h"

namespace tilescope::inline schedule {

/// The statements as dependence analysis sees them, in source order. Before its own accesses, each
/// has the reads of the `if`s around it, since those decide whether it runs. A prefetch has none of
/// its own, since it changes no result.
[[nodiscard]] std::vector<Site> sitesOf(const SiteTable& table);
[[nodiscard]] std::vector<Site> sitesOf(const Nest& nest);

/// The tests of the data-dependent `if`s, as sites without a statement.
[[nodiscard]] std::vector<Site> testsOf(const Nest& nest);

/// The tests that decide a jump. Their reads matter even if no statement lies under them.
[[nodiscard]] std::vector<Site> jumpTestsOf(const Nest& nest);

} // namespace tilescope::inline schedule
