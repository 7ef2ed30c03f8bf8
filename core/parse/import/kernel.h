#pragma once

#include "core/parse/import/effects.h"

namespace tilescope::inline parse::c {

/// The part of a file that becomes the program.
struct Kernel {
    CXCursor function;
    Extent extent;
    Cursors statements; ///< The outermost ones in the extent that are kept.
    Cursors leftOut;    ///< The others in the extent.
    Cursors chores;     ///< What only allocates, times or prints, anywhere in the function.
    Cursors setUp;      ///< Among those, what fills the kernel's arrays.
    /// Functions with loops that could have been meant, if the file did not say.
    std::vector<std::string> alternatives;
};

/// The function `wanted` or, without one, the function with a `#pragma scop`, or else the one that
/// looks most like a kernel. Of a function with that pragma, only what it marks.
[[nodiscard]] std::optional<Kernel> findKernel(EffectFinder& finder, const std::string& wanted);

/// The functions that have loops, the likeliest kernel first.
[[nodiscard]] Cursors functionsWithLoops(EffectFinder& finder);

} // namespace tilescope::inline parse::c
