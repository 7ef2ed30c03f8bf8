#pragma once

#include "core/parse/conversions.h"

/// Calls of the functions that the loop language provides. Both of these throw `ParseError`.
namespace tilescope::inline parse {

/// Fails unless the language provides the function.
void requireFunction(const std::string& name, Span span);

/// Converts the arguments as C does. The name may start with `std::`, which picks by their types.
[[nodiscard]] Expr callExpr(const std::string& name, std::vector<Expr> arguments, Span span,
                            const ExprContext& context);

} // namespace tilescope::inline parse
