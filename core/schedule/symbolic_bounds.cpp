#include "core/schedule/symbolic_bounds.h"

#include "core/analysis/inequalities.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope::inline schedule {
namespace {

using Term = Index::Term;
using Kind = Term::Kind;

/// Every bound is valid by itself, so it is safe to keep only this many.
constexpr std::size_t kMostBounds = 24;

Index wholeOf(const Term& term)
{
    return Index::rebuilt(term, term.operands);
}

std::vector<Index> alternativesOf(const Index& index)
{
    std::vector<Index> all = minimumOperandsOf(index);
    all.resize(std::min(all.size(), kMostBounds));
    return all;
}

Index eliminated(const Index& index, const VariableSpan& interval);

/// Bounds each term separately, since each is monotonic in its operands.
Index eliminatedByTerms(const Index& index, const VariableSpan& interval)
{
    Index sum = index.constant();
    for (const Term& term : index.terms()) {
        const std::int64_t sign = term.coefficient > 0 ? 1 : -1;
        if (!wholeOf(term).uses(interval.variable))
            sum = sum + wholeOf(term);
        else if (term.kind == Kind::Variable)
            sum = sum + (sign > 0 ? interval.high : interval.low) * term.coefficient;
        else if (term.kind == Kind::FloorMod)
            sum = sum + Index(sign > 0 ? term.divisor - 1 : 0) * term.coefficient;
        else
            sum =
                sum + Index::rebuilt(term, {eliminated(term.operands[0] * sign, interval) * sign});
    }
    return sum;
}

/// Like `eliminated`, for an index that is not a minimum of other indices.
Index eliminatedFromOne(const Index& index, const VariableSpan& interval)
{
    const Term* division = nullptr;
    for (const Term& term : index.terms()) {
        if (term.kind == Kind::Variable || !wholeOf(term).uses(interval.variable))
            continue;
        const Index rest = index - wholeOf(term);
        if (term.kind == Kind::FloorDiv && rest.uses(interval.variable))
            division = &term;
        if (term.kind != Kind::Min && term.kind != Kind::Max)
            continue;
        // The rest moves inside the maximum, where its variables can cancel.
        Index bound = eliminated(rest + term.operands[0] * term.coefficient, interval);
        for (const Index& operand : std::span(term.operands).subspan(1))
            bound = maximum(bound, eliminated(rest + operand * term.coefficient, interval));
        return bound;
    }
    Index bound = eliminatedByTerms(index, interval);
    if (!division)
        return bound;
    // The rest also moves inside the division, over a common denominator. That loosens the bound by
    // the largest possible rounding error.
    const Index numerator =
        (index - wholeOf(*division)) * division->divisor +
        division->operands[0] * division->coefficient +
        Index(division->divisor - 1) * std::max<std::int64_t>(-division->coefficient, 0);
    return minimum(bound, floorDiv(eliminated(numerator, interval), division->divisor));
}

/// An upper bound that does not use the interval's variable.
Index eliminated(const Index& index, const VariableSpan& interval)
{
    if (!index.uses(interval.variable))
        return index;
    const std::vector<Index> alternatives = alternativesOf(index);
    Index bound = eliminatedFromOne(alternatives.front(), interval);
    for (const Index& alternative : std::span(alternatives).subspan(1))
        bound = minimum(bound, eliminatedFromOne(alternative, interval));
    return bound;
}

Index upperBoundOf(Index index, std::span<const VariableSpan> intervals)
{
    for (std::size_t at = intervals.size(); at-- > 0;)
        index = eliminated(index, intervals[at]);
    return index;
}

} // namespace

VariableSpan intervalOf(const Loop& loop)
{
    const std::int64_t stride = std::abs(loop.step);
    const Index reach = floorDiv(loop.upper - 1 - loop.lower, stride) * stride;
    if (loop.step > 0)
        return {loop.id, loop.lower, loop.lower + reach};
    return {loop.id, loop.upper - 1 - reach, loop.upper - 1};
}

std::vector<VariableSpan> intervalsOf(std::span<const Loop* const> loops)
{
    std::vector<VariableSpan> intervals(loops.size());
    std::ranges::transform(loops, intervals.begin(), [](auto* loop) { return intervalOf(*loop); });
    return intervals;
}

std::vector<Index> upperBoundsOf(const Index& index, std::span<const VariableSpan> intervals)
{
    return alternativesOf(upperBoundOf(index, intervals));
}

std::vector<Index> lowerBoundsOf(const Index& index, std::span<const VariableSpan> intervals)
{
    std::vector<Index> bounds = upperBoundsOf(-index, intervals);
    for (Index& bound : bounds)
        bound = -bound;
    return bounds;
}

std::int64_t greatestOf(const Index& index, std::span<const VariableSpan> intervals)
{
    return upperBoundOf(index, intervals).constant();
}

std::int64_t leastOf(const Index& index, std::span<const VariableSpan> intervals)
{
    return -greatestOf(-index, intervals);
}

Index iterationNumberOf(const Loop& loop)
{
    const Index advance = Index::variable(loop.id) - loop.first();
    return floorDiv(loop.step > 0 ? advance : -advance, std::abs(loop.step));
}

std::vector<Index> iterationNumbersOf(std::span<const Loop* const> loops)
{
    std::vector<Index> numbers(loops.size());
    std::ranges::transform(loops, numbers.begin(),
                           [](auto* loop) { return iterationNumberOf(*loop); });
    return numbers;
}

} // namespace tilescope::inline schedule
