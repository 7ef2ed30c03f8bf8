#pragma once

#include "core/import/unit.h"

namespace tilescope::c {

/// The part of a file that becomes the program.
struct Kernel {
    CXCursor function;
    Extent extent;
    Cursors statements; ///< The outermost ones in the extent.
    Cursors leftOut;    ///< Among those, the ones that only allocate, time or print.
    /// Functions with loops that could have been meant, if the file did not say.
    std::vector<std::string> alternatives;
};

/// The function `wanted` or, without one, the function with a `#pragma scop`, or else the one that
/// looks most like a kernel. Of a function with that pragma, only what it marks.
[[nodiscard]] std::optional<Kernel> findKernel(const Unit& unit, const std::string& wanted);

/// The functions that have loops, the likeliest kernel first.
[[nodiscard]] Cursors functionsWithLoops(const Unit& unit);

/// A function of the user's that can be written out in place of a call: one `return` of a value,
/// or statements without any.
struct Helper {
    CXCursor function;
    CXCursor body; ///< That value, or the block.
    bool isValue = false;
};

/// What `call` calls, if it is a call and that is a helper.
[[nodiscard]] std::optional<Helper> helperOf(CXCursor call);

/// Whether the loop language has a function of this name.
[[nodiscard]] bool isBuiltIn(const std::string& function);

} // namespace tilescope::c
