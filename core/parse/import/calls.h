#pragma once

#include "core/parse/import/unit.h"

namespace tilescope::inline parse::c {

/// The kind of function that is called. One without a body in the file is classified by its name.
enum class Callee {
    BuiltIn, ///< The loop language has it.
    Helper,  ///< Defined in the file, and can be inlined.
    Own,     ///< Any other function defined in the file.
    Output,
    Timer,
    Allocation,
    Input, ///< It reads, parses or draws numbers.
    Exit,
    Library, ///< Any other system function. It changes only what its arguments point to.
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

/// A user's function that can be inlined: either one `return` of a value, or statements without any
/// `return`.
struct Helper {
    CXCursor function;
    CXCursor body; ///< That value, or the block.
    bool isValue = false;
};

/// The helper that `call` calls, if it is a call of a helper.
[[nodiscard]] std::optional<Helper> helperOf(CXCursor call);

/// A function of the user's that only picks the smaller or the larger of its two parameters.
/// The loop language's own `min` and `max` read each operand once, as a call does.
struct Extremum {
    std::string name;
    bool isSwapped = false; ///< The order matters when an operand is not a number.
};

[[nodiscard]] std::optional<Extremum> extremumOf(const Unit& unit, CXCursor call);

} // namespace tilescope::inline parse::c
