#pragma once

#include "core/ir/index.h"

namespace tilescope::inline model::inline cpu {

/// A range of a loop's iterations over which an index is linear: n iterations later it is
/// `value + n * slope`, for every n below `length`.
struct LinearSegment {
    std::int64_t value = 0;
    std::int64_t slope = 0;
    std::int64_t length = kIndexLimit;

    /// For how many iterations the index keeps its sign: negative, zero or positive.
    [[nodiscard]] std::int64_t lengthOfSign() const;
};

/// The segment that starts at the current values, as the variable `along` increases by 1.
[[nodiscard]] LinearSegment linearSegmentOf(const Index& index,
                                            std::span<const std::int64_t> variables, LoopId along);

} // namespace tilescope::inline model::inline cpu
