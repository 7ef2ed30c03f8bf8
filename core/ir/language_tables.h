#pragma once

#include "core/ir/expr.h"

#include <map>

/// The tables of the loop language, shared by its parser, printer and interpreter.
namespace tilescope::inline ir {

/// How tightly an operator with two operands binds, as in C: from 1 for `||` to 10 for `*`.
[[nodiscard]] int precedenceOf(Operator op);

/// Types that one word names, such as `float` and `uint8_t`.
[[nodiscard]] const std::map<std::string_view, ScalarType>& namedTypes();

/// The type that C computes in when it has one operand: at least `int`, and `float` for `half`.
[[nodiscard]] ScalarType promotedType(ScalarType type);
/// The type that C computes in when it has two operands: the usual arithmetic conversions.
[[nodiscard]] ScalarType commonType(ScalarType a, ScalarType b);

} // namespace tilescope::inline ir
