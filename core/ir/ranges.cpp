#include "core/ir/ranges.h"

#include "core/ir/walk.h"

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace tilescope::inline ir {
namespace {

using Term = Index::Term;
using TermKind = Term::Kind;

Range atomRange(const Term& term, std::span<const Range> variables)
{
    if (term.kind == TermKind::Variable)
        return variables[term.loop];
    Range range = rangeOf(term.operands.front(), variables);
    const Range quotient{floorDiv(range.low, term.divisor), floorDiv(range.high, term.divisor)};
    if (term.kind == TermKind::FloorDiv)
        return quotient;
    if (term.kind == TermKind::FloorMod) {
        if (quotient.size() != 1)
            return {0, term.divisor - 1};
        return {floorMod(range.low, term.divisor), floorMod(range.high, term.divisor)};
    }
    for (const Index& operand : std::span(term.operands).subspan(1)) {
        const Range other = rangeOf(operand, variables);
        if (term.kind == TermKind::Min)
            range = {std::min(range.low, other.low), std::min(range.high, other.high)};
        else
            range = {std::max(range.low, other.low), std::max(range.high, other.high)};
    }
    return range;
}

/// The greatest value. A minimum is below each of its operands, so putting one in its place lets
/// variables cancel: `min(i + 4, 100) - i` is at most 4, which intervals alone would miss.
std::int64_t greatestValue(const Index& index, std::span<const Range> variables)
{
    std::int64_t greatest = rangeOf(index, variables).high;
    for (const Term& term : index.terms()) {
        if (term.kind != (term.coefficient > 0 ? TermKind::Min : TermKind::Max))
            continue;
        const Index rest = index - Index::rebuilt(term, term.operands);
        for (const Index& operand : term.operands)
            greatest =
                std::min(greatest, greatestValue(rest + operand * term.coefficient, variables));
        break;
    }
    return greatest;
}

Index simplifiedTerm(const Term& term, std::span<const Range> variables)
{
    std::vector<Index> operands = term.operands;
    for (Index& operand : operands)
        operand = simplified(operand, variables);

    if (term.kind == TermKind::FloorDiv || term.kind == TermKind::FloorMod) {
        const Range range = rangeOf(operands.front(), variables);
        const std::int64_t quotient = floorDiv(range.low, term.divisor);
        if (quotient == floorDiv(range.high, term.divisor)) {
            const Index remainder = operands.front() - quotient * term.divisor;
            return (term.kind == TermKind::FloorDiv ? Index(quotient) : remainder) *
                   term.coefficient;
        }
    }
    const std::int64_t sign = term.kind == TermKind::Min ? 1 : -1;
    for (std::size_t at = operands.size(); at-- > 0;) {
        const bool neverWins = std::ranges::any_of(operands, [&](const Index& other) {
            return &other != &operands[at] &&
                   rangeOf((operands[at] - other) * sign, variables).low >= 0;
        });
        if (neverWins)
            operands.erase(operands.begin() + static_cast<std::ptrdiff_t>(at));
    }
    return Index::rebuilt(term, operands);
}

} // namespace

Range rangeOf(const Index& index, std::span<const Range> variables)
{
    Range sum{index.constant(), index.constant()};
    for (const Term& term : index.terms()) {
        Range atom = atomRange(term, variables);
        if (term.coefficient < 0)
            std::swap(atom.low, atom.high);
        sum.low = saturatedSum(sum.low, saturatedProduct(atom.low, term.coefficient));
        sum.high = saturatedSum(sum.high, saturatedProduct(atom.high, term.coefficient));
    }
    return sum;
}

std::int64_t magnitudeOf(const Index& index, std::span<const Range> variables)
{
    std::int64_t sum = std::abs(index.constant());
    std::int64_t inside = 0;
    for (const Term& term : index.terms()) {
        const Range atom = atomRange(term, variables);
        const auto size = std::max<std::int64_t>({1, std::abs(atom.low), std::abs(atom.high)});
        sum = saturatedSum(sum, saturatedProduct(size, std::abs(term.coefficient)));
        for (const Index& operand : term.operands)
            inside = std::max({inside, term.divisor, magnitudeOf(operand, variables)});
    }
    return std::max(sum, inside);
}

ScalarType variableTypeOf(const Nest& nest)
{
    const std::vector<Range> ranges = loopRanges(nest);
    std::int64_t largest = 0;
    forEachExpr(nest.body, [&](const Expr& expr) {
        if (!expr.index.isConstant())
            largest = std::max(largest, magnitudeOf(expr.index, ranges));
    });
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        // The variable goes one step past its bound, and a GPU's spare threads up to twice as far.
        for (const Index* bound : {&loop.lower, &loop.upper})
            largest = std::max(largest,
                               saturatedSum(2 * magnitudeOf(*bound, ranges), std::abs(loop.step)));
    });
    return largest > INT_MAX ? ScalarType::I64 : ScalarType::I32;
}

Range loopRange(const Loop& loop, std::span<const Range> variables)
{
    Range range{rangeOf(loop.lower, variables).low, rangeOf(loop.upper, variables).high - 1};
    if (loop.first().isConstant() && range.size() > 0) {
        // A stride may stop short of the far bound.
        const std::int64_t slack = (range.high - range.low) % std::abs(loop.step);
        if (loop.step > 0)
            range.high -= slack;
        else
            range.low += slack;
    }
    return range;
}

std::vector<Range> loopRanges(const Nest& nest)
{
    std::vector<Range> ranges(nest.loopCount);
    forEach<Loop>(nest.body, [&](const Loop& loop) { ranges[loop.id] = loopRange(loop, ranges); });
    return ranges;
}

std::int64_t mostTrips(const Loop& loop, std::span<const Range> variables)
{
    const std::int64_t width = greatestValue(loop.upper - loop.lower, variables);
    return width <= 0 ? 0 : ceilDiv(width, std::abs(loop.step));
}

Index simplified(const Index& index, std::span<const Range> variables)
{
    if (index.isLinear())
        return index;
    Index result = index.constant();
    for (const Term& term : index.terms())
        result = result + simplifiedTerm(term, variables);
    return result;
}

} // namespace tilescope::inline ir
