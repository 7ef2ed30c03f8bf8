#pragma once

#include "core/parse/import/cursors.h"

namespace tilescope::inline parse::c {

[[nodiscard]] CXType typeOf(CXCursor cursor);
[[nodiscard]] std::string spellingOf(CXType type);
/// The canonical type, and that of the object if it is a reference.
[[nodiscard]] CXType plainType(CXType type);
/// A numeric type as the editor's language spells it. Empty for other types, and `long double`.
[[nodiscard]] std::string scalarName(CXType type);
[[nodiscard]] bool isNumber(CXType type);
[[nodiscard]] bool isInteger(CXType type);
[[nodiscard]] bool isPointer(CXType type);
[[nodiscard]] bool isReference(CXType type);
[[nodiscard]] bool isRecord(CXType type);
/// A SIMD type, such as `__m256d`.
[[nodiscard]] bool isLanes(CXType type);
/// A C array, or a `std::array` that is too large to be a struct and so is printed as one.
[[nodiscard]] bool isArray(CXType type);
/// What an array holds, or a pointer points to.
[[nodiscard]] CXType elementOf(CXType type);
/// The number of an array's elements, if it is a constant.
[[nodiscard]] std::optional<long long> lengthOf(CXType array);
[[nodiscard]] CXCursor declarationOf(CXType record);
[[nodiscard]] Cursors fieldsOf(CXType record);

/// Whether the type is an instance of `std::name`.
[[nodiscard]] bool isStd(CXType type, std::string_view name);
/// A vector of vectors.
[[nodiscard]] bool isRows(CXType type);
/// The name of a CUDA type that the editor's language has, such as `float4`. Else empty.
[[nodiscard]] std::string builtInName(CXType type);
/// For a union of a SIMD type and an array of its lanes, the SIMD type.
[[nodiscard]] std::optional<CXType> lanesOfUnion(CXType type);

/// Whether an object of the type holds nothing that can be printed: a stream, a string, a timer, a
/// group of threads or a function, or a pointer to one. Such variables and parameters are left out.
[[nodiscard]] bool isStateless(CXType type);
[[nodiscard]] bool holdsPointers(CXType type);
/// Whether the type is or holds a `std::vector`, whose copy needs elements of its own.
[[nodiscard]] bool holdsVector(CXType type);

} // namespace tilescope::inline parse::c
