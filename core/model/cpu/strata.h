#pragma once

#include "core/model/cpu/line_search.h"
#include "core/model/cpu/windows.h"

namespace tilescope::inline model::inline cpu {

/// One class of an array's accesses, by where their line was touched before. Sampling each class by
/// itself finds the rare ones, such as a tile's first touches, that cause most misses far out.
struct Stratum {
    enum class Kind {
        FirstTouch, ///< Nowhere.
        Carried,    ///< In an earlier iteration of the node; for a cut, before the window.
        Following,  ///< In an earlier sibling of the node.
    };

    Kind kind = Kind::FirstTouch;
    ArrayId array = 0;
    Range bytes;
    std::vector<const PlanNode*> path; ///< From the root to the node.
    const Cut* cut = nullptr;
};

/// Every access outside the cuts' windows is in one of these, unless its own statement has just
/// touched the line.
[[nodiscard]] std::vector<Stratum> strataOf(const Plan& plan,
                                            const std::vector<AddressTerms>& addresses,
                                            const std::vector<Cut>& cuts);

struct Reuse {
    std::int64_t line = 0;
    std::optional<Instant> before;
    Instant now;
    double weight = 0; ///< How many accesses it stands for: 1 over the chance of drawing it.
};

/// Draw number `sample` from a stratum. A draw may find no access, and then counts as 0.
[[nodiscard]] std::optional<Reuse> drawReuse(const Plan& plan, const Stratum& stratum,
                                             std::int64_t sample, std::int64_t lineBytes,
                                             LineSearch& search);

} // namespace tilescope::inline model::inline cpu
