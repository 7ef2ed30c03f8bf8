#include "core/parse/folding.h"

#include "core/ir/language_tables.h"
#include "core/ir/math_functions.h"
#include "core/ir/warp_functions.h"
#include "core/parse/literals.h"
#include "core/parse/tokens.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace tilescope::inline parse {
namespace {

/// Leaves room for the divisions and remainders that may be built around an index.
constexpr std::int64_t kLargestFolded = kLargestIndex / 16;

/// The power of two that a shift by `count` multiplies or divides by, if an `Index` can hold it.
std::optional<std::int64_t> shiftFactor(const Index& count)
{
    if (!count.isConstant() || count.constant() < 0 ||
        count.constant() >= std::countr_zero<std::uint64_t>(kLargestIndex))
        return std::nullopt;
    return std::int64_t{1} << count.constant();
}

/// C rounds a quotient towards zero, and `Index` rounds down. They agree on the magnitude.
Index truncating(Operator op, const Index& a, std::int64_t divisor, const LoopContext& context)
{
    const auto ofMagnitude = [&](const Index& magnitude) {
        return op == Operator::Divide
                   ? floorDiv(magnitude, std::abs(divisor)) * (divisor < 0 ? -1 : 1)
                   : floorMod(magnitude, std::abs(divisor));
    };
    const Range range = context.rangeHere(a);
    if (range.low >= 0)
        return ofMagnitude(a);
    if (range.high <= 0)
        return -ofMagnitude(-a);
    return ofMagnitude(maximum(a, 0)) - ofMagnitude(maximum(-a, 0));
}

/// The operators whose result's low bits depend only on their operands' low bits.
std::optional<Index> foldedModular(Operator op, const Index& a, const Index& b)
{
    switch (op) {
    case Operator::Negate:
        return -a;
    case Operator::BitNot:
        return -a - 1;
    case Operator::Add:
        return a + b;
    case Operator::Subtract:
        return a - b;
    case Operator::Multiply:
        if (a.isConstant() || b.isConstant())
            return a.isConstant() ? b * a.constant() : a * b.constant();
        return std::nullopt;
    case Operator::ShiftLeft:
        if (const auto factor = shiftFactor(b))
            return a * *factor;
        return std::nullopt;
    case Operator::BitAnd:
        for (const auto& [bits, mask] : {std::pair{&a, &b}, {&b, &a}})
            if (mask->isConstant() && mask->constant() >= 0 &&
                std::has_single_bit<std::uint64_t>(mask->constant() + 1))
                return floorMod(*bits, mask->constant() + 1);
        return std::nullopt;
    default:
        return std::nullopt;
    }
}

/// The operation as one `Index`, if it is modular and its numbers stay small enough.
std::optional<Expr> modularExpr(Operator op, const Expr& left, const Expr& right, Span span,
                                const ExprContext& context)
{
    const ScalarType type = commonType(left.type, isShift(op) ? left.type : right.type);
    const std::array operands{convertedTo(type, left, context),
                              isShift(op) ? wrapped(right, context)
                                          : convertedTo(type, right, context)};
    try {
        const auto index = areIndices(operands)
                               ? foldedModular(op, operands[0].index, operands[1].index)
                               : std::nullopt;
        if (!index || magnitudeOf(*index, context.loops.ranges()) >= kLargestFolded)
            return std::nullopt;
        Expr result{.type = type, .index = *index, .span = span};
        // Shifting into the sign bit is no overflow: 1 << 31 is the least int.
        if (op == Operator::ShiftLeft && type == ScalarType::I32 && index->isConstant() &&
            std::bit_width<std::uint64_t>(index->constant()) == 32)
            result.index = converted({.integer = index->constant()}, ScalarType::I64, type).integer;
        return result;
    } catch (const IndexOverflow&) {
        return std::nullopt;
    }
}

/// A long that overflows has no wider type to go to.
void requireNoOverflow(Operator op, std::int64_t a, std::int64_t b)
{
    std::int64_t result = 0;
    if (op == Operator::Add ? __builtin_add_overflow(a, b, &result)
        : op == Operator::Subtract
            ? __builtin_sub_overflow(a, b, &result)
            : op == Operator::Multiply && __builtin_mul_overflow(a, b, &result))
        throw IndexOverflow();
}

/// Folds what is left, once the operands are wrapped and converted.
std::optional<Expr> foldedExpr(Operator op, const Expr& a, const Expr& b, Span span,
                               const ExprContext& context)
{
    const LoopContext& loops = context.loops;
    const auto left = integerIn(a);
    const auto right = integerIn(b);
    const bool dividesByZero = (op == Operator::Divide || op == Operator::Remainder) && isZero(b);
    const bool shiftsTooFar =
        isShift(op) && right && (right->integer < 0 || right->integer >= 8L * sizeBytes(a.type));
    if ((dividesByZero || shiftsTooFar) && context.mayBeSkipped)
        return std::nullopt;
    if (dividesByZero)
        failAt(span, msg("This divides by zero."), msg("Check the sizes in it."));
    if (shiftsTooFar)
        failAt(span,
               msg("This shifts a value of type %1 by %2 bits, which C leaves undefined.",
                   code(typeName(a.type)), right->integer),
               msg("Shift by 0 to %1 bits.", 8 * sizeBytes(a.type) - 1));
    if (op == Operator::Negate && a.kind == Expr::Kind::Real)
        return Expr{.kind = Expr::Kind::Real, .type = a.type, .real = -a.real, .span = span};
    if (left && right && op < Operator::Less) {
        if (a.type == ScalarType::I64 && !context.mayBeSkipped)
            requireNoOverflow(op, left->integer, right->integer);
        return integerLiteral(applied(op, a.type, *left, *right),
                              op == Operator::Not ? ScalarType::I32 : a.type, span);
    }
    if (a.kind != Expr::Kind::Index || b.kind != Expr::Kind::Index || !right)
        return std::nullopt;
    if (op == Operator::Divide || op == Operator::Remainder)
        return Expr{
            .type = a.type, .index = truncating(op, a.index, right->integer, loops), .span = span};
    if (const auto factor = shiftFactor(b.index); factor && op == Operator::ShiftRight)
        return Expr{.type = a.type, .index = floorDiv(a.index, *factor), .span = span};
    return std::nullopt;
}

std::optional<Value> constantValue(const Expr& expr)
{
    if (expr.kind == Expr::Kind::Real)
        return converted({.real = expr.real}, ScalarType::F64, expr.type);
    if (expr.kind == Expr::Kind::Reference || isWarpCall(expr) || expr.operands.empty())
        return integerIn(expr);
    const Expr& first = expr.operands.front();
    std::vector<Value> values;
    for (const Expr& operand : expr.operands) {
        const auto value = constantValue(operand);
        if (!value)
            return std::nullopt;
        values.push_back(*value);
        const bool isFirstTrue = isTrue(values[0], first.type);
        if (expr.kind == Expr::Kind::Select)
            return constantValue(expr.operands[isFirstTrue ? 1 : 2]);
        if (expr.op >= Operator::And &&
            (values.size() == 2 || isFirstTrue == (expr.op == Operator::Or)))
            return Value{.integer = isTrue(*value, operand.type)};
    }
    if (expr.kind != Expr::Kind::Operation)
        return expr.kind == Expr::Kind::Cast ? converted(values[0], first.type, expr.type)
                                             : resultOfCall(expr, values);
    const bool divides = expr.op == Operator::Divide || expr.op == Operator::Remainder;
    if (divides && !isFloating(expr.type) && values.back().integer == 0)
        return std::nullopt;
    return applied(expr.op, first.type, values.front(), values.back());
}

} // namespace

Expr negation(Expr condition)
{
    if (condition.op == Operator::Not && isBoolean(condition.operands[0].op))
        return std::move(condition.operands[0]);
    Expr result{.kind = Expr::Kind::Operation, .op = Operator::Not, .span = condition.span};
    result.operands.push_back(std::move(condition));
    return result;
}

bool isZero(const Expr& expr)
{
    return expr.kind == Expr::Kind::Index && expr.index == 0;
}

bool isWarpCall(const Expr& expr)
{
    return expr.kind == Expr::Kind::Call && warpFunctionNamed(expr.function);
}

std::optional<Expr> constantOf(const Expr& expr)
{
    const auto value = constantValue(expr);
    if (value && isFloating(expr.type))
        return Expr{
            .kind = Expr::Kind::Real, .type = expr.type, .real = value->real, .span = expr.span};
    return value ? std::optional(integerLiteral(*value, expr.type, expr.span)) : std::nullopt;
}

std::optional<bool> decided(const Expr& condition)
{
    const auto value = constantValue(condition);
    return value ? std::optional(isTrue(*value, condition.type)) : std::nullopt;
}

Expr withConstantsFolded(Expr value, ScalarType type)
{
    const auto constant =
        value.kind == Expr::Kind::Index ? std::nullopt : constantOf(implicitCast(value, type));
    return constant.value_or(std::move(value));
}

bool areIndices(std::span<const Expr> operands)
{
    return std::ranges::all_of(operands,
                               [](const Expr& part) { return part.kind == Expr::Kind::Index; });
}

ScalarType convertToCommonType(std::span<Expr> operands, const ExprContext& context)
{
    for (Expr& operand : operands)
        operand = wrapped(std::move(operand), context);
    const ScalarType type = commonType(operands.front().type, operands.back().type);
    for (Expr& operand : operands)
        operand = wrapped(convertedTo(type, std::move(operand), context), context);
    return type;
}

Expr castExpr(ScalarType type, Expr operand, const ExprContext& context)
{
    Expr result = convertedTo(type, std::move(operand), context);
    result.isImplicit = false;
    return result;
}

void requireOperandType(Operator op, ScalarType type, Span span)
{
    const bool needsIntegers =
        op == Operator::BitNot || (op >= Operator::Remainder && op <= Operator::BitXor);
    if (needsIntegers && isFloating(type))
        failAt(span, msg("%1 works only on integers.", code(symbolOf(op))),
               op == Operator::BitXor
                   ? msg("For a power, write %1.", code("pow(x, 2)"))
                   : msg("Declare the values as %1, or cast them.", code("int")));
}

Expr operationExpr(Operator op, std::vector<Expr> operands, Span span, const ExprContext& context)
{
    requireOperandType(op, commonType(operands.front().type, operands.back().type), span);
    if (!isBoolean(op) && areIndices(operands))
        if (auto index = modularExpr(op, operands.front(), operands.back(), span, context))
            return std::move(*index);

    if (op < Operator::And)
        for (Expr& operand : operands)
            operand = wrapped(std::move(operand), context);
    // Logic only asks whether an operand is 0, and the count of a shift does not affect its type.
    if (op != Operator::Not && op < Operator::And)
        convertToCommonType(std::span(operands).first(isShift(op) ? 1 : operands.size()), context);
    if (auto folded = foldedExpr(op, operands.front(), operands.back(), span, context))
        return std::move(*folded);
    return {.kind = Expr::Kind::Operation,
            .type = isBoolean(op) ? ScalarType::I32 : operands.front().type,
            .op = op,
            .operands = std::move(operands),
            .span = span};
}

Expr selectExpr(std::vector<Expr> operands, Span span, const ExprContext& context)
{
    const std::span choices = std::span(operands).subspan(1);
    const ScalarType type = commonType(choices.front().type, choices.back().type);
    const Expr& test = operands[0];
    for (const bool holds : {true, false}) {
        Expr& choice = choices[holds ? 0 : 1];
        context.loops.enterTest(test, holds);
        choice = wrapped(convertedTo(type, std::move(choice), context), context);
        context.loops.leaveTest();
    }
    const Index& then = operands[1].index;
    const Index& otherwise = operands[2].index;
    if (areIndices(operands) && test.index.isConstant())
        return {.type = type, .index = test.index == 0 ? otherwise : then, .span = span};
    if (areIndices(choices) && test.op >= Operator::Less && test.op <= Operator::GreaterEqual &&
        isAffine(test)) {
        // `a < b ? a : b` is how C spells a minimum.
        const Index excess = test.operands[0].index - test.operands[1].index;
        const Index thenGains = test.op <= Operator::LessEqual ? -excess : excess;
        if (thenGains == then - otherwise)
            return {.type = type, .index = maximum(then, otherwise), .span = span};
        if (thenGains == otherwise - then)
            return {.type = type, .index = minimum(then, otherwise), .span = span};
    }
    return {
        .kind = Expr::Kind::Select, .type = type, .operands = std::move(operands), .span = span};
}

} // namespace tilescope::inline parse
