#pragma once

#include "core/ir/walk.h"

#include <algorithm>
#include <map>
#include <set>

namespace tilescope::inline ir {

// Helpers for searching and rewriting a nest, shared by the steps and the code generators.

/// `left op right`.
[[nodiscard]] Expr comparison(Index left, Operator op, Index right);

/// Joins conditions with And or Or. There is at least one.
[[nodiscard]] Expr joinedBy(Operator op, std::vector<Expr> conditions);

/// The index with each variable in `values` replaced by its value, all at once.
[[nodiscard]] Index withValues(const Index& index, const std::map<LoopId, Index>& values);

/// Replaces the loop's variable by `value` throughout the block.
void substitute(Block& block, LoopId loop, const Index& value);

/// Gives the loops in a copied block ids of their own.
void renumberLoops(Nest& nest, Block& block);

/// Inserts the node after each declaration of the array, at any depth.
void insertAfterDeclaration(Block& block, ArrayId array, const Node& added);

/// A loop's body, or both sides of an `if`.
[[nodiscard]] std::vector<Block*> blocksIn(Node& node);

/// The arrays and scalars that the nodes write, at any depth.
[[nodiscard]] std::set<ArrayId> arraysWrittenIn(std::span<const Node> nodes);

/// Whether some node of type `Kind`, at any depth, passes the test.
template <typename Kind, typename Test>
[[nodiscard]] bool anyNode(std::span<const Node> nodes, const Test& test)
{
    bool found = false;
    forEach<Kind>(nodes, [&](const Kind& each) { found = found || test(each); });
    return found;
}

/// Whether the expression, or some part of it, passes the test.
template <typename Tree, typename Test>
[[nodiscard]] bool anyPart(const Tree& expr, const Test& test)
{
    return test(expr) || std::ranges::any_of(expr.operands, [&](const Tree& operand) {
               return anyPart(operand, test);
           });
}

/// Calls `visit` on every reference to the array. `Tree` is Block or const Block.
template <typename Tree, typename Visit>
void forEachReferenceTo(ArrayId array, Tree& block, const Visit& visit)
{
    forEachExpr(block, [&](auto& expr) {
        if (expr.kind == Expr::Kind::Reference && expr.array == array)
            visit(expr);
    });
}

} // namespace tilescope::inline ir
