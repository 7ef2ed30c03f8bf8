#pragma once

#include "core/schedule/footprint.h"

namespace tilescope::inline schedule::inline dependence {

class DependenceAnalysis;

/// The condition `index >= 0`, in readable form: `i + 3 < 10` rather than `6 - i >= 0`.
[[nodiscard]] Expr atLeastZero(const Index& index);

/// The body, run only where all the affine conditions hold. With none, it needs no `if`.
[[nodiscard]] Block guarded(Block body, std::vector<Expr> conditions);
[[nodiscard]] Node guarded(Node node, std::vector<Expr> conditions);

/// Whether the `if` is a guard: one that a step added to limit a body to its original iterations.
[[nodiscard]] bool isGuard(const If& branch);

/// An affine condition on the box's variables that selects, among the points within its limits,
/// exactly those that `uses` may touch. Empty if they may touch all. `uses` must be among those
/// that the box was computed from; for a struct, they must all be of one field.
[[nodiscard]] std::optional<Expr> conditionForTouched(const DependenceAnalysis& deps,
                                                      const Region& region, const TileBox& box,
                                                      std::span<const Use> uses);

} // namespace tilescope::inline schedule::inline dependence
