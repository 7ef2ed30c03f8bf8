#pragma once

#include "core/model/cpu/line_search.h"
#include "core/model/cpu/windows.h"

namespace tilescope::inline model::inline cpu {

/// One class of an array's accesses, by where their line was last accessed. Sampling each class
/// separately (stratified sampling) finds the rare accesses, such as a tile's first touches, that
/// cause most misses in the outer levels.
struct Stratum {
    enum class Kind {
        FirstTouch, ///< The line was never accessed before.
        Carried,    ///< In an earlier iteration of the node; if chunked, before the window.
        Following,  ///< In an earlier sibling of the node.
    };

    Kind kind = Kind::FirstTouch;
    ArrayId array = 0;
    Range bytes;
    std::vector<const PlanNode*> path; ///< From the root to the node.
    const ChunkedLoop* chunked = nullptr;
};

/// Every access that does not reuse a line within its window is in one of these strata, unless its
/// own statement has just accessed the line.
[[nodiscard]] std::vector<Stratum> strataOf(const Plan& plan,
                                            const std::vector<AddressTerms>& addresses,
                                            const std::vector<ChunkedLoop>& chunkedLoops);

struct Reuse {
    std::int64_t line = 0;
    std::optional<AccessInstance> before;
    AccessInstance now;
    double weight = 0; ///< How many accesses it represents: 1 over its probability.
};

/// Takes draw number `sample` from a stratum. A draw may find no access, and then counts as 0.
[[nodiscard]] std::optional<Reuse> drawReuse(const Plan& plan, const Stratum& stratum,
                                             std::int64_t sample, std::int64_t lineBytes,
                                             LineSearch& search);

} // namespace tilescope::inline model::inline cpu
