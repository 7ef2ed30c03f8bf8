#include "core/schedule/steps/interchange.h"

#include "core/analysis/inequalities.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/conditions.h"
#include "core/schedule/steps/distribute.h"
#include "core/schedule/tidy.h"

#include <cstdlib>
#include <utility>

namespace tilescope::inline schedule::inline steps {
namespace {

/// Replaces each division, minimum and maximum that contains the variable by its greatest value.
Index relaxed(const Index& constraint, LoopId variable, std::span<const Range> ranges)
{
    Index result = constraint;
    for (const Index::Term& term : constraint.terms()) {
        const Index part = Index::rebuilt(term, term.operands);
        if (!part.isLinear() && part.uses(variable))
            result = result - part + rangeOf(part, ranges).high;
    }
    return result;
}

/// Fourier-Motzkin elimination of the variable: each lower bound is at most each upper bound.
Constraints eliminated(const Constraints& constraints, LoopId variable)
{
    Constraints result;
    for (const Index& lower : constraints) {
        const std::int64_t a = lower.coefficientOf(variable);
        if (a == 0)
            result.push_back(lower);
        for (const Index& upper : constraints)
            if (const std::int64_t b = -upper.coefficientOf(variable); a > 0 && b > 0)
                result.push_back(lower * b + upper * a);
    }
    return result;
}

/// Sets the loop's bounds to those that the constraints give, aligned to its old values and step.
void setBounds(Loop& loop, const Constraints& constraints)
{
    const Index variable = Index::variable(loop.id);
    std::optional<Index> lowest;
    std::optional<Index> highest;
    for (const Index& constraint : constraints) {
        const std::int64_t a = constraint.coefficientOf(loop.id);
        const Index rest = constraint - variable * a;
        if (a > 0)
            lowest = maximum(lowest.value_or(ceilDiv(-rest, a)), ceilDiv(-rest, a));
        else if (a < 0)
            highest = minimum(highest.value_or(floorDiv(rest, -a)), floorDiv(rest, -a));
    }
    const std::int64_t stride = std::abs(loop.step);
    const Index phase = floorMod(loop.first(), stride);
    loop.lower = loop.step > 1 ? phase + ceilDiv(*lowest - phase, stride) * stride : *lowest;
    loop.upper =
        (loop.step < -1 ? phase + floorDiv(*highest - phase, stride) * stride : *highest) + 1;
}

/// Rewrites the bounds so that those of `inner` no longer use `outer`. Constraints that bounds
/// cannot express are returned as conditions for the body.
std::vector<Expr> interchangeBounds(Loop& outer, Loop& inner, std::span<const Range> ranges)
{
    const Index variable = Index::variable(inner.id);
    std::vector<Expr> conditions;
    Constraints constraints;
    addBounds(constraints, outer);
    for (Expr bound : {comparison(variable, Operator::GreaterEqual, inner.lower),
                       comparison(variable, Operator::Less, inner.upper)}) {
        Constraints parts;
        addCondition(parts, bound, true);
        bool isExact = true;
        for (const Index& part : parts) {
            constraints.push_back(relaxed(part, outer.id, ranges));
            isExact = isExact && constraints.back() == part;
        }
        if (!isExact)
            conditions.push_back(std::move(bound));
    }
    if (const std::int64_t stride = std::abs(inner.step);
        floorMod(inner.first(), stride).uses(outer.id)) {
        conditions.push_back(
            comparison(floorMod(variable - inner.first(), stride), Operator::Equal, 0));
        inner.step /= stride;
    }
    setBounds(outer, constraints);
    setBounds(inner, eliminated(constraints, outer.id));
    return conditions;
}

/// Swaps a loop with the one that is its whole body.
void interchange(Nest& nest, Loop& place)
{
    const Loop& child = *place.body.front().as<Loop>();
    const bool isRectangular = !child.lower.uses(place.id) && !child.upper.uses(place.id);
    const std::vector<Range> ranges = isRectangular ? std::vector<Range>() : loopRanges(nest);
    Loop inner = std::move(*place.body.front().as<Loop>());
    Loop outer = std::move(place);
    outer.body = std::exchange(inner.body, {});
    if (!isRectangular) {
        std::vector<Expr> conditions = interchangeBounds(outer, inner, ranges);
        outer.body = guarded(std::move(outer.body), std::move(conditions));
    }
    inner.body.push_back({std::move(outer)});
    place = std::move(inner);
    if (!isRectangular)
        tidy(nest);
}

} // namespace

Result<void> moveOutwards(Applied& applied, LoopId loop)
{
    Nest& nest = applied.nest;
    while (true) {
        const std::vector<Place> path = pathTo(nest, loop);
        const Place& outer = path[path.size() - 2];
        auto* around = outer.node().as<Loop>();
        if (around && around->body.size() == 1) {
            interchange(nest, *around);
            return {};
        }
        if (around)
            addNote(applied,
                    msg("%1 is first distributed over what it holds.", code(around->name)));
        const std::size_t at = path.back().at;
        if (auto done =
                around ? distribute(applied, outer, {at, at + 1}, at) : liftOutOfIf(nest, loop);
            !done)
            return done;
    }
}

} // namespace tilescope::inline schedule::inline steps
