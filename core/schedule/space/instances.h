#pragma once

#include "core/schedule/space/slice.h"

namespace tilescope::inline schedule::inline space {

/// Identifies an instance across all transformed nests: a position in `Slice::statements`, and its
/// iteration in the program as written.
using InstanceKey = std::pair<int, std::vector<std::int64_t>>;

/// Where and when an instance runs in one nest.
struct LocatedInstance {
    InstanceKey key;
    const Site* site = nullptr;
    std::vector<std::int64_t> variables; ///< By LoopId.
    std::vector<std::int64_t> time;      ///< The values of `Site::time`.
};

/// The instances in the statements' boxes, in the order that the nest runs them. An instance that
/// is recomputed is listed at its first run. `sites` are the nest's, and must outlive the result.
[[nodiscard]] std::vector<LocatedInstance> locate(const Nest& nest, const std::vector<Site>& sites,
                                                  const std::vector<SlicedStatement>& statements);

/// Whether two instances lie in different iterations of a parallel, vector or bound loop.
[[nodiscard]] bool runAtOnce(const LocatedInstance& a, const LocatedInstance& b);

} // namespace tilescope::inline schedule::inline space
