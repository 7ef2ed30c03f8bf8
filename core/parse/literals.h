#pragma once

#include "core/ir/value.h"

namespace tilescope::inline parse {

/// An `Index`, or an `Integer` if the number is too large for one.
[[nodiscard]] Expr integerLiteral(Value value, ScalarType type, Span span = {});

/// The number that an integer literal holds. Empty for any other expression.
[[nodiscard]] std::optional<Value> integerIn(const Expr& expr);

/// A number or a character constant as C reads it, with C's type. Throws `ParseError`.
[[nodiscard]] Expr literalExpr(std::string_view spelling, Span span);

} // namespace tilescope::inline parse
