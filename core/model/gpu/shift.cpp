#include "core/model/gpu/shift.h"

#include <cstdlib>
#include <numeric>

namespace tilescope::inline model::inline gpu {
namespace {

using Term = Index::Term;

Shift repeated(const Shift& shift, std::int64_t times)
{
    return {saturatedProduct(shift.period, times), saturatedProduct(shift.amount, times)};
}

/// The shift of a term, without its coefficient.
std::optional<Shift> shiftOf(const Term& term, LoopId variable)
{
    if (term.kind == Term::Kind::Variable)
        return Shift{1, term.loop == variable ? 1 : 0};
    std::optional<Shift> shift = shiftOf(term.operands.front(), variable);
    if (!shift)
        return std::nullopt;
    if (term.kind == Term::Kind::FloorDiv || term.kind == Term::Kind::FloorMod) {
        const Shift whole = shift->aligned(term.divisor);
        return Shift{whole.period,
                     term.kind == Term::Kind::FloorDiv ? whole.amount / term.divisor : 0};
    }
    // A minimum or a maximum has a shift only if all its operands have the same one.
    for (const Index& operand : std::span(term.operands).subspan(1)) {
        const std::optional<Shift> other = shiftOf(operand, variable);
        if (!other)
            return std::nullopt;
        shift = shift->stretched(other->period);
        if (shift->amount != other->stretched(shift->period).amount)
            return std::nullopt;
    }
    return shift;
}

} // namespace

Shift Shift::aligned(std::int64_t divisor) const
{
    return repeated(*this, divisor / std::gcd(amount, divisor));
}

Shift Shift::stretched(std::int64_t other) const
{
    return repeated(*this, other / std::gcd(period, other));
}

std::optional<Shift> shiftOf(const Index& index, LoopId variable)
{
    Shift sum;
    for (const Term& term : index.terms()) {
        const std::optional<Shift> shift = shiftOf(term, variable);
        if (!shift)
            return std::nullopt;
        sum = sum.stretched(shift->period);
        sum.amount = saturatedSum(
            sum.amount, saturatedProduct(shift->stretched(sum.period).amount, term.coefficient));
        if (sum.period == kIndexLimit || std::abs(sum.amount) == kIndexLimit)
            return std::nullopt;
    }
    return sum;
}

} // namespace tilescope::inline model::inline gpu
