#pragma once

#include "core/analysis/reduction.h"
#include "core/ir/walk.h"

#include <unordered_map>

// The table of access sites: every read and write in a nest's text, with the loops and conditions
// around it. The scheduler and the models take their accesses from here, and keep what they add to
// a site under its number.

namespace tilescope::inline analysis {

/// Whether the loops' variables, by LoopId, get past all the guards, which are affine.
[[nodiscard]] bool passes(const std::vector<Guard>& guards,
                          std::span<const std::int64_t> variables);

/// A node's index in its block. It can also mean the gap before that node, or the block's end.
struct Position {
    const Block* block = nullptr;
    std::size_t at = 0;

    [[nodiscard]] const Node& node() const { return (*block)[at]; }
    auto operator<=>(const Position&) const = default;
};

/// A read or write, and what is known of it where it stands.
struct SiteAccess : Access {
    int site = 0; ///< The number of the site that makes it.
    /// False for scalars and register buffers, which cost no access.
    bool isInMemory = false;
    /// Whether the access happens depends on data.
    bool mayBeSkipped = false;
    /// Whether the access happens, or which element it touches, depends on data.
    bool isUncertain = false;
    /// Of an access to the accumulator of a `Reduction`. Only the scheduler's `sitesOf` sets it.
    std::optional<ReductionKind> reduction;
    /// How many loops lie around the site that makes it.
    int depth = 0;
    /// How many loops enclose the array's declaration. Each of their iterations has its own copy.
    int scopeDepth = 0;
    std::vector<Guard> guards; ///< The affine parts of its `conditions`.

    /// Whether both belong to reductions of one kind, so that their order is free.
    [[nodiscard]] bool commutesWith(const SiteAccess& other) const
    {
        return reduction && reduction == other.reduction;
    }
};

/// A statement or the test of an `if`, with all that decides when it runs and what it touches.
struct Site {
    int number = 0;
    const Statement* statement = nullptr; ///< Null for a test.
    const If* branch = nullptr;           ///< Null for a statement.
    /// The nodes that lead to it, outermost first, and last its own.
    std::vector<Position> path;
    std::vector<const Loop*> loops; ///< Outermost first.
    /// Those of the `if`s around it, as they are written, outermost first.
    std::vector<Guard> conditions;
    /// The affine parts of the conditions: `i < 8` from `i < 8 && x[i] > 0`.
    std::vector<Guard> guards;
    std::vector<SiteAccess> accesses; ///< In the order of evaluation.
    /// Instances run in the lexicographic order of this vector. It alternates positions in the
    /// source and loop variables (negated if counting down), so it has 2 * loops.size() + 1
    /// entries.
    /// An affine test reads nothing, and shares its place with whatever follows it.
    std::vector<Index> time;

    [[nodiscard]] bool isInside(LoopId loop) const;
};

/// The sites of a nest, numbered in source order. It points into the nest, which must not change.
class SiteTable {
public:
    explicit SiteTable(const Nest& nest);

    [[nodiscard]] const Nest& nest() const { return *m_nest; }
    [[nodiscard]] const std::vector<Site>& all() const { return m_sites; }
    [[nodiscard]] const Site& of(const Statement& statement) const
    {
        return m_sites[m_numbers.at(&statement)];
    }
    [[nodiscard]] const Site& of(const If& branch) const { return m_sites[m_numbers.at(&branch)]; }

private:
    const Nest* m_nest;
    std::vector<Site> m_sites;
    std::unordered_map<const void*, int> m_numbers; ///< By statement or `if`.
};

} // namespace tilescope::inline analysis
