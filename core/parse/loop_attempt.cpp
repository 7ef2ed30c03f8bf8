#include "core/parse/loop_attempt.h"

namespace tilescope::inline parse {
namespace {

/// The bounds of nested loops can make a final value grow without end.
constexpr int kMostTermsAfterLoop = 64;

bool isConstantIndex(const Knowledge& known)
{
    return known.isIndex() && known.value->index.isConstant();
}

} // namespace

Knowledge NestBuilder::LoopAttempt::at(VariableId variable, const Index& distance, bool isOdd) const
{
    const auto& special = unknown.contains(variable) || !isOdd ? unknown : inOddIterations;
    Knowledge known = special.contains(variable) ? special.at(variable) : entry.of(variable);
    known.time = entry.of(variable).time;
    if (const auto step = steps.find(variable); step != steps.end()) {
        const Index turns = floorDiv(distance * (loop.step > 0 ? 1 : -1), std::abs(loop.step));
        known.value->index = known.value->index + (step->second % loop.step == 0
                                                       ? distance * (step->second / loop.step)
                                                       : turns * step->second);
    }
    return known;
}

Flow NestBuilder::LoopAttempt::flowAt(const Index& distance, bool isOdd) const
{
    Flow flow = entry;
    const auto assume = [&](const auto& assumptions) {
        for (const auto& assumption : assumptions)
            flow.variables[assumption.first] = at(assumption.first, distance, isOdd);
    };
    assume(steps);
    assume(inOddIterations);
    assume(unknown);
    return flow;
}

void NestBuilder::LoopAttempt::revise(VariableId variable, const Knowledge& end)
{
    const Knowledge& before = entry.of(variable);
    const bool isFirst = firstEnds.try_emplace(variable, end).second;
    const Knowledge& firstEnd = firstEnds.at(variable);
    const bool mayGuess =
        counter && !unknown.contains(variable) && before.isIndex() && firstEnd.isIndex();
    if (mayGuess && isFirst && before.targets.empty()) {
        if (const Index growth = end.value->index - before.value->index; growth.isConstant()) {
            steps[variable] = growth.constant();
            return;
        }
    }
    steps.erase(variable);
    if (mayGuess && isConstantIndex(before) && isConstantIndex(firstEnd) &&
        inOddIterations.try_emplace(variable, firstEnd).second)
        return;
    inOddIterations.erase(variable);
    unknown.try_emplace(variable, before).first->second.widen(end);
}

NestBuilder::LoopAttempt::Outcome NestBuilder::LoopAttempt::check(const UseLog& log,
                                                                  std::span<const Flow> ends)
{
    Outcome outcome = Outcome::Holds;
    for (const VariableId variable : log.read) {
        for (std::size_t parity = 0; parity < ends.size() && log.written.contains(variable);
             ++parity) {
            const Knowledge expected =
                at(variable, distance() + loop.step, ends.size() == 2 && parity == 0);
            Knowledge found = ends[parity].of(variable);
            if (!expected.value)
                found.widen(expected);
            if (!ends[parity].isReachable || found.isSameAs(expected))
                continue;
            if (variable == counter)
                return Outcome::Fails;
            revise(variable, ends[parity].of(variable));
            outcome = Outcome::Revised;
            break;
        }
    }
    return outcome;
}

Flow NestBuilder::LoopAttempt::after(const UseLog& log, const Flow& end,
                                     const LoopContext& loops) const
{
    Flow flow = entry;
    flow.isReachable = counter.has_value();
    if (!counter || !end.isReachable)
        return flow;
    const Index width = loop.upper - loop.lower;
    const std::int64_t leastWidth = loops.rangeHere(width).low;
    const Index trips = ceilDiv(leastWidth >= 0 ? width : maximum(width, 0), std::abs(loop.step));
    for (const VariableId variable : log.written) {
        Knowledge& known = flow.variables[variable];
        const Knowledge& last = end.of(variable);
        if (steps.contains(variable) ||
            (inOddIterations.contains(variable) && trips.isConstant())) {
            known = at(variable, trips * loop.step, trips.constant() % 2 != 0);
        } else if (leastWidth > 0 && last.time > log.start && !inOddIterations.contains(variable)) {
            known = last;
            if (known.value)
                forEachPart(*known.value, [&](Expr& part) {
                    part.index = part.index.substituted(loop.id, start + (trips - 1) * loop.step);
                });
        } else if (!last.isSameAs(known) || inOddIterations.contains(variable)) {
            known.widen(last);
        }
        if (known.value && termsIn(known.value->index) > kMostTermsAfterLoop)
            known.value.reset();
    }
    return flow;
}

} // namespace tilescope::inline parse
