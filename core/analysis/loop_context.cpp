#include "core/analysis/loop_context.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace tilescope::inline analysis {
namespace {

constexpr std::int64_t kAnyValue = std::int64_t{1} << 31;

void collect(const Expr& condition, Inequalities& found)
{
    if (condition.op == Operator::And) {
        for (const Expr& side : condition.operands)
            collect(side, found);
        return;
    }
    const Operator op = condition.op;
    if (op < Operator::Less || op > Operator::GreaterEqual || !isAffine(condition)) {
        found.areComplete = false;
        return;
    }
    const Index excess = condition.operands[0].index - condition.operands[1].index;
    const bool isStrict = op == Operator::Less || op == Operator::Greater;
    found.atMostZero.push_back((op <= Operator::LessEqual ? excess : -excess) + (isStrict ? 1 : 0));
}

} // namespace

Inequalities inequalitiesOf(const Expr& condition)
{
    Inequalities found;
    collect(condition, found);
    return found;
}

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
    m_tests.emplace_back();
    addFacts(condition, holds);
}

void LoopContext::addFacts(const Expr& condition, bool holds)
{
    const Operator op = condition.op;
    if (op == Operator::Not || op == (holds ? Operator::And : Operator::Or)) {
        for (const Expr& part : condition.operands)
            addFacts(part, holds != (op == Operator::Not));
        return;
    }
    if (op >= Operator::And || !isAffine(condition))
        return;
    std::vector<Index>& facts = m_tests.back();
    if (op >= Operator::Less && op <= Operator::GreaterEqual) {
        const Index slack = inequalitiesOf(condition).atMostZero.front();
        facts.push_back(holds ? slack : 1 - slack);
        return;
    }
    const Index difference = op == Operator::None
                                 ? condition.index
                                 : condition.operands[0].index - condition.operands[1].index;
    if (holds == (op == Operator::Equal))
        facts.insert(facts.end(), {difference, -difference});
    else if (const Range range = rangeHere(difference); range.low == 0 || range.high == 0)
        facts.push_back(range.low == 0 ? 1 - difference : 1 + difference);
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
    for (const std::vector<Index>& facts : m_tests)
        for (const Index& slack : facts)
            best = std::min(best, highestInLoops(index - slack));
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
    if (!limits.areComplete)
        return false;
    std::optional<Index> end;
    for (const Index& limit : limits.atMostZero) {
        const std::int64_t coefficient = limit.coefficientOf(loop.id);
        const Index rest = limit - variable * coefficient;
        if (coefficient == 0 || (coefficient > 0) != rises || rest.uses(loop.id))
            return false;
        const Index bound = rises ? floorDiv(-rest, coefficient) + 1 : ceilDiv(rest, -coefficient);
        end = !end ? bound : rises ? minimum(*end, bound) : maximum(*end, bound);
    }
    loop.lower = rises ? start : *end;
    loop.upper = rises ? *end : start + 1;
    return true;
}

} // namespace tilescope::inline analysis
