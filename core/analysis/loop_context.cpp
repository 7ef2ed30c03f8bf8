#include "core/analysis/loop_context.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace tilescope::inline analysis {
namespace {

constexpr std::int64_t kAnyValue = std::int64_t{1} << 31;

} // namespace

void LoopContext::addVariable()
{
    m_ranges.push_back({-kAnyValue, kAnyValue});
}

void LoopContext::enterLoop(const Loop& loop)
{
    m_ranges[loop.id] = loopRange(loop, m_ranges);
    m_loops.push_back(&loop);
}

void LoopContext::enterTest(const Expr& condition, bool holds)
{
    const Inequalities found = inequalitiesOf(condition, holds);
    m_tests.push_back(found.atLeastZero);
    for (const Index& index : found.notZero)
        if (const Range range = rangeHere(index); range.low == 0 || range.high == 0)
            m_tests.back().push_back((range.low == 0 ? index : -index) - 1);
}

std::int64_t LoopContext::highestInLoops(Index index) const
{
    std::int64_t best = rangeOf(index, m_ranges).high;
    for (const Loop* loop : std::views::reverse(m_loops)) {
        if (index.isConstant() || !index.isLinear())
            break;
        const bool rises = index.coefficientOf(loop->id) > 0;
        try {
            index = index.substituted(loop->id, rises ? loop->upper - 1 : loop->lower);
        } catch (const IndexOverflow&) {
            break;
        }
        best = std::min(best, rangeOf(index, m_ranges).high);
    }
    return best;
}

std::int64_t LoopContext::highest(const Index& index) const
{
    std::int64_t best = highestInLoops(index);
    for (const Constraints& facts : m_tests)
        for (const Index& slack : facts)
            best = std::min(best, highestInLoops(index + slack));
    return best;
}

Range LoopContext::rangeHere(const Index& index) const
{
    return {-highest(-index), highest(index)};
}

bool setBounds(Loop& loop, const Index& start, const Expr& test)
{
    const bool rises = loop.step > 0;
    const Index variable = Index::variable(loop.id);
    Expr ordered = test;
    if (test.op == Operator::NotEqual && std::abs(loop.step) == 1)
        ordered.op =
            test.operands[0].index.uses(loop.id) == rises ? Operator::Less : Operator::Greater;
    const Inequalities limits = inequalitiesOf(ordered);
    if (!limits.areExact())
        return false;
    std::optional<Index> end;
    for (const Index& limit : limits.atLeastZero) {
        const std::int64_t coefficient = limit.coefficientOf(loop.id);
        const Index rest = limit - variable * coefficient;
        if (coefficient == 0 || (coefficient < 0) != rises || rest.uses(loop.id))
            return false;
        const Index bound = rises ? floorDiv(rest, -coefficient) + 1 : ceilDiv(-rest, coefficient);
        end = !end ? bound : rises ? minimum(*end, bound) : maximum(*end, bound);
    }
    loop.lower = rises ? start : *end;
    loop.upper = rises ? *end : start + 1;
    return true;
}

} // namespace tilescope::inline analysis
