#include "core/parse/conversions.h"

#include "core/analysis/intervals.h"
#include "core/ir/rewriting.h"
#include "core/parse/literals.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

bool fitsItsType(const Expr& expr, const LoopContext& loops)
{
    const Range limits = valuesOf(expr.type);
    const auto fits = [&](Range range) {
        return range.size() == 0 || (range.low >= limits.low && range.high <= limits.high);
    };
    // The first test is the quicker one, and nearly always enough.
    return expr.kind != Expr::Kind::Index || fits(rangeOf(expr.index, loops.ranges())) ||
           fits(loops.rangeHere(expr.index));
}

/// Takes an `Index` modulo the size of its type.
Expr modulo(Expr expr, const LoopContext& loops)
{
    const ScalarType type = expr.type;
    if (const auto number = integerIn(expr))
        return integerLiteral(converted(*number, ScalarType::I64, type), type, expr.span);
    if (type != ScalarType::U64) {
        const Range limits = valuesOf(type);
        const Range range = loops.rangeHere(expr.index);
        const std::int64_t periods = floorDiv(range.low - limits.low, limits.size());
        const bool isInOnePeriod = periods == floorDiv(range.high - limits.low, limits.size());
        if (isInOnePeriod || isUnsigned(type)) {
            expr.index = isInOnePeriod ? expr.index - periods * limits.size()
                                       : floorMod(expr.index, limits.size());
            return expr;
        }
    }
    expr.type = ScalarType::I64;
    Expr cast = implicitCast(std::move(expr), type);
    cast.isImplicit = false;
    return cast;
}

void noteOverflow(Span span, const ExprContext& context)
{
    const Diagnostic note{
        Diagnostic::Kind::Note, span,
        context.isCoordinate
            ? msg("This can overflow an %1, which C leaves undefined. It is computed as a %2 here.",
                  code("int"), code("long"))
            : msg("This can overflow an %1, which C leaves undefined. It wraps around here.",
                  code("int")),
        msg("Declare its variables as %1.", code("long"))};
    if (std::ranges::none_of(context.notes, [&](const Diagnostic& other) {
            return other.message.text() == note.message.text();
        }))
        context.notes.push_back(note);
}

} // namespace

Range valuesOf(ScalarType type)
{
    const auto [low, high] = intervalOfType(type);
    return {static_cast<std::int64_t>(std::max<long double>(low, -kIndexLimit)),
            static_cast<std::int64_t>(std::min<long double>(high, kIndexLimit))};
}

Expr wrapped(Expr expr, const ExprContext& context)
{
    if (fitsItsType(expr, context.loops))
        return expr;
    if (expr.type == ScalarType::I32) {
        noteOverflow(expr.span, context);
        if (context.isCoordinate) {
            expr.type = ScalarType::I64;
            return expr;
        }
    }
    return modulo(std::move(expr), context.loops);
}

Expr convertedTo(ScalarType type, Expr expr, const ExprContext& context)
{
    if (expr.type == type)
        return expr;
    const bool keepsLowBits =
        !isFloating(type) && type != ScalarType::Bool && sizeBytes(type) <= sizeBytes(expr.type);
    if (expr.kind != Expr::Kind::Index || !keepsLowBits) {
        expr = wrapped(std::move(expr), context);
        if (const auto number = integerIn(expr); number && !isFloating(type))
            return integerLiteral(converted(*number, expr.type, type), type, expr.span);
    }
    if (expr.kind != Expr::Kind::Index || isFloating(type) || type == ScalarType::Bool)
        return implicitCast(std::move(expr), type);
    expr.type = type;
    // A conversion to a signed type wraps around at once, so that it is not taken for an overflow.
    return isUnsigned(type) || fitsItsType(expr, context.loops)
               ? expr
               : modulo(std::move(expr), context.loops);
}

bool hasWrapAround(const Expr& expr)
{
    return anyPart(expr, [](const Expr& part) {
        return part.kind == Expr::Kind::Integer ||
               (part.kind == Expr::Kind::Cast && !isFloating(part.type) &&
                hasAffineSubscripts(part)) ||
               std::ranges::any_of(part.index.terms(), [&](const Index::Term& term) {
                   return term.divisor == valuesOf(ScalarType::U32).size();
               });
    });
}

} // namespace tilescope::inline parse
