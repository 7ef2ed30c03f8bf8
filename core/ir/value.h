#pragma once

#include "core/ir/expr.h"

namespace tilescope::inline ir {

/// A number whose ScalarType is known from elsewhere. It is already rounded or wrapped to that
/// type; a 64-bit unsigned keeps its bits in `integer`.
union Value {
    std::int64_t integer = 0;
    double real;
};

/// Converts like a C cast. Where C leaves the result undefined, this still gives some value.
[[nodiscard]] Value converted(Value value, ScalarType from, ScalarType to);
[[nodiscard]] double asDouble(Value value, ScalarType type);
[[nodiscard]] bool isTrue(Value value, ScalarType type);

/// Evaluates a comparison, or Not, And or Or.
template <typename Number>
[[nodiscard]] bool holds(Operator op, Number a, Number b)
{
    switch (op) {
    case Operator::Not:
        return a == 0;
    case Operator::Less:
        return a < b;
    case Operator::LessEqual:
        return a <= b;
    case Operator::Greater:
        return a > b;
    case Operator::GreaterEqual:
        return a >= b;
    case Operator::Equal:
        return a == b;
    case Operator::NotEqual:
        return a != b;
    case Operator::And:
        return a != 0 && b != 0;
    default:
        return a != 0 || b != 0;
    }
}

/// Evaluates `a op b` for operands of one type, or `op a`. A comparison gives an integer. Signed
/// integers wrap. An integer divisor must not be 0.
[[nodiscard]] Value applied(Operator op, ScalarType type, Value a, Value b);

} // namespace tilescope::inline ir
