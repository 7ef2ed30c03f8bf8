#pragma once

#include "core/analysis/loop_context.h"

/// C's integer conversions, for expressions of loop variables and parameters.
///
/// Sums and products give the same result whether they wrap around at each step or only at the end.
/// So while an expression is being built, an `Index` may lie outside its type, and is wrapped only
/// when its value is needed. With an unsigned `i` that starts at 0, `i - 1 + 2` is then `i + 1`,
/// while `i - 1 < 14` is `floormod(i - 1, 4294967296) < 14`.
namespace tilescope::inline parse {

/// Where an expression stands in the program that is being parsed.
struct ExprContext {
    LoopContext& loops;
    std::vector<Diagnostic>& notes;
    /// Whether it is in a subscript, a size, a bound or the test of an `if`. C leaves `int`
    /// overflow undefined: in those places the `int` becomes a `long`, and elsewhere it wraps
    /// around.
    bool isCoordinate = false;
    /// The operands' values may be ones that they never have when the expression runs, so a
    /// division by zero is left for the run to find.
    bool mayBeSkipped = false;
};

/// The range of an integer type. For 64-bit types it ends at `kIndexLimit`.
[[nodiscard]] Range valuesOf(ScalarType type);

/// The expression with its value wrapped to fit its type, as a nest requires.
[[nodiscard]] Expr wrapped(Expr expr, const ExprContext& context);

/// The expression converted to the type. An `Index` stays one if it can, and may need `wrapped`.
[[nodiscard]] Expr convertedTo(ScalarType type, Expr expr, const ExprContext& context);

/// Whether some part of it is an integer of loop variables or parameters that wraps around.
[[nodiscard]] bool hasWrapAround(const Expr& expr);

} // namespace tilescope::inline parse
