#pragma once

#include "core/nest/expr.h"

namespace tilescope {

/// A number whose ScalarType is known from elsewhere. It is already rounded or wrapped to that
/// type; a 64-bit unsigned keeps its bits in `integer`.
union Value {
    std::int64_t integer = 0;
    double real;
};

/// As a C cast. Where C leaves the result undefined, this still gives some value.
[[nodiscard]] Value converted(Value value, ScalarType from, ScalarType to);
[[nodiscard]] double asDouble(Value value, ScalarType type);
[[nodiscard]] bool isTrue(Value value, ScalarType type);

/// `a op b` for operands of one type, or `op a`. A comparison gives an integer. Signed integers
/// wrap, and an integer divisor is not 0.
[[nodiscard]] Value applied(Operator op, ScalarType type, Value a, Value b);

} // namespace tilescope
