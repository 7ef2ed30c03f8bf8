#pragma once

#include "core/schedule/space/instances.h"

namespace tilescope::inline schedule::inline space {

/// Two instances that touch one element with no write of it between them, and of which at least
/// one writes it.
struct Link {
    int source = 0; ///< Positions among the instances.
    int sink = 0;
    const SiteAccess* sourceAccess = nullptr;
    const SiteAccess* sinkAccess = nullptr;
};

/// All links between these instances, which are in the order that they run. The links are in the
/// order of their sinks. A dimension that some subscript leaves to data is taken as one element.
[[nodiscard]] std::vector<Link> linksAmong(const std::vector<Located>& instances);

/// Whether a link of the program as written still ties its ends in a later nest. It does not once
/// a step has given them copies of their own of a temporary.
[[nodiscard]] bool stillTies(const Link& link, const Nest& nest, const Located& source,
                             const Located& sink);

} // namespace tilescope::inline schedule::inline space
