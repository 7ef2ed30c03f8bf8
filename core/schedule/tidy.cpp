#include "core/schedule/tidy.h"

#include "core/analysis/inequalities.h"
#include "core/ir/ranges.h"
#include "core/ir/walk.h"
#include "core/schedule/dependence/conditions.h"

#include <algorithm>

namespace tilescope::inline schedule {
namespace {

/// The operands of the minimum `index`, without those that are never smaller than another.
std::vector<Index> nonRedundantOperands(const Index& index, const Constraints& facts)
{
    std::vector<Index> operands = minimumOperandsOf(index);
    for (std::size_t at = operands.size(); at-- > 0;) {
        const bool neverWins = std::ranges::any_of(operands, [&](const Index& other) {
            return &other != &operands[at] && implies(facts, operands[at] - other);
        });
        if (neverWins)
            operands.erase(operands.begin() + static_cast<std::ptrdiff_t>(at));
    }
    return operands;
}

void tidyBounds(Loop& loop, const Constraints& facts)
{
    if (!loop.upper.isLinear()) {
        const std::vector<Index> uppers = nonRedundantOperands(loop.upper, facts);
        loop.upper = uppers.front();
        for (const Index& upper : uppers)
            loop.upper = minimum(loop.upper, upper);
    }
    if (!loop.lower.isLinear()) {
        const std::vector<Index> negatedLowers = nonRedundantOperands(-loop.lower, facts);
        loop.lower = -negatedLowers.front();
        for (const Index& negated : negatedLowers)
            loop.lower = maximum(loop.lower, -negated);
    }
}

void addUnprovedParts(const Expr& condition, const Constraints& facts, std::vector<Expr>& parts)
{
    if (condition.op == Operator::And) {
        for (const Expr& operand : condition.operands)
            addUnprovedParts(operand, facts, parts);
        return;
    }
    Constraints claims;
    const bool alwaysHolds =
        addCondition(claims, condition, true) &&
        std::ranges::all_of(claims, [&](const Index& claim) { return implies(facts, claim); });
    if (!alwaysHolds)
        parts.push_back(condition);
}

void tidyBlock(Block& block, Constraints& facts)
{
    const std::size_t outerFacts = facts.size();
    Block result;
    result.reserve(block.size());
    for (Node& node : block) {
        auto* branch = node.as<If>();
        if (auto* loop = node.as<Loop>()) {
            tidyBounds(*loop, facts);
            addBounds(facts, *loop);
            tidyBlock(loop->body, facts);
        } else if (branch) {
            addCondition(facts, branch->condition, true);
            tidyBlock(branch->then, facts);
            facts.resize(outerFacts);
            addCondition(facts, branch->condition, false);
            tidyBlock(branch->otherwise, facts);
        }
        facts.resize(outerFacts);
        if (branch && isGuard(*branch)) {
            std::vector<Expr> parts;
            addUnprovedParts(branch->condition, facts, parts);
            for (Node& kept : guarded(std::move(branch->then), std::move(parts)))
                result.push_back(std::move(kept));
        } else {
            result.push_back(std::move(node));
        }
    }
    block = std::move(result);
}

} // namespace

void tidy(Nest& nest)
{
    const std::vector<Range> ranges = loopRanges(nest);
    rewriteIndices(nest.body, [&](const Index& index) { return simplified(index, ranges); });
    Constraints facts;
    tidyBlock(nest.body, facts);
}

} // namespace tilescope::inline schedule
