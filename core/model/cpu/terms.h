#pragma once

#include "core/ir/ranges.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// One access: a site, and the values of the loops around it.
struct Instant {
    int site = 0;
    std::vector<std::int64_t> variables;
};

/// Whether some of the node's sites come after one instant's and before another's, in one iteration
/// of the loop around it. A null instant sets no limit.
[[nodiscard]] inline bool liesBetween(const PlanNode& node, const Instant* from, const Instant* to)
{
    return node.firstSite < node.endSite && (!from || node.endSite > from->site) &&
           (!to || node.firstSite <= to->site);
}

/// The instant if it is in the node, and else null.
[[nodiscard]] inline const Instant* instantIn(const PlanNode& node, const Instant* instant)
{
    return instant && node.contains(instant->site) ? instant : nullptr;
}

/// A site's address, as a sum whose terms can be reasoned about one at a time.
struct AddressTerms {
    static constexpr LoopId kBent = -1;

    struct Term {
        std::int64_t strideBytes = 0;
        LoopId variable = kBent;
        Index bent;   ///< A division, minimum or maximum, if it is no plain variable.
        int work = 6; ///< Of finding its range, in about nanoseconds.

        [[nodiscard]] Range range(std::span<const Range> variables) const
        {
            return variable == kBent ? rangeOf(bent, variables) : variables[variable];
        }
    };

    std::int64_t constant = 0;
    std::vector<Term> terms; ///< From the longest stride to the shortest.
    /// An earlier site of the same statement has the same address.
    bool isRepeat = false;
    /// The bytes that the whole run can reach by sites of this array.
    Range arrayBytes;
};

/// By site.
[[nodiscard]] std::vector<AddressTerms> addressTermsOf(const Plan& plan);

/// Whether the ranges of the loops around a guard settle its condition.
[[nodiscard]] bool isDecided(const PlanNode& guard, std::span<const Range> variables);

/// The values that a node's variable can take, given the ranges of the loops around it.
/// Empty if it is a guard that surely keeps its body from running.
[[nodiscard]] Range iterationsOf(const PlanNode& node, std::span<const Range> variables);

} // namespace tilescope::inline model::inline cpu
