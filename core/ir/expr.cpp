#include "core/ir/expr.h"

#include "core/ir/value.h"

#include <algorithm>
#include <array>
#include <bit>

namespace tilescope::inline ir {

std::string_view symbolOf(Operator op)
{
    static constexpr std::array kSymbols{
        "",  "-", "!", "~", "+",  "-", "*",  "/",  "%",  "<<", ">>",
        "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"};
    return kSymbols[static_cast<int>(op)];
}

Expr indexExpr(Index index)
{
    return {.kind = Expr::Kind::Index, .index = std::move(index)};
}

Expr conditionExpr(Operator op, Expr left, Expr right)
{
    return {
        .kind = Expr::Kind::Operation, .op = op, .operands = {std::move(left), std::move(right)}};
}

Expr implicitCast(Expr operand, ScalarType type)
{
    if (operand.type == type)
        return operand;
    Expr cast{.kind = Expr::Kind::Cast, .type = type, .isImplicit = true, .span = operand.span};
    cast.operands.push_back(std::move(operand));
    return cast;
}

const Expr& unconverted(const Expr& expr)
{
    return expr.isImplicit ? expr.operands.front() : expr;
}

bool isAffine(const Expr& expr)
{
    if (expr.kind != Expr::Kind::Operation)
        return expr.kind == Expr::Kind::Index;
    if (expr.op == Operator::Not || expr.op >= Operator::And)
        return std::ranges::all_of(expr.operands, isAffine);
    return expr.op >= Operator::Less && hasAffineSubscripts(expr);
}

std::int64_t evaluateAffine(const Expr& expr, std::span<const std::int64_t> variables)
{
    if (expr.kind == Expr::Kind::Index)
        return expr.index.evaluate(variables);
    const std::int64_t a = evaluateAffine(expr.operands.front(), variables);
    const std::int64_t b =
        expr.op == Operator::Not ? a : evaluateAffine(expr.operands.back(), variables);
    return holds(expr.op, a, b) ? 1 : 0;
}

bool hasAffineSubscripts(const Expr& reference)
{
    return std::ranges::all_of(
        reference.operands, [](const Expr& operand) { return operand.kind == Expr::Kind::Index; });
}

bool isSameExpr(const Expr& a, const Expr& b)
{
    return a.kind == b.kind && (a.type == b.type || a.kind == Expr::Kind::Index) && a.op == b.op &&
           a.index == b.index && a.integer == b.integer &&
           std::bit_cast<std::int64_t>(a.real) == std::bit_cast<std::int64_t>(b.real) &&
           a.function == b.function && a.array == b.array &&
           std::ranges::equal(a.operands, b.operands, isSameExpr);
}

} // namespace tilescope::inline ir
