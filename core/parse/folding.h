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

/// Fails if the operator takes only integers and the type is floating-point.
void requireOperandType(Operator op, ScalarType type, Span span);

} // namespace tilescope::inline parse
