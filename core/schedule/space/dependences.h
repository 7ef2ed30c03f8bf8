#pragma once

#include "core/schedule/space/instances.h"

namespace tilescope::inline schedule::inline space {

/// A direct dependence: two instances touch the same element, at least one of them writes it, and
/// no other write lies between them.
struct Link {
    int source = 0; ///< Positions among the instances.
    int sink = 0;
    const SiteAccess* sourceAccess = nullptr;
    const SiteAccess* sinkAccess = nullptr;
};

/// All links between these instances, which must be in execution order. The links are sorted by
/// sink. A dimension with a data-dependent subscript is treated as one element.
[[nodiscard]] std::vector<Link> linksAmong(const std::vector<LocatedInstance>& instances);

/// Whether a link of the program as written is still a dependence in a transformed nest. It is not
/// if a step has given its source and sink separate copies of a temporary.
[[nodiscard]] bool isStillDependent(const Link& link, const Nest& nest,
                                    const LocatedInstance& source, const LocatedInstance& sink);

} // namespace tilescope::inline schedule::inline space
