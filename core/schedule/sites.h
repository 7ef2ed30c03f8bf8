#pragma once

#include "core/analysis/reduction.h"
#include "core/ir/walk.h"

namespace tilescope::inline schedule {

/// An affine condition around a statement or a reference.
struct Guard {
    const Expr* condition = nullptr;
    bool holds = true; ///< False in the `else`.
};

/// Whether the loops' variables, by LoopId, get past all the guards.
[[nodiscard]] bool passes(const std::vector<Guard>& guards,
                          std::span<const std::int64_t> variables);

/// A read or write that an instance of a statement makes, or that decides whether it runs.
struct SiteAccess {
    const Expr* reference = nullptr;
    bool isWrite = false;
    /// Data decides whether it happens.
    bool mayBeSkipped = false;
    /// Data decides whether it happens, or which element it touches.
    bool isUncertain = false;
    /// Set if it reads or writes the accumulator of a `Reduction`.
    std::optional<ReductionKind> reduction;
    /// How many loops lie around the place where it happens: fewer than around the statement, if
    /// it is read by an `if` further out.
    int depth = 0;
    /// How many loops lie around the array's declaration. Each of their iterations has its own.
    int scopeDepth = 0;
    std::vector<Guard> guards; ///< Of the `?:`, `&&` and `||` around it.

    /// Whether both belong to reductions of one kind, so that their order is free.
    [[nodiscard]] bool commutesWith(const SiteAccess& other) const
    {
        return reduction && reduction == other.reduction;
    }
};

/// A statement with all that decides when it runs and what it touches. It points into the nest.
struct Site {
    const Statement* statement = nullptr;
    std::vector<const Loop*> loops; ///< Outermost first.
    std::vector<Guard> guards;
    /// The reads of the data-dependent conditions around it, then its own accesses in order.
    /// A prefetch has none of its own.
    std::vector<SiteAccess> accesses;
    /// Instances run in the lexicographic order of this: a place in the source, a loop's variable
    /// (negated if it counts down), a place, and so on. It has 2 * loops.size() + 1 entries.
    std::vector<Index> time;

    [[nodiscard]] bool isInside(LoopId loop) const;
};

/// In source order.
[[nodiscard]] std::vector<Site> sitesOf(const Nest& nest);

/// The tests of the data-dependent `if`s, as sites without a statement.
[[nodiscard]] std::vector<Site> testsOf(const Nest& nest);

} // namespace tilescope::inline schedule
