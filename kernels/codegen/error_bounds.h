#pragma once

#include "core/ir/nest.h"

#include <map>

namespace tilescope::inline codegen {

/// A program that also computes, for each floating-point element that it writes, how far rounding
/// can move that element: in any order of each sum, with or without fused multiply-adds, and with
/// another math library. Its C needs runtime/error_bounds.c.
struct ErrorBounds {
    Nest nest;
    std::map<ArrayId, ArrayId> errors; ///< By array, the array that holds its elements' bounds.
    /// A scalar that is above 0 if rounding could have changed a comparison or an integer. The
    /// bounds do not cover that.
    ArrayId unstableDecisions = 0;
};

[[nodiscard]] ErrorBounds withErrorBounds(const Nest& nest);

} // namespace tilescope::inline codegen
