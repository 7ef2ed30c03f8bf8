#pragma once

#include "core/ir/ranges.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// One dynamic access: a site, and the values of the loops around it.
struct AccessInstance {
    int site = 0;
    std::vector<std::int64_t> variables;
};

/// Whether any of the node's sites lies between the sites of `from` and `to`, within one iteration
/// of the loop around the node. A null `from` or `to` sets no limit.
[[nodiscard]] inline bool liesBetween(const PlanNode& node, const AccessInstance* from,
                                      const AccessInstance* to)
{
    return node.firstSite < node.endSite && (!from || node.endSite > from->site) &&
           (!to || node.firstSite <= to->site);
}

/// The instance if its site is in the node, and otherwise null.
[[nodiscard]] inline const AccessInstance* instanceIn(const PlanNode& node,
                                                      const AccessInstance* instance)
{
    return instance && node.contains(instance->site) ? instance : nullptr;
}

/// A site's address, as a sum whose terms can be reasoned about one at a time.
struct AddressTerms {
    static constexpr LoopId kNonLinear = -1;

    struct Term {
        std::int64_t strideBytes = 0;
        LoopId variable = kNonLinear;
        Index nonLinear; ///< A division, minimum or maximum, if it is no plain variable.
        int work = 6;    ///< The cost of finding its range, in about nanoseconds.

        [[nodiscard]] Range range(std::span<const Range> variables) const
        {
            return variable == kNonLinear ? rangeOf(nonLinear, variables) : variables[variable];
        }
    };

    std::int64_t constant = 0;
    std::vector<Term> terms; ///< From the longest stride to the shortest.
    /// An earlier site of the same statement has the same address.
    bool isRepeat = false;
    /// The bytes that the whole run can reach by sites of this array.
    Range arrayBytes;
};

/// The address terms of each site.
[[nodiscard]] std::vector<AddressTerms> addressTermsOf(const Plan& plan);

/// Whether the ranges of the loops around a guard decide its condition.
[[nodiscard]] bool isDecided(const PlanNode& guard, std::span<const Range> variables);

/// The values that a node's variable can take, given the ranges of the loops around it. Empty for a
/// guard whose condition is certainly not met.
[[nodiscard]] Range iterationsOf(const PlanNode& node, std::span<const Range> variables);

} // namespace tilescope::inline model::inline cpu
