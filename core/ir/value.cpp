#include "core/ir/value.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline ir {
namespace {

/// To the nearest IEEE binary16: 11 significant bits, in steps of no less than 2^-24.
double roundedToHalf(double real)
{
    constexpr double kLargestHalf = 65504;
    if (!std::isfinite(real) || real == 0)
        return real;
    const double step = std::ldexp(1.0, std::max(std::ilogb(real) - 10, -24));
    const double rounded = std::nearbyint(real / step) * step;
    return std::abs(rounded) > kLargestHalf ? std::copysign(HUGE_VAL, real) : rounded;
}

Value realOf(double real, ScalarType type)
{
    return {.real = type == ScalarType::F64   ? real
                    : type == ScalarType::F32 ? static_cast<float>(real)
                                              : roundedToHalf(real)};
}

Value integerOf(std::uint64_t bits, ScalarType type)
{
    switch (type) {
    case ScalarType::I8:
        return {.integer = static_cast<std::int64_t>(bits << 56) >> 56};
    case ScalarType::U8:
        return {.integer = static_cast<std::uint8_t>(bits)};
    case ScalarType::I16:
        return {.integer = static_cast<std::int16_t>(bits)};
    case ScalarType::U16:
        return {.integer = static_cast<std::uint16_t>(bits)};
    case ScalarType::I32:
        return {.integer = static_cast<std::int32_t>(bits)};
    case ScalarType::U32:
        return {.integer = static_cast<std::uint32_t>(bits)};
    default:
        return {.integer = static_cast<std::int64_t>(bits)};
    }
}

/// Signed integers are passed as unsigned ones, for which overflow wraps.
template <typename Number>
Number arithmetic(Operator op, Number a, Number b)
{
    switch (op) {
    case Operator::Negate:
        return -a;
    case Operator::Add:
        return a + b;
    case Operator::Subtract:
        return a - b;
    case Operator::Multiply:
        return a * b;
    default:
        return a / b;
    }
}

std::uint64_t onIntegers(Operator op, ScalarType type, std::int64_t a, std::int64_t b)
{
    const auto left = static_cast<std::uint64_t>(a);
    const auto right = static_cast<std::uint64_t>(b);
    const bool isSigned = type != ScalarType::U64;
    const auto shift = right & (sizeBytes(type) == 8 ? 63 : 31);
    switch (op) {
    case Operator::Divide:
        // The one signed quotient that overflows would trap.
        return !isSigned ? left / right : b == -1 ? -left : a / b;
    case Operator::Remainder:
        return !isSigned ? left % right : b == -1 ? 0 : a % b;
    case Operator::ShiftLeft:
        return left << shift;
    case Operator::ShiftRight:
        return isSigned ? a >> shift : left >> shift;
    case Operator::BitNot:
        return ~left;
    case Operator::BitAnd:
        return left & right;
    case Operator::BitOr:
        return left | right;
    case Operator::BitXor:
        return left ^ right;
    default:
        return arithmetic(op, left, right);
    }
}

} // namespace

double asDouble(Value value, ScalarType type)
{
    if (isFloating(type))
        return value.real;
    return type == ScalarType::U64 ? static_cast<double>(static_cast<std::uint64_t>(value.integer))
                                   : static_cast<double>(value.integer);
}

bool isTrue(Value value, ScalarType type)
{
    return isFloating(type) ? value.real != 0 : value.integer != 0;
}

Value converted(Value value, ScalarType from, ScalarType to)
{
    if (from == to)
        return value;
    if (to == ScalarType::Bool)
        return {.integer = isTrue(value, from)};
    // Convert directly: through a double, a long would be rounded twice.
    if (to == ScalarType::F32 && !isFloating(from))
        return {.real = from == ScalarType::U64
                            ? static_cast<float>(static_cast<std::uint64_t>(value.integer))
                            : static_cast<float>(value.integer)};
    if (isFloating(to))
        return realOf(asDouble(value, from), to);
    if (!isFloating(from))
        return integerOf(value.integer, to);
    if (value.real >= 0x1p63 && value.real < 0x1p64)
        return integerOf(static_cast<std::uint64_t>(value.real), to);
    const bool fits = value.real >= -0x1p63 && value.real < 0x1p63;
    return integerOf(fits ? static_cast<std::int64_t>(value.real) : 0, to);
}

Value applied(Operator op, ScalarType type, Value a, Value b)
{
    const bool isReal = isFloating(type);
    if (isBoolean(op))
        return {.integer = isReal ? holds(op, a.real, b.real)
                           : type == ScalarType::U64
                               ? holds<std::uint64_t>(op, a.integer, b.integer)
                               : holds(op, a.integer, b.integer)};
    // A double holds over twice a float's digits, so rounding its result gives the float's.
    return isReal ? realOf(arithmetic(op, a.real, b.real), type)
                  : integerOf(onIntegers(op, type, a.integer, b.integer), type);
}

} // namespace tilescope::inline ir
