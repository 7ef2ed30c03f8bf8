#pragma once

#include "core/parse/import/unit.h"

namespace tilescope::inline parse::c {

/// What a call calls. A function without a body in the file is told by its name.
enum class Callee {
    BuiltIn, ///< The loop language has it.
    Helper,  ///< The file's own, and it can be written out in place.
    Own,     ///< Any other of the file's own.
    Output,
    Timer,
    Allocation,
    Input, ///< It reads, parses or draws numbers.
    Exit,
    Library, ///< Any other of the system's. It changes only what its arguments point to.
    Unknown,
};

[[nodiscard]] Callee calleeOf(CXCursor call);
/// The file's own function that `function` declares, if it has a body.
[[nodiscard]] std::optional<CXCursor> definitionOf(CXCursor function);
[[nodiscard]] CXCursor bodyOf(CXCursor function);
/// Whether a function without a body may write to what an argument points or refers to.
[[nodiscard]] bool mayWriteThrough(CXCursor call, std::size_t argument);
/// The loop language's name for a `BuiltIn`.
[[nodiscard]] std::string builtInName(CXCursor call);

/// A function of the user's that can be written out in place of a call: one `return` of a value,
/// or statements without any.
struct Helper {
    CXCursor function;
    CXCursor body; ///< That value, or the block.
    bool isValue = false;
};

/// What `call` calls, if it is a call and that is a helper.
[[nodiscard]] std::optional<Helper> helperOf(CXCursor call);

/// A function of the user's that only picks the smaller or the larger of its two parameters.
/// The loop language's own `min` and `max` read each operand once, as a call does.
struct Extremum {
    std::string name;
    bool isSwapped = false; ///< The order matters when an operand is not a number.
};

[[nodiscard]] std::optional<Extremum> extremumOf(const Unit& unit, CXCursor call);

} // namespace tilescope::inline parse::c
