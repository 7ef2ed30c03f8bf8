#pragma once

#include "core/nest/loop_context.h"

/// Gives expressions C's types, and folds each quasi-affine part into one `Index`. The operands are
/// already typed. All of these throw `ParseError`.
namespace tilescope {

[[nodiscard]] Expr numberExpr(std::string_view spelling, Span span);
[[nodiscard]] Expr castExpr(ScalarType type, Expr operand, Span span);
[[nodiscard]] Expr operationExpr(Operator op, std::vector<Expr> operands, Span span,
                                 const LoopContext& context);
[[nodiscard]] Expr selectExpr(std::vector<Expr> operands, Span span);

/// Fails unless the language provides the function.
void requireFunction(const std::string& name, Span span);
[[nodiscard]] Expr callExpr(const std::string& name, std::vector<Expr> operands, Span span);

/// Fails if the operator is one of those for integers only and the type is not.
void requireOperandType(Operator op, ScalarType type, Span span);

} // namespace tilescope
