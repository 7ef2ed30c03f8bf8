#pragma once

#include "core/nest/addresses.h"
#include "core/nest/ranges.h"

#include <algorithm>

namespace tilescope {

/// One read or write of memory in the program's text.
struct AccessSite {
    Index address;
    ArrayId array = 0;
    int slot = 0; ///< Where its counts are kept; see Plan::slotOwners.
    bool isWrite = false;
    bool isPerCore = false; ///< The array is declared inside a parallel loop.
};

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
    bool isSloped = false;   ///< A bound inside it moves with its variable, as in a triangle.
    bool isShared = false;   ///< Its iterations are dealt to several cores.
    bool isFlat = false;  ///< Has only very short loops inside, so its body is a list of accesses.
    bool isStack = false; ///< Its body is one flat loop, the same each time but for an offset.

    /// A guard's body runs when the condition's truth equals `runsIf`.
    Expr condition;
    bool runsIf = true;
    std::vector<Index> tests; ///< The condition changes only where one of these changes sign.

    const Statement* statement = nullptr; ///< Null for the reads of a condition on data.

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

/// A nest reduced to what caches see: loops, guards and addresses. The nest must outlive it.
///
/// It is exact if the nest `isStatic`. Otherwise it guesses: a condition on data is true, and a
/// subscript that is not affine is 0.
struct Plan {
    /// A reference, and the array or buffer that it reaches.
    struct Slot {
        ReferenceId reference = 0;
        std::optional<ArrayId> array; ///< Missing if the reference reaches no memory.
    };

    PlanNode root;
    std::vector<AccessSite> sites; ///< In the order of the text.
    /// Slot n is reference n's. A reference whose copies reach several arrays has more at the end.
    std::vector<Slot> slotOwners;
    std::vector<Range> arrayBytes; ///< By ArrayId.
    int variableCount = 0;
    /// Past the last array, rounded up to a page. Each core's own arrays lie this far apart.
    std::int64_t endAddress = 0;

    [[nodiscard]] int slotOf(const Expr& reference) const;
    [[nodiscard]] std::span<const AccessSite> sitesIn(const PlanNode& node) const
    {
        return std::span(sites).first(node.endSite).subspan(node.firstSite);
    }
    [[nodiscard]] bool isWrittenIn(const PlanNode& node, ArrayId array) const;
};

[[nodiscard]] Plan planOf(const Nest& nest, int cores);

} // namespace tilescope
