#pragma once

#include "core/schedule/space/slice.h"

namespace tilescope::inline schedule::inline space {

/// Names an instance in every nest: a position in `Slice::statements`, and its iteration in the
/// program as written.
using InstanceKey = std::pair<int, std::vector<std::int64_t>>;

/// Where and when an instance runs in one nest.
struct Located {
    InstanceKey key;
    const Site* site = nullptr;
    std::vector<std::int64_t> variables; ///< By LoopId.
    std::vector<std::int64_t> time;      ///< The values of `Site::time`.
};

/// The instances in the statements' boxes, in the order that the nest runs them. One that is
/// computed several times counts the first time. `sites` are the nest's, and must outlive them.
[[nodiscard]] std::vector<Located> locate(const Nest& nest, const std::vector<Site>& sites,
                                          const std::vector<SlicedStatement>& statements);

/// Whether the two lie in different iterations of a parallel, vector or bound loop.
[[nodiscard]] bool runAtOnce(const Located& a, const Located& b);

} // namespace tilescope::inline schedule::inline space
