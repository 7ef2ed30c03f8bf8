#pragma once

#include "core/schedule/footprint.h"

namespace tilescope::inline schedule::inline dependence {

class Flows;

/// Says that the index is at least 0, as people would: `i + 3 < 10` rather than `6 - i >= 0`.
[[nodiscard]] Expr atLeastZero(const Index& index);

/// The body, run only where all the affine conditions hold. With none, it needs no `if`.
[[nodiscard]] Block guarded(Block body, std::vector<Expr> conditions);
[[nodiscard]] Node guarded(Node node, std::vector<Expr> conditions);

/// Whether a step made the `if`, to keep a body to its own iterations.
[[nodiscard]] bool isGuard(const If& branch);

/// An affine condition on the box's variables that picks, of the points within its limits, just
/// those that the uses may touch. There is none if they may touch all. The uses are some of those
/// that the box was measured on; of a struct, those of one field.
[[nodiscard]] std::optional<Expr> conditionForTouched(const Flows& flows, const Region& region,
                                                      const TileBox& box,
                                                      std::span<const Use> uses);

} // namespace tilescope::inline schedule::inline dependence
