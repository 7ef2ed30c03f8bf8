#pragma once

#include "core/ir/walk.h"

#include <map>
#include <set>

namespace tilescope::inline ir {

// Helpers for rewriting a nest, shared by the steps and the code generators.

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

/// A loop's body, or both sides of an `if`.
[[nodiscard]] std::vector<Block*> blocksIn(Node& node);

/// The arrays and scalars that the nodes write, at any depth.
[[nodiscard]] std::set<ArrayId> arraysWrittenIn(std::span<const Node> nodes);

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
