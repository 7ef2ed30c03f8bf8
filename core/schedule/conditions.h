#pragma once

#include "core/schedule/footprint.h"

namespace tilescope {

class Flows;

/// Says that the index is at least 0, as people would: `i + 3 < 10` rather than `6 - i >= 0`.
[[nodiscard]] Expr atLeastZero(const Index& index);

/// Joins conditions with And or Or. There is at least one.
[[nodiscard]] Expr joinedBy(Operator op, std::vector<Expr> conditions);

/// An affine condition on the box's variables that picks, of the points within its limits, just
/// those that the uses may touch. There is none if they may touch all. The uses are some of those
/// that the box was measured on; of a struct, those of one field.
[[nodiscard]] std::optional<Expr> conditionForTouched(const Flows& flows, const Region& region,
                                                      const TileBox& box,
                                                      std::span<const Use> uses);

} // namespace tilescope
