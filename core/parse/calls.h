#pragma once

#include "core/parse/conversions.h"
#include "core/parse/syntax.h"

/// Calls of the functions that the loop language provides. All of these throw `ParseError`.
namespace tilescope::inline parse {

/// Fails unless the language provides the function.
void requireFunction(const std::string& name, Span span);

void requireArguments(const syntax::Expression& call, std::size_t least, std::size_t most);

/// Builds a call, converting the arguments as C does. A name that starts with `std::` selects the
/// overload by the arguments' types.
[[nodiscard]] Expr callExpr(const std::string& name, std::vector<Expr> arguments, Span span,
                            const ExprContext& context);

} // namespace tilescope::inline parse
