#pragma once

#include "core/ir/expr.h"

namespace tilescope::inline ir {

/// CUDA's functions whose result depends on other lanes of the warp. They are `Call` nodes, and
/// appear only in a `Launch`. The first operand is the `unsigned` mask of the lanes that take part.
enum class WarpFunction {
    // Operands: the mask, the value, an `int` lane or distance, and the `int` width.
    Shuffle,
    ShuffleUp,
    ShuffleDown,
    ShuffleXor,
    // Operands: the mask and an `int` predicate.
    Ballot,
    Any,
    All,
    // Operands: the mask, and an `int` or `unsigned` value.
    ReduceAdd,
    ReduceMin,
    ReduceMax,
    ActiveMask, ///< It has no operands.
    // The votes of a whole block, which follow a `Barrier`. Their one operand is an `int`
    // predicate.
    BlockCount,
    BlockAny,
    BlockAll,
};

/// Nothing unless `name` is one of them, such as "__shfl_down_sync".
[[nodiscard]] std::optional<WarpFunction> warpFunctionNamed(std::string_view name);

} // namespace tilescope::inline ir
