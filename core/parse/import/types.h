#pragma once

#include "core/parse/import/unit.h"

namespace tilescope::inline parse::c {

/// A numeric type as the loop language spells it. Empty for other types, and for `long double`.
[[nodiscard]] std::string scalarName(CXType type);
/// Whether a `scalarName` is `int` or a wider integer. Only those can be sizes.
[[nodiscard]] bool isWideInteger(const std::string& scalar);
[[nodiscard]] CXType typeOf(CXCursor cursor);
[[nodiscard]] std::string spellingOf(CXType type);
[[nodiscard]] bool isArray(CXType type);
/// Whether the type is an array, a pointer or a reference.
[[nodiscard]] bool hasElements(CXType type);
[[nodiscard]] bool isStruct(CXType type);

/// An array or a pointer as it is declared, through any typedefs.
struct Shape {
    /// The outermost first. A pointer and an empty `[]` have no expression.
    std::vector<std::optional<CXCursor>> extents;
    CXType element;
};

[[nodiscard]] Shape shapeOf(const Unit& unit, CXCursor declaration);
/// The shape of `A`, or of a row such as `A[i]`. Empty for any other expression.
[[nodiscard]] std::optional<Shape> shapeOfRows(const Unit& unit, CXCursor expression);

/// A `sizeof` in the loop language. That of an array is a product of its extents, as `textOf`
/// writes them, so that it follows the sizes. Nothing if it is not a constant.
[[nodiscard]] std::optional<std::string>
sizeText(const Unit& unit, CXCursor size, const std::function<std::string(CXCursor)>& textOf);

/// A struct's fields as text: " float x; float y;". Refuses a struct that the loop language would
/// lay out or compute differently.
[[nodiscard]] std::string fieldsText(CXType record, const Extent& use);

/// The expression as an operand: in parentheses, unless it is one name or number.
[[nodiscard]] std::string enclosed(const std::string& expression);

} // namespace tilescope::inline parse::c
