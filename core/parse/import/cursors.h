#pragma once

#include <clang-c/Index.h>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// Turns a C, C++ or CUDA file into the editor's language. Only `tilescope-import` links it.
namespace tilescope::inline parse::c {

using Cursors = std::vector<CXCursor>;

/// A stretch of a file, in bytes. What comes from a macro lies where the macro is used.
struct Extent {
    std::string file;
    unsigned begin = 0;
    unsigned end = 0;
    int line = 0;
    int column = 0;

    [[nodiscard]] bool holds(const Extent& inner) const
    {
        return file == inner.file && begin <= inner.begin && inner.end <= end;
    }
    auto operator<=>(const Extent&) const = default;
};

[[nodiscard]] std::string takeString(CXString text);
[[nodiscard]] Extent extentAt(CXSourceLocation location);
[[nodiscard]] Extent extentOfRange(CXSourceRange range);
[[nodiscard]] Extent extentOf(CXCursor cursor);
/// Where a declaration has its name.
[[nodiscard]] Extent nameExtentOf(CXCursor declaration);
[[nodiscard]] std::string nameOf(CXCursor cursor);
/// With the namespaces and classes around it: "Matrix::transpose".
[[nodiscard]] std::string qualifiedNameOf(CXCursor declaration);
/// An id that all declarations of an entity share, in all files. Each instance of a template has
/// its own, but their local variables do not.
[[nodiscard]] std::string idOf(CXCursor declaration);
/// The template that a function is an instance of, or else the function.
[[nodiscard]] CXCursor patternOf(CXCursor function);

[[nodiscard]] bool isNull(CXCursor cursor);
/// Whether it stands in one of `libraryHeaders`, or is built into Clang.
[[nodiscard]] bool isInLibrary(CXCursor cursor);
[[nodiscard]] bool isVariable(CXCursor cursor);
/// A global, or a `static` local.
[[nodiscard]] bool isStatic(CXCursor variable);
[[nodiscard]] bool isGlobal(CXCursor variable);
/// Whether it is a parameter or a local of the function, or of a lambda in it.
[[nodiscard]] bool isLocalTo(CXCursor variable, CXCursor function);
[[nodiscard]] bool isFunction(CXCursor cursor);
/// Whether the function is called on an object.
[[nodiscard]] bool hasObject(CXCursor function);
[[nodiscard]] bool isLoop(CXCursor statement);
[[nodiscard]] bool isCast(CXCursor expression);
[[nodiscard]] bool hasAttribute(CXCursor declaration, CXCursorKind attribute);

[[nodiscard]] Cursors childrenOf(CXCursor cursor);
/// The children that are expressions.
[[nodiscard]] Cursors operandsOf(CXCursor cursor);
/// The arguments of a call, or the parameters of a function.
[[nodiscard]] Cursors argumentsOf(CXCursor cursor);
[[nodiscard]] std::optional<CXCursor> bodyOf(CXCursor function);
[[nodiscard]] std::optional<CXCursor> initialiserOf(CXCursor variable);
/// The value of an integer expression, if Clang can work it out.
[[nodiscard]] std::optional<long long> integerOf(CXCursor expression);
/// The expression without the parentheses and implicit conversions around it.
[[nodiscard]] CXCursor ignoringParens(CXCursor expression);
/// Likewise, without its casts too.
[[nodiscard]] CXCursor ignoringCasts(CXCursor expression);
/// The variable, if the expression is just a variable's name.
[[nodiscard]] std::optional<CXCursor> variableIn(CXCursor expression);
/// Visits the cursor and then all that is inside it.
void forEachIn(CXCursor cursor, const std::function<void(CXCursor)>& visit);
[[nodiscard]] bool anyIn(CXCursor cursor, const std::function<bool(CXCursor)>& test);

/// The parts of a call of a function, a method, an operator or a constructor.
struct Call {
    CXCursor code;
    CXCursor function;              ///< No function if the call goes through a pointer.
    std::optional<CXCursor> callee; ///< The expression that names the function.
    /// An object or a pointer to one. A method that is called without one is called on `this`.
    std::optional<CXCursor> object;
    Cursors arguments;              ///< With the default values of those that are not written.
    std::optional<CXCursor> launch; ///< What stands between `<<<` and `>>>`, as a call.
};

[[nodiscard]] Call callOf(CXCursor expression);
/// Whether an argument stands for the parameter's default value.
[[nodiscard]] bool isDefaultArgument(CXCursor argument);

} // namespace tilescope::inline parse::c
