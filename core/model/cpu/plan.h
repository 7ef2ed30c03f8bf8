#pragma once

#include "core/ir/addresses.h"
#include "core/ir/ranges.h"

#include <algorithm>
#include <memory>
#include <set>

namespace tilescope::inline model::inline cpu {

/// An access to memory from the `SiteTable`, with its address in the plan's variables.
struct PlanSite {
    Index address;
    ArrayId array = 0;
    int slot = 0; ///< Where its counts are kept; see Plan::slotOwners.
    bool isWrite = false;
    bool isPerCore = false; ///< The array is declared inside a parallel loop.
    int source = 0;         ///< The number of its `Site`.
};

/// `Index::evaluate` with the linear case inlined, since the walker calls it for every row.
[[nodiscard]] inline std::int64_t valueAt(const Index& index,
                                          std::span<const std::int64_t> variables)
{
    std::int64_t sum = index.constant();
    for (const Index::Term& term : index.terms()) {
        if (term.kind != Index::Term::Kind::Variable)
            return index.evaluate(variables);
        sum += term.coefficient * variables[term.loop];
    }
    return sum;
}

struct PlanNode {
    enum class Kind { Loop, Guard, Statement };

    Kind kind = Kind::Loop;
    std::vector<PlanNode> body;
    /// The node contains the sites `firstSite <= s < endSite`.
    int firstSite = 0;
    int endSite = 0;

    /// A loop covers `lower <= v < upper`, upwards in steps of 1. The root and the guards count as
    /// loops of one iteration, over a variable that nothing uses.
    LoopId variable = 0;
    Index lower = 0;
    Index upper = 1;
    const Loop* loop = nullptr;
    bool controlsBody = false; ///< Bounds or conditions inside it use its variable.
    bool isTriangular = false; ///< One of those is linear in its variable, as in a triangle.
    bool isParallel = false;   ///< Its iterations are divided among several cores.
    bool isFlat = false;       ///< Inner loops are short enough to unroll into a list of accesses.
    bool hasUniformRows = false; ///< Its body is one flat loop that varies only by an offset.

    /// A guard's body runs when the condition's truth equals `runsIf`.
    Expr condition;
    bool runsIf = true;
    std::vector<Index> tests; ///< The condition changes only where one of these changes sign.

    /// The node's statement, or null for the reads of a data-dependent condition. Where guards cut
    /// a statement into several nodes, only the last node has it.
    const Statement* statement = nullptr;

    /// The execution counts: how often the node is reached, and how often its body runs. Both are 0
    /// until `computeExecutionCounts`.
    double runs = 0;
    double bodyRuns = 0;

    [[nodiscard]] bool contains(int site) const { return firstSite <= site && site < endSite; }
    /// The child that contains the site. The node must contain it, and must not be a statement.
    [[nodiscard]] const PlanNode& childWith(int site) const
    {
        return *std::ranges::find_if(body,
                                     [&](const PlanNode& child) { return child.contains(site); });
    }
    /// Whether the body runs, given the outer loops' values. Always true unless it is a guard.
    [[nodiscard]] bool admits(std::span<const std::int64_t> variables) const
    {
        return kind != Kind::Guard || (evaluateAffine(condition, variables) != 0) == runsIf;
    }

    /// The range of the node's variable, given the outer loops' values. Empty if a guard fails.
    [[nodiscard]] Range iterations(std::span<const std::int64_t> variables) const
    {
        if (!admits(variables))
            return {0, -1};
        return {lower.evaluate(variables), upper.evaluate(variables) - 1};
    }
};

/// Calls `visit` on the node and on all nodes inside it. `Tree` is PlanNode or const PlanNode.
template <typename Tree, typename Visit>
void forEachNode(Tree& node, const Visit& visit)
{
    visit(node);
    for (Tree& child : node.body)
        forEachNode(child, visit);
}

/// Which accesses a plan keeps, of those under a data-dependent condition.
enum class DataBranches {
    Both,
    Neither,
    /// The first side of an `if`. Each statement stays one node, with all the reads in its text.
    First,
};

/// A nest reduced to what caches see: loops, guards and addresses. The nest must outlive it.
///
/// A data-dependent subscript is replaced by 0. For accesses under a data-dependent condition, a
/// `DataBranches` says which are kept.
struct Plan {
    /// A reference, and the array or buffer that it reaches.
    struct Slot {
        ReferenceId reference = 0;
        std::optional<ArrayId> array; ///< Missing if the reference reaches no memory.
    };

    PlanNode root;
    std::vector<PlanSite> sites; ///< In the order of the text.
    /// Counts are kept by slot. Slot n belongs to reference n; a reference whose copies access
    /// several arrays has extra slots at the end.
    std::vector<Slot> slotOwners;
    std::vector<Range> arrayBytes; ///< By ArrayId.
    std::vector<Index> loopValues; ///< By LoopId: the nest's variables in terms of the plan's.
    int variableCount = 0;
    int referenceCount = 0;
    /// The end of the last array, rounded up to a page. It is also the distance between the cores'
    /// private copies of an array.
    std::int64_t endAddress = 0;
    /// The arrays with a data-dependent address, or with bounds that only a run can check.
    std::set<ArrayId> guessedArrays;
    bool guessesBranches = false;
    std::shared_ptr<const Nest> rewritten; ///< What the nodes point into, if not the nest itself.

    [[nodiscard]] bool isExact() const { return guessedArrays.empty() && !guessesBranches; }
    [[nodiscard]] bool usesManyCores() const;
    [[nodiscard]] int slotOf(const Expr& reference) const;
    [[nodiscard]] std::span<const PlanSite> sitesIn(const PlanNode& node) const
    {
        return std::span(sites).first(node.endSite).subspan(node.firstSite);
    }
    [[nodiscard]] bool isWrittenIn(const PlanNode& node, ArrayId array) const;
    /// These sum counts that were kept by slot.
    [[nodiscard]] std::vector<std::int64_t> byArray(std::span<const std::int64_t> bySlot) const;
    [[nodiscard]] std::vector<std::int64_t> byReference(std::span<const std::int64_t> bySlot) const;
};

/// A plan that is not exact has no parallel loops: such a nest is simulated on one core.
[[nodiscard]] Plan planOf(const Nest& nest, int cores, DataBranches branches = DataBranches::Both);

/// Whether the node's own bounds or condition use the variable.
[[nodiscard]] bool isControlledBy(const PlanNode& node, LoopId variable);
[[nodiscard]] bool hasParallelLoop(const PlanNode& node);
[[nodiscard]] bool readsMemory(const Nest& nest, const Expr& expr);

} // namespace tilescope::inline model::inline cpu
