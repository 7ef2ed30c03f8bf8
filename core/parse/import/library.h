#pragma once

#include "core/parse/import/cursors.h"

namespace tilescope::inline parse::c {

/// What a function does that the user's files do not define.
enum class Callee {
    BuiltIn, ///< The editor's language has it.
    Exit,    ///< Likewise, and it may end the program.
    Ignored, ///< It prints, frees, waits or reports an error. It changes no data, and gives 0.
    Timer,
    Input, ///< It reads a file, the terminal or the command line.
    Unknown,
};

[[nodiscard]] Callee classify(CXCursor function);
/// The name that the editor's language has for a built-in function. It can depend on the overload.
[[nodiscard]] std::string builtInNameOf(CXCursor function);
/// Whether a macro of the library is a constant that the editor's language has, such as `M_PI`.
[[nodiscard]] bool isNamedConstant(std::string_view name);
/// Whether the editor's language has a keyword or a type of this name.
[[nodiscard]] bool isReservedWord(const std::string& name);
/// Whether it has a function of this name.
[[nodiscard]] bool isBuiltInFunction(const std::string& name);

} // namespace tilescope::inline parse::c
