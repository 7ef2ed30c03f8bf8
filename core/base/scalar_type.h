#pragma once

#include <string_view>

namespace tilescope::inline base {

/// Up to F64 they are listed by C's rank, with each unsigned type after its signed one. A Bool is
/// one byte that holds 0 or 1.
enum class ScalarType { I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64, Bool };

[[nodiscard]] int sizeBytes(ScalarType type);
[[nodiscard]] bool isFloating(ScalarType type);
[[nodiscard]] bool isUnsigned(ScalarType type);
/// As the loop language spells it: "char", "unsigned short", "half".
[[nodiscard]] std::string_view typeName(ScalarType type);

} // namespace tilescope::inline base
