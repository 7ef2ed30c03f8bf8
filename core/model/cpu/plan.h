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
};

/// As `Index::evaluate`, with the usual case inlined into the walks that call it for every row.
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
    /// The sites in it are `firstSite <= s < endSite`.
    int firstSite = 0;
    int endSite = 0;

    /// A loop covers `lower <= v < upper`, upwards in steps of 1. The root and the guards count as
    /// loops of one iteration, over a variable that nothing uses.
    LoopId variable = 0;
    Index lower = 0;
    Index upper = 1;
    const Loop* loop = nullptr;
    bool steersBody = false; ///< Bounds or conditions inside it use its variable.
    bool isSloped = false;   ///< One of those moves in step with it, as in a triangle.
    bool isShared = false;   ///< Its iterations are dealt to several cores.
    bool isFlat = false;  ///< Has only very short loops inside, so its body is a list of accesses.
    bool isStack = false; ///< Its body is one flat loop, the same each time but for an offset.

    /// A guard's body runs when the condition's truth equals `runsIf`.
    Expr condition;
    bool runsIf = true;
    std::vector<Index> tests; ///< The condition changes only where one of these changes sign.

    /// Null for the reads of a condition on data. Where guards cut a statement into several nodes,
    /// only the last has it.
    const Statement* statement = nullptr;

    /// How often it is reached, and how often its body runs. 0 until `takeCensus`.
    double runs = 0;
    double bodyRuns = 0;

    [[nodiscard]] bool contains(int site) const { return firstSite <= site && site < endSite; }
    /// It must contain the site, and be no statement.
    [[nodiscard]] const PlanNode& childWith(int site) const
    {
        return *std::ranges::find_if(body,
                                     [&](const PlanNode& child) { return child.contains(site); });
    }
    /// Whether the body runs, given the loops around it. Always true unless it is a guard.
    [[nodiscard]] bool admits(std::span<const std::int64_t> variables) const
    {
        return kind != Kind::Guard || (evaluateAffine(condition, variables) != 0) == runsIf;
    }

    /// The values of its variable, likewise given. Empty if a guard keeps the body from running.
    [[nodiscard]] Range iterations(std::span<const std::int64_t> variables) const
    {
        if (!admits(variables))
            return {0, -1};
        return {lower.evaluate(variables), upper.evaluate(variables) - 1};
    }
};

/// Which accesses a plan keeps, of those that depend on a condition on data.
enum class DataBranches {
    Both,
    Neither,
    /// The first side of an `if`. Each statement stays one node, with all the reads in its text.
    First,
};

/// A nest reduced to what caches see: loops, guards and addresses. The nest must outlive it.
///
/// Where data decides an address, the plan has 0 for that subscript. Where data decides whether an
/// access is made, it follows a `DataBranches`.
struct Plan {
    /// A reference, and the array or buffer that it reaches.
    struct Slot {
        ReferenceId reference = 0;
        std::optional<ArrayId> array; ///< Missing if the reference reaches no memory.
    };

    PlanNode root;
    std::vector<PlanSite> sites; ///< In the order of the text.
    /// Slot n is reference n's. A reference whose copies reach several arrays has more at the end.
    std::vector<Slot> slotOwners;
    std::vector<Range> arrayBytes; ///< By ArrayId.
    int variableCount = 0;
    /// Past the last array, rounded up to a page. Each core's own arrays lie this far apart.
    std::int64_t endAddress = 0;
    /// Data decides some addresses in these, or only a run can check their bounds.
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
};

/// A plan that is not exact has no shared loops: such a nest is simulated on one core.
[[nodiscard]] Plan planOf(const Nest& nest, int cores, DataBranches branches = DataBranches::Both);

/// Whether the node's own bounds or condition use the variable.
[[nodiscard]] bool isSteeredBy(const PlanNode& node, LoopId variable);
[[nodiscard]] bool hasSharedLoop(const PlanNode& node);
[[nodiscard]] bool readsMemory(const Nest& nest, const Expr& expr);

} // namespace tilescope::inline model::inline cpu
