#pragma once

#include "core/model/array_grid.h"

namespace tilescope::inline model::inline gpu {

/// An affine condition with no negations, so that it can be evaluated over a whole box at once. The
/// default condition always holds.
struct Condition {
    enum class Kind { All, Any, NotNegative };
    enum class Verdict { Never, Sometimes, Always };

    Kind kind = Kind::All;
    std::vector<Condition> parts; ///< For All and Any.
    Index index;                  ///< Of NotNegative.

    [[nodiscard]] bool holdsAt(std::span<const std::int64_t> variables) const;
    /// Never and Always are certain. Sometimes means that the ranges alone cannot tell.
    [[nodiscard]] Verdict verdictOver(const Box& box) const;
    /// Adds the indices of the comparisons that the box does not decide.
    void addOpenIndices(const Box& box, std::vector<const Index*>& open) const;
    [[nodiscard]] bool uses(LoopId variable) const;
};

[[nodiscard]] Condition notNegative(const Index& index);
[[nodiscard]] Condition isZero(const Index& index);
[[nodiscard]] Condition both(Condition a, Condition b);
[[nodiscard]] Condition negated(const Condition& condition);

/// Converts an expression that `isAffine`, and passes each of its indices through `rewrite`.
[[nodiscard]] Condition conditionOf(const Expr& expr,
                                    const std::function<Index(const Index&)>& rewrite);

} // namespace tilescope::inline model::inline gpu
