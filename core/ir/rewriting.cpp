#include "core/ir/rewriting.h"

#include <utility>

namespace tilescope::inline ir {

Expr comparison(Index left, Operator op, Index right)
{
    return conditionExpr(op, indexExpr(std::move(left)), indexExpr(std::move(right)));
}

Expr joinedBy(Operator op, std::vector<Expr> conditions)
{
    Expr whole = std::move(conditions.front());
    for (Expr& condition : std::span(conditions).subspan(1))
        whole = conditionExpr(op, std::move(whole), std::move(condition));
    return whole;
}

Index withValues(const Index& index, const std::map<LoopId, Index>& values)
{
    return index.substituted(
        [&](LoopId id) { return values.contains(id) ? values.at(id) : Index::variable(id); });
}

void substitute(Block& block, LoopId loop, const Index& value)
{
    rewriteIndices(block, [&](const Index& index) { return index.substituted(loop, value); });
}

void renumberLoops(Nest& nest, Block& block)
{
    std::map<LoopId, Index> variables;
    std::map<LoopId, LoopId> ids;
    forEach<Loop>(block, [&](Loop& loop) {
        const LoopId old = std::exchange(loop.id, nest.newLoopId());
        variables[old] = Index::variable(loop.id);
        ids[old] = loop.id;
    });
    forEach<Jump>(block, [&](Jump& jump) {
        if (jump.kind <= Jump::Kind::Recurse && ids.contains(jump.loop))
            jump.loop = ids[jump.loop];
    });
    rewriteIndices(block, [&](const Index& index) { return withValues(index, variables); });
}

void insertAfterDeclaration(Block& block, ArrayId array, const Node& added)
{
    for (auto node = block.begin(); node != block.end(); ++node) {
        for (Block* inner : blocksIn(*node))
            insertAfterDeclaration(*inner, array, added);
        if (node->as<Declare>() && node->as<Declare>()->array == array)
            node = block.insert(node + 1, added);
    }
}

std::vector<Block*> blocksIn(Node& node)
{
    if (auto* loop = node.as<Loop>())
        return {&loop->body};
    if (auto* branch = node.as<If>())
        return {&branch->then, &branch->otherwise};
    return {};
}

std::set<ArrayId> arraysWrittenIn(std::span<const Node> nodes)
{
    std::set<ArrayId> arrays;
    forEach<Statement>(nodes, [&](const Statement& statement) {
        for (const Access& access : accessesOf(statement))
            if (access.isWrite)
                arrays.insert(access.reference->array);
    });
    return arrays;
}

} // namespace tilescope::inline ir
