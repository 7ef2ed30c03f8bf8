#include "core/model/cpu/linear_segment.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope::inline model::inline cpu {
namespace {

using TermKind = Index::Term::Kind;

LinearSegment quotientSegment(const LinearSegment& operand, std::int64_t divisor)
{
    const std::int64_t value = floorDiv(operand.value, divisor);
    if (operand.slope % divisor == 0)
        return {value, operand.slope / divisor, operand.length};
    const std::int64_t remainder = operand.value - value * divisor;
    const std::int64_t room = operand.slope > 0 ? divisor - 1 - remainder : remainder;
    return {value, 0, std::min(operand.length, room / std::abs(operand.slope) + 1)};
}

LinearSegment nonLinearSegment(const Index::Term& term, std::span<const std::int64_t> variables,
                               LoopId along)
{
    LinearSegment segment = linearSegmentOf(term.operands.front(), variables, along);
    if (term.kind == TermKind::FloorDiv)
        return quotientSegment(segment, term.divisor);
    if (term.kind == TermKind::FloorMod) {
        const LinearSegment quotient = quotientSegment(segment, term.divisor);
        return {segment.value - quotient.value * term.divisor,
                segment.slope - quotient.slope * term.divisor, quotient.length};
    }
    for (const Index& operand : std::span(term.operands).subspan(1)) {
        const LinearSegment other = linearSegmentOf(operand, variables, along);
        const LinearSegment gap{other.value - segment.value, other.slope - segment.slope,
                                std::min(other.length, segment.length)};
        if ((gap.value < 0) == (term.kind == TermKind::Min))
            segment = other;
        segment.length = gap.lengthOfSign();
    }
    return segment;
}

} // namespace

std::int64_t LinearSegment::lengthOfSign() const
{
    if (slope == 0 || (value != 0 && (value > 0) == (slope > 0)))
        return length;
    return value == 0 ? 1 : std::min(length, ceilDiv(std::abs(value), std::abs(slope)));
}

LinearSegment linearSegmentOf(const Index& index, std::span<const std::int64_t> variables,
                              LoopId along)
{
    LinearSegment sum{index.constant()};
    for (const Index::Term& term : index.terms()) {
        const LinearSegment segment =
            term.kind == TermKind::Variable
                ? LinearSegment{variables[term.loop], term.loop == along ? 1 : 0}
                : nonLinearSegment(term, variables, along);
        sum.value += term.coefficient * segment.value;
        sum.slope += term.coefficient * segment.slope;
        sum.length = std::min(sum.length, segment.length);
    }
    return sum;
}

} // namespace tilescope::inline model::inline cpu
