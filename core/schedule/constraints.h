#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline schedule {

/// Indices that are all at least 0. Reasoning with these needs no isl, so it can follow a slider.
using Constraints = std::vector<Index>;

/// Indices whose minimum is `index`, each as plain as can be: `min(a, b) / 4 + 1` gives `a / 4 + 1`
/// and `b / 4 + 1`.
[[nodiscard]] std::vector<Index> minimumOperandsOf(const Index& index);

/// Adds `index >= 0`, with minima taken apart and divisions multiplied out where that is exact.
void addConstraint(Constraints& constraints, const Index& index);

/// Adds `lower <= v < upper`.
void addBounds(Constraints& constraints, const Loop& loop);

/// Adds what follows from a condition's holding, or failing. Returns whether that is all it says.
bool addCondition(Constraints& constraints, const Expr& condition, bool holds);

/// Whether `claim >= 0` follows from the facts, by Fourier-Motzkin elimination. False may also mean
/// that the method is too weak.
[[nodiscard]] bool implies(const Constraints& facts, const Index& claim);

} // namespace tilescope::inline schedule
