#pragma once

#include "core/ir/ranges.h"

#include <memory>

namespace tilescope::inline model::inline accelerator {

/// One subscript of an operand: `2*p + r`.
struct Subscript {
    struct Term {
        int dimension = 0;
        std::int64_t coefficient = 1;

        bool operator==(const Term&) const = default;
    };

    std::vector<Term> terms;
    Range offset; ///< Wider than one where a stencil reads several neighbours.
};

/// An array as the statement uses it. Each dimension appears in at most one of its subscripts.
struct Operand {
    enum class Role { Input, Weight, Output };
    static constexpr int kUnused = -1;

    ArrayId array = 0;
    std::string name;
    Role role = Role::Input;
    bool accumulates = false; ///< An output that the statement reads too.
    bool isReduced = false;   ///< The target of a `Reduction`, whose terms may come in any order.
    int elementBits = 32;
    int wordsPerStep = 1; ///< How many of its elements one multiply-add reads.
    std::vector<Subscript> subscripts;
    std::vector<int> subscriptOf; ///< By dimension: the subscript that uses it, or kUnused.

    [[nodiscard]] bool isOutput() const { return role == Role::Output; }
    [[nodiscard]] bool dependsOn(int dimension) const { return subscriptOf[dimension] != kUnused; }
    /// Whether a subscript has several loops, as a convolution's input does.
    [[nodiscard]] bool slides() const;
};

/// What is computed: one multiply-add at each point of a box of dimensions.
struct Workload {
    std::vector<std::int64_t> sizes; ///< By dimension.
    std::vector<Operand> operands;   ///< In the order that their arrays are declared.

    [[nodiscard]] std::int64_t macs() const;
    /// The operand that the statement writes.
    [[nodiscard]] int output() const;
};

/// A set of a mapping's loops, a bit for each.
using LoopSet = std::uint64_t;
constexpr int kMostMappedLoops = 63;

[[nodiscard]] constexpr LoopSet only(int loop)
{
    return LoopSet{1} << loop;
}

/// The set of all loops outside `loop`.
[[nodiscard]] constexpr LoopSet loopsBefore(int loop)
{
    return only(loop) - 1;
}

/// One loop of a mapping, which is one digit of its dimension's value. A dimension's loops, from
/// the largest stride down to 1, cut it into tiles and those into smaller tiles. Each cut may leave
/// a partial last tile.
struct MappedLoop {
    static constexpr int kTemporal = -1;

    int dimension = 0;
    std::int64_t stride = 1;
    int fanout = kTemporal; ///< The level whose fan-out runs its iterations in parallel.
    int axis = 0;
    LoopId id = 0; ///< In the nest that it came from, if any.

    [[nodiscard]] bool isSpatial() const { return fanout != kTemporal; }
};

/// Stands for the multipliers where a level's number is expected.
constexpr int kMultipliers = -1;

/// The path of one operand from a level that keeps it to the next inner level that keeps it.
struct LevelLink {
    int operand = 0;
    int parent = 0;
    int child = kMultipliers;

    bool operator==(const LevelLink&) const = default;
};

/// How a workload runs on an accelerator: a flat list of loops in place of the tree.
struct Mapping {
    static constexpr int kBypass = -1;

    std::shared_ptr<const Workload> workload;
    std::vector<MappedLoop> loops; ///< Outermost first. The order of spatial loops is free.
    /// By level and operand: how many loops lie outside the operand's tile, or kBypass. All depths
    /// of the last level are 0.
    std::vector<std::vector<int>> depths;

    [[nodiscard]] int levelCount() const { return static_cast<int>(depths.size()); }
    [[nodiscard]] bool keeps(int level, int operand) const
    {
        return depths[level][operand] != kBypass;
    }
    /// The next level inside `level` that keeps the operand, or kMultipliers.
    [[nodiscard]] int innerLevelKeeping(int level, int operand) const;
    /// The links of all operands, outermost first.
    [[nodiscard]] std::vector<LevelLink> links() const;
};

} // namespace tilescope::inline model::inline accelerator
