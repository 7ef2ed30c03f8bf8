#pragma once

#include "core/parse/conversions.h"

/// Builds expressions with C's types and conversions, and folds each quasi-affine part into one
/// `Index`. Results may still need `wrapped`, and so may operands, but for those of `?:`, `&&` and
/// `||`: each of those is wrapped where its test is known. All of these throw `ParseError`.
namespace tilescope::inline parse {

[[nodiscard]] Expr castExpr(ScalarType type, Expr operand, const ExprContext& context);
[[nodiscard]] Expr operationExpr(Operator op, std::vector<Expr> operands, Span span,
                                 const ExprContext& context);
[[nodiscard]] Expr selectExpr(std::vector<Expr> operands, Span span, const ExprContext& context);

/// Makes C's usual arithmetic conversions, and returns the type that the operands then have.
ScalarType convertToCommonType(std::span<Expr> operands, const ExprContext& context);

[[nodiscard]] bool areIndices(std::span<const Expr> operands);

/// Fails if the operator is one of those for integers only and the type is not.
void requireOperandType(Operator op, ScalarType type, Span span);

} // namespace tilescope::inline parse
