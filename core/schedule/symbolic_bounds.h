#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline schedule {

/// The values that a variable takes, both ends included. They may depend on variables further out.
struct VariableSpan {
    LoopId variable = 0;
    Index low;
    Index high;
};

[[nodiscard]] VariableSpan intervalOf(const Loop& loop);
[[nodiscard]] std::vector<VariableSpan> intervalsOf(std::span<const Loop* const> loops);

/// Symbolic bounds on an index that do not use the intervals' variables. They are found by
/// substituting an end of each interval in turn, innermost (last) first. Every bound is valid, and
/// the tightest is usually among them:
///
///   8*io + ii, with ii in 0..min(7, 20 - 8*io)   =>   at most 8*io + 7, and at most 20
[[nodiscard]] std::vector<Index> upperBoundsOf(const Index& index,
                                               std::span<const VariableSpan> intervals);
[[nodiscard]] std::vector<Index> lowerBoundsOf(const Index& index,
                                               std::span<const VariableSpan> intervals);

/// The tightest such bound, as a constant. The intervals must cover all variables.
[[nodiscard]] std::int64_t greatestOf(const Index& index, std::span<const VariableSpan> intervals);
[[nodiscard]] std::int64_t leastOf(const Index& index, std::span<const VariableSpan> intervals);

/// Which iteration the loop is in, counted from 0.
[[nodiscard]] Index iterationNumberOf(const Loop& loop);
[[nodiscard]] std::vector<Index> iterationNumbersOf(std::span<const Loop* const> loops);

} // namespace tilescope::inline schedule
