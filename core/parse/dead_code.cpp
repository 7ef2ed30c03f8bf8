#include "core/parse/dead_code.h"

#include "core/ir/rewriting.h"
#include "core/parse/folding.h"

#include <algorithm>
#include <ranges>

namespace tilescope::inline parse {
namespace {

/// Marks the nodes that are needed, from the last to the first, until no more become so.
class Liveness {
public:
    /// With `keepsAccesses`, every access to memory is needed, and so is every loop and every jump.
    Liveness(const Nest& nest, std::vector<bool> isLive, bool keepsAccesses)
        : m_nest(nest), m_isLive(std::move(isLive)), m_keepsAccesses(keepsAccesses)
    {
    }

    void prune(std::span<Block* const> blocks)
    {
        do {
            m_hasGrown = false;
            for (const Block* block : std::views::reverse(blocks))
                mark(*block);
        } while (m_hasGrown);
        for (Block* block : blocks)
            sweep(*block);
    }

private:
    [[nodiscard]] bool isObserved(const Expr& expr) const
    {
        return m_keepsAccesses && anyPart(expr, [&](const Expr& part) {
                   return isWarpCall(part) || (part.kind == Expr::Kind::Reference &&
                                               m_nest.arrays[part.array].space != Space::Register);
               });
    }

    void need(const Expr& expr)
    {
        forEachPart(expr, [&](const Expr& part) {
            if (part.kind == Expr::Kind::Reference)
                need(part.array);
        });
    }

    void need(ArrayId array)
    {
        m_hasGrown = m_hasGrown || !m_isLive[array];
        m_isLive[array] = true;
    }

    bool mark(const Block& block)
    {
        bool isNeeded = false;
        for (const Node& node : std::views::reverse(block)) {
            if (!mark(node))
                continue;
            m_hasGrown = m_needed.insert(&node).second || m_hasGrown;
            isNeeded = true;
        }
        return isNeeded;
    }

    bool mark(const Statement& statement)
    {
        const auto isLive = [&](const Expr& target) { return m_isLive[target.array]; };
        if (!isLive(statement.target) && std::ranges::none_of(statement.chainedTargets, isLive) &&
            !isObserved(statement.value))
            return false;
        need(statement.target);
        need(statement.value);
        for (const Expr& target : statement.chainedTargets)
            need(target);
        return true;
    }

    bool mark(const Loop& loop, const Node& node)
    {
        // A kernel runs as it is written, or not at all.
        if (loop.launch && !m_keepsAccesses) {
            if (std::ranges::none_of(arraysWrittenIn(loop.body),
                                     [&](ArrayId array) { return m_isLive[array]; }))
                return false;
            for (const ArrayId array : arraysUsedIn({&node, 1}))
                need(array);
            return true;
        }
        for (std::size_t at = 0; loop.launch && at < loop.launch->arguments.size(); ++at)
            need(loop.launch->arguments[at].value);
        for (std::size_t at = 0; loop.launch && at < loop.launch->symbols.size(); ++at)
            need(loop.launch->symbols[at]);
        if (!mark(loop.body) && !m_keepsAccesses)
            return false;
        m_hasGrown = m_neededLoops.insert(loop.id).second || m_hasGrown;
        return true;
    }

    bool mark(const Node& node)
    {
        if (const auto* statement = node.as<Statement>())
            return mark(*statement);
        if (const auto* loop = node.as<Loop>())
            return mark(*loop, node);
        if (const auto* branch = node.as<If>()) {
            const bool needsOtherwise = mark(branch->otherwise);
            if (!mark(branch->then) && !needsOtherwise && !isObserved(branch->condition))
                return false;
            need(branch->condition);
            return true;
        }
        if (const auto* jump = node.as<Jump>())
            return m_keepsAccesses ||
                   (jump->kind != Jump::Kind::Abort && m_neededLoops.contains(jump->loop));
        return node.as<Barrier>() != nullptr;
    }

    void sweep(Block& block)
    {
        Block kept;
        for (Node& node : block) {
            const auto* declare = node.as<Declare>();
            if (declare != nullptr ? !m_isLive[declare->array] : !m_needed.contains(&node))
                continue;
            if (m_keepsAccesses || !node.as<Loop>() || !node.as<Loop>()->launch)
                for (Block* inner : blocksIn(node))
                    sweep(*inner);
            kept.push_back(std::move(node));
        }
        block = std::move(kept);
    }

    const Nest& m_nest;
    std::vector<bool> m_isLive;
    bool m_keepsAccesses;
    bool m_hasGrown = false;
    std::set<const Node*> m_needed;
    std::set<LoopId> m_neededLoops;
};

} // namespace

void removeDeadStores(const Nest& nest, std::span<Block* const> blocks,
                      const std::set<ArrayId>& droppable)
{
    std::vector<bool> isLive(nest.arrays.size(), true);
    for (const ArrayId array : droppable)
        isLive[array] = false;
    Liveness(nest, std::move(isLive), true).prune(blocks);
}

void keepOnlyWhatMakes(const Nest& nest, Block& block, const std::set<ArrayId>& wanted)
{
    std::vector<bool> isLive(nest.arrays.size());
    for (const ArrayId array : wanted)
        isLive[array] = true;
    Liveness(nest, std::move(isLive), false).prune({{&block}});
}

std::set<ArrayId> arraysUsedIn(std::span<const Node> nodes)
{
    std::set<ArrayId> arrays;
    const auto note = [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            arrays.insert(expr.array);
    };
    forEachExpr(nodes, note);
    forEach<Loop>(nodes, [&](const Loop& loop) {
        if (!loop.launch)
            return;
        arrays.insert(loop.launch->symbols.begin(), loop.launch->symbols.end());
        for (const Launch::Argument& argument : loop.launch->arguments) {
            forEachPart(argument.value, note);
            if (argument.array)
                arrays.insert(*argument.array);
        }
    });
    return arrays;
}

} // namespace tilescope::inline parse
