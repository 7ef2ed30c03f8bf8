#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline ir {

/// Calls `visit` on every node of type `Kind` (Loop, Statement, ...), in source order, parents
/// first. `Tree` is Block or const Block.
template <typename Kind, typename Tree, typename Visit>
void forEach(Tree& block, const Visit& visit)
{
    for (auto& node : block) {
        if (auto* match = node.template as<Kind>())
            visit(*match);
        if (auto* loop = node.template as<Loop>()) {
            forEach<Kind>(loop->body, visit);
        } else if (auto* branch = node.template as<If>()) {
            forEach<Kind>(branch->then, visit);
            forEach<Kind>(branch->otherwise, visit);
        }
    }
}

/// Calls `visit` on every part of every expression: in statements and in conditions.
template <typename Tree, typename Visit>
void forEachExpr(Tree& block, const Visit& visit)
{
    forEach<If>(block, [&](auto& branch) { forEachPart(branch.condition, visit); });
    forEach<Statement>(block, [&](auto& statement) {
        forEachPart(statement.target, visit);
        forEachPart(statement.value, visit);
        for (auto& target : statement.chainedTargets)
            forEachPart(target, visit);
    });
}

/// Replaces every bound, subscript, affine value and origin by what `rewrite` makes of it.
void rewriteIndices(Block& block, const std::function<Index(const Index&)>& rewrite);

/// Null if there is no such loop.
[[nodiscard]] const Loop* findLoop(const Block& block, LoopId id);
[[nodiscard]] Loop* findLoop(Block& block, LoopId id);

/// A statement and the loops around it, outermost first.
struct PlacedStatement {
    const Statement* statement = nullptr;
    std::vector<const Loop*> loops;
};

/// All statements of the block, in source order.
[[nodiscard]] std::vector<PlacedStatement> statementsOf(const Block& block);

/// Whether the loop's variable appears anywhere in the expression.
[[nodiscard]] bool usesVariable(const Expr& expr, LoopId loop);

/// A condition, and the outcome for which the code under it runs.
struct Guard {
    const Expr* condition = nullptr;
    bool holds = true; ///< False in an `else`, after the `:` of `?:`, and after `||`.

    bool operator==(const Guard&) const = default;
};

/// One read or write that a statement or a condition makes, of an array or a scalar.
struct Access {
    const Expr* reference = nullptr;
    bool isWrite = false;
    /// Those of each `?:`, `&&` and `||` that may skip it, outermost first.
    std::vector<Guard> conditions;

    [[nodiscard]] bool isConditional() const { return !conditions.empty(); }
};

/// The accesses in execution order. A reference in a subscript precedes the one that it indexes.
[[nodiscard]] std::vector<Access> accessesOf(const Statement& statement);
[[nodiscard]] std::vector<Access> accessesOf(const Expr& expr);

/// Whether some jump in the nodes can skip or repeat code, so that loop bounds and conditions do
/// not tell what runs.
[[nodiscard]] bool hasJumps(std::span<const Node> nodes);

/// Whether the nodes launch a kernel that the user wrote in CUDA.
[[nodiscard]] bool hasLaunch(std::span<const Node> nodes);

/// Whether loop variables alone decide every condition and every address, so that a model can
/// follow the accesses without computing values.
[[nodiscard]] bool isStatic(const Nest& nest);

/// Whether the loop is bound to a GPU's blocks, warps or threads.
[[nodiscard]] bool isBoundToGpu(const Loop& loop);

/// Whether some loop is bound to a GPU's blocks, warps or threads.
[[nodiscard]] bool isForGpu(const Nest& nest);

} // namespace tilescope::inline ir
