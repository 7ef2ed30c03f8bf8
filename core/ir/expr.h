#pragma once

#include "core/base/diagnostic.h"
#include "core/base/scalar_type.h"
#include "core/ir/index.h"

namespace tilescope::inline ir {

/// A position in `Nest::arrays`. The program's own arrays come first and keep their numbers.
using ArrayId = int;
/// Identifies one array reference of the text, such as the `B[k][j]` of S1, across all steps.
using ReferenceId = int;

enum class Operator {
    None,
    // One operand.
    Negate,
    Not,
    BitNot,
    // Two operands, with C's meaning. And and Or skip the second when the first decides.
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
};

/// The operator as C spells it.
[[nodiscard]] std::string_view symbolOf(Operator op);

[[nodiscard]] constexpr bool isShift(Operator op)
{
    return op == Operator::ShiftLeft || op == Operator::ShiftRight;
}

[[nodiscard]] constexpr bool isComparison(Operator op)
{
    return op >= Operator::Less && op <= Operator::NotEqual;
}

/// Whether the result is 0 or 1: a comparison, Not, And or Or.
[[nodiscard]] constexpr bool isBoolean(Operator op)
{
    return op == Operator::Not || op >= Operator::Less;
}

/// A value expression. Every node has the type that C gives it, and each conversion that C makes of
/// an operand is a `Cast`, so an operator's operands have the type that it computes in.
///
/// Each maximal quasi-affine integer subexpression is one `Index` node, integer literals included.
/// Its value always fits its type: where C would wrap around, the node has an explicit remainder or
/// is under a `Cast`. So indices can be compared and reasoned about as mathematical integers.
struct Expr {
    enum class Kind {
        Index,     ///< `index`.
        Integer,   ///< The 64-bit literal `integer`, which is too large for an `Index`.
        Real,      ///< The floating-point literal `real`.
        Reference, ///< An element of `array`; the operands are its subscripts. A scalar has none.
        Operation, ///< `op` on the operands.
        Select,    ///< `a ? b : c`, which evaluates only the side that it takes.
        Cast,      ///< The operand, converted to `type`.
        Call, ///< `function` of <math.h> (or min, max, abs, or a `WarpFunction`) on the operands.
    };

    Kind kind = Kind::Index;
    ScalarType type = ScalarType::I32;
    Operator op = Operator::None;
    std::vector<Expr> operands;
    Index index;
    std::int64_t integer = 0;
    double real = 0;
    std::string function; ///< Always from the parser's own table, never the user's text.
    ArrayId array = 0;
    ReferenceId reference = 0;
    /// False until the subscripts are proved to be in bounds. Until then they are checked at run
    /// time.
    bool provedInBounds = false;
    /// Marks a Cast that the text does not spell out. It is printed only where C would not imply
    /// it.
    bool isImplicit = false;
    Span span;

    bool operator==(const Expr&) const = default;
};

[[nodiscard]] Expr indexExpr(Index index);
/// A comparison, or And or Or of two conditions.
[[nodiscard]] Expr conditionExpr(Operator op, Expr left, Expr right);

/// The operand wrapped in an implicit `Cast`, unless it has the type already.
[[nodiscard]] Expr implicitCast(Expr operand, ScalarType type);
/// The expression as it is written, without the conversion that its parent implies.
[[nodiscard]] const Expr& unconverted(const Expr& expr);
const Expr& unconverted(Expr&& expr) = delete;

/// Whether the expression depends only on loop variables, in a way that isl can reason about: an
/// `Index`, or comparisons of those joined by And, Or and Not.
[[nodiscard]] bool isAffine(const Expr& expr);
/// The value of an expression that `isAffine`.
[[nodiscard]] std::int64_t evaluateAffine(const Expr& expr,
                                          std::span<const std::int64_t> variables);
/// Whether all subscripts of a reference are `Index` nodes.
[[nodiscard]] bool hasAffineSubscripts(const Expr& reference);

/// Whether two expressions are structurally equal, ignoring their source positions.
[[nodiscard]] bool isSameExpr(const Expr& a, const Expr& b);

/// Calls `visit` on every node, operands before their parent. `Tree` is Expr or const Expr.
template <typename Tree, typename Visit>
void forEachPart(Tree& expr, const Visit& visit)
{
    for (Tree& operand : expr.operands)
        forEachPart(operand, visit);
    visit(expr);
}

} // namespace tilescope::inline ir
