#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline ir {

/// Bounds on a value, both inclusive. They always hold, but may not be reached.
struct Range {
    std::int64_t low = 0;
    std::int64_t high = 0;

    [[nodiscard]] std::int64_t size() const { return high < low ? 0 : high - low + 1; }
    bool operator==(const Range&) const = default;
};

/// The index's range, by interval arithmetic. `variables` has each loop's range, by LoopId.
[[nodiscard]] Range rangeOf(const Index& index, std::span<const Range> variables);

/// An upper bound on the absolute value of the index's coefficients, and of every intermediate
/// result when it is evaluated. It saturates at `kIndexLimit`.
[[nodiscard]] std::int64_t magnitudeOf(const Index& index, std::span<const Range> variables);

/// The type for loop variables when the nest is written as C: `int`, unless some index needs
/// `long`.
[[nodiscard]] ScalarType variableTypeOf(const Nest& nest);

/// The range of a loop's variable, given those of the loops around it.
[[nodiscard]] Range loopRange(const Loop& loop, std::span<const Range> variables);

/// The range of each loop's variable, by LoopId.
[[nodiscard]] std::vector<Range> loopRanges(const Nest& nest);

/// An upper bound on the loop's trip count.
[[nodiscard]] std::int64_t mostTrips(const Loop& loop, std::span<const Range> variables);

/// Drops each minimum, maximum and division that the ranges decide: with io below 4,
/// `min(4, 16 - 4*io)` is 4.
[[nodiscard]] Index simplified(const Index& index, std::span<const Range> variables);

} // namespace tilescope::inline ir
