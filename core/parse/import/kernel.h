#pragma once

#include "core/parse/import/effects.h"

namespace tilescope::inline parse::c {

/// The part of a file that becomes the program.
struct Kernel {
    CXCursor function;
    Extent extent;
    Cursors statements; ///< The outermost statements in the extent that are kept.
    Cursors leftOut;    ///< The others in the extent.
    Cursors setupCode;  ///< Statements that only allocate, time or print, anywhere in the function.
    Cursors inputFills; ///< The setup statements that fill the kernel's arrays.
    /// The names of the other functions that could have been the kernel.
    std::vector<std::string> alternatives;
};

/// Finds the function `wanted` or, if that is empty, the function with a `#pragma scop`, or else
/// the one that looks most like a kernel. With that pragma, only the part that it marks is taken.
[[nodiscard]] std::optional<Kernel> findKernel(EffectFinder& finder, const std::string& wanted);

/// The functions that have loops, the likeliest kernel first.
[[nodiscard]] Cursors functionsWithLoops(EffectFinder& finder);

} // namespace tilescope::inline parse::c
