#pragma once

#include "core/parse/conversions.h"

/// Builds expressions with C's types and conversions, and folds each quasi-affine part into one
/// `Index`. Results and operands may still need `wrapped`, except the operands of `?:`, `&&` and
/// `||`, which are wrapped while their condition is known. All of these throw `ParseError`.
namespace tilescope::inline parse {

[[nodiscard]] Expr castExpr(ScalarType type, Expr operand, const ExprContext& context);
[[nodiscard]] Expr operationExpr(Operator op, std::vector<Expr> operands, Span span,
                                 const ExprContext& context);
[[nodiscard]] Expr selectExpr(std::vector<Expr> operands, Span span, const ExprContext& context);

/// Makes C's usual arithmetic conversions, and returns the type that the operands then have.
ScalarType convertToCommonType(std::span<Expr> operands, const ExprContext& context);

[[nodiscard]] bool areIndices(std::span<const Expr> operands);

/// `!condition`
[[nodiscard]] Expr negation(Expr condition);
[[nodiscard]] bool isZero(const Expr& expr);
[[nodiscard]] bool isWarpCall(const Expr& expr);

/// The value of an expression that reads no variable, as a literal of its type.
[[nodiscard]] std::optional<Expr> constantOf(const Expr& expr);
/// Whether a condition is true, if it is constant.
[[nodiscard]] std::optional<bool> decided(const Expr& condition);
/// The value as a literal, if it is constant but `Index` could not fold it, as in `ceil(N /
/// 256.0)`. The value is on its way into an integer of this type.
[[nodiscard]] Expr withConstantsFolded(Expr value, ScalarType type);

/// Fails if the operator takes only integers and the type is floating-point.
void requireOperandType(Operator op, ScalarType type, Span span);

} // namespace tilescope::inline parse
