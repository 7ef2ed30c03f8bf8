#pragma once

#include "core/ir/index.h"

namespace tilescope::inline model::inline cpu {

/// A stretch of a loop over which an index is linear: n iterations on, it is `value + n * slope`,
/// for every n below `length`.
struct Piece {
    std::int64_t value = 0;
    std::int64_t slope = 0;
    std::int64_t length = kIndexLimit;

    /// For how many iterations it stays negative, stays zero or stays positive.
    [[nodiscard]] std::int64_t lengthOfSign() const;
};

/// The piece that starts at the present values, as the variable `along` goes up in ones.
[[nodiscard]] Piece pieceOf(const Index& index, std::span<const std::int64_t> variables,
                            LoopId along);

} // namespace tilescope::inline model::inline cpu
