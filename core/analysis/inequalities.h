#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline analysis {

/// A conjunction of inequalities, each `index >= 0`. Reasoning with these needs no isl, so it is
/// fast enough to redo while the user drags a slider.
using Constraints = std::vector<Index>;

/// What follows for the loop variables from a condition's holding, or failing. This is the one
/// place where comparisons become inequalities: `i < 8` gives `7 - i`.
struct Inequalities {
    Constraints atLeastZero;
    std::vector<Index> notZero; ///< From `!=`, which no inequality can express.
    /// False if the condition says more: it has alternatives, or data decides a part of it.
    bool areComplete = true;

    /// Whether `atLeastZero` alone says all that the condition does.
    [[nodiscard]] bool areExact() const { return areComplete && notZero.empty(); }
};

[[nodiscard]] Inequalities inequalitiesOf(const Expr& condition, bool holds = true);

/// Writes `index` as a minimum of simpler indices, and returns those: `min(a, b) / 4 + 1` gives `a
/// / 4 + 1` and `b / 4 + 1`.
[[nodiscard]] std::vector<Index> minimumOperandsOf(const Index& index);

/// Adds `index >= 0`, with minima taken apart and divisions multiplied out where that is exact.
void addConstraint(Constraints& constraints, const Index& index);

/// Adds `lower <= v < upper`.
void addBounds(Constraints& constraints, const Loop& loop);

/// Adds the `inequalitiesOf` a condition, and returns whether they are exact.
bool addCondition(Constraints& constraints, const Expr& condition, bool holds);

/// Whether `claim >= 0` follows from the facts, by Fourier-Motzkin elimination. False may also mean
/// that the method is too weak.
[[nodiscard]] bool implies(const Constraints& facts, const Index& claim);

} // namespace tilescope::inline analysis
