#include "core/parse/flow.h"

#include "core/ir/walk.h"
#include "core/parse/folding.h"

namespace tilescope::inline parse {

bool Knowledge::uses(LoopId loop) const
{
    return value && usesVariable(*value, loop);
}

bool Knowledge::isSameAs(const Knowledge& other) const
{
    return targets == other.targets && field == other.field &&
           value.has_value() == other.value.has_value() &&
           (!value || isSameExpr(*value, *other.value));
}

void Knowledge::widen(const Knowledge& other)
{
    const auto pointsToData = [](const Knowledge& each) {
        return each.targets.size() > each.targets.count(kNoVariable);
    };
    if (pointsToData(other))
        field = !pointsToData(*this) || field == other.field ? other.field : kMixedFields;
    targets.insert(other.targets.begin(), other.targets.end());
    value.reset();
}

const Knowledge& Flow::of(VariableId variable) const
{
    static const Knowledge nothing;
    const auto found = variables.find(variable);
    return found == variables.end() ? nothing : found->second;
}

Flow merged(Flow first, const Flow& second, const Expr* condition, const ExprContext& context)
{
    if (!first.isReachable)
        return second;
    if (!second.isReachable)
        return first;
    for (const auto& entry : second.variables)
        first.variables.try_emplace(entry.first);
    for (auto& [variable, known] : first.variables) {
        const Knowledge& other = second.of(variable);
        known.time = std::min(known.time, other.time);
        if (known.isSameAs(other))
            continue;
        std::optional<Expr> choice;
        if (condition != nullptr && known.isIndex() && other.isIndex() && known.targets.empty() &&
            isAffine(*condition))
            choice = selectExpr({*condition, *known.value, *other.value}, {}, context);
        known.widen(other);
        if (choice && choice->kind == Expr::Kind::Index)
            known.value = Expr{.type = other.value->type, .index = choice->index};
    }
    return first;
}

} // namespace tilescope::inline parse
