#include "core/model/gpu/condition.h"

#include "core/analysis/inequalities.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {

bool Condition::holdsAt(std::span<const std::int64_t> variables) const
{
    if (kind == Kind::NotNegative)
        return index.evaluate(variables) >= 0;
    const auto holds = [&](const Condition& part) { return part.holdsAt(variables); };
    return kind == Kind::All ? std::ranges::all_of(parts, holds)
                             : std::ranges::any_of(parts, holds);
}

Condition::Verdict Condition::verdictOver(const Box& box) const
{
    if (kind == Kind::NotNegative) {
        const Range range = rangeOf(index, box);
        if (range.high < 0)
            return Verdict::Never;
        return range.low >= 0 ? Verdict::Always : Verdict::Sometimes;
    }
    Verdict verdict = kind == Kind::All ? Verdict::Always : Verdict::Never;
    for (const Condition& part : parts) {
        const Verdict other = part.verdictOver(box);
        verdict = kind == Kind::All ? std::min(verdict, other) : std::max(verdict, other);
    }
    return verdict;
}

void Condition::addOpenIndices(const Box& box, std::vector<const Index*>& open) const
{
    if (verdictOver(box) != Verdict::Sometimes)
        return;
    if (kind == Kind::NotNegative)
        open.push_back(&index);
    for (const Condition& part : parts)
        part.addOpenIndices(box, open);
}

bool Condition::uses(LoopId variable) const
{
    return index.uses(variable) ||
           std::ranges::any_of(parts, [&](const Condition& part) { return part.uses(variable); });
}

Condition notNegative(const Index& index)
{
    using Term = Index::Term;
    // min(a, b) >= 0 is two comparisons, each of which ranges can decide by itself.
    for (const Term& term : index.terms()) {
        if (term.kind != Term::Kind::Min && term.kind != Term::Kind::Max)
            continue;
        const bool needsAll = (term.kind == Term::Kind::Min) == (term.coefficient > 0);
        Condition cases{.kind = needsAll ? Condition::Kind::All : Condition::Kind::Any};
        const Index rest = index - Index::rebuilt(term, term.operands);
        for (const Index& operand : term.operands)
            cases.parts.push_back(notNegative(rest + operand * term.coefficient));
        return cases;
    }
    return {.kind = Condition::Kind::NotNegative, .index = index};
}

Condition isZero(const Index& index)
{
    return both(notNegative(index), notNegative(-index));
}

Condition both(Condition a, Condition b)
{
    if (a.kind != Condition::Kind::All)
        return {.parts = {std::move(a), std::move(b)}};
    a.parts.push_back(std::move(b));
    return a;
}

Condition negated(const Condition& condition)
{
    using Kind = Condition::Kind;
    if (condition.kind == Kind::NotNegative)
        return {.kind = Kind::NotNegative, .index = -condition.index - 1};
    Condition opposite{.kind = condition.kind == Kind::All ? Kind::Any : Kind::All};
    for (const Condition& part : condition.parts)
        opposite.parts.push_back(negated(part));
    return opposite;
}

Condition conditionOf(const Expr& expr, const std::function<Index(const Index&)>& rewrite)
{
    const auto part = [&](int number) { return conditionOf(expr.operands[number], rewrite); };
    if (expr.op == Operator::Not)
        return negated(part(0));
    if (expr.op == Operator::And)
        return both(part(0), part(1));
    if (expr.op == Operator::Or)
        return {.kind = Condition::Kind::Any, .parts = {part(0), part(1)}};

    const Inequalities found = inequalitiesOf(expr);
    if (!found.notZero.empty())
        return negated(isZero(rewrite(found.notZero.front())));
    const Index first = rewrite(found.atLeastZero.front());
    return expr.op == Operator::Equal ? isZero(first) : notNegative(first);
}

} // namespace tilescope::inline model::inline gpu
