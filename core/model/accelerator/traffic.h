#pragma once

#include "core/model/accelerator/tiling.h"

namespace tilescope::inline model::inline accelerator {

/// The words that cross a link during the whole run.
struct Traffic {
    std::int64_t sent = 0;     ///< At the parent, where a shared word counts once.
    std::int64_t received = 0; ///< At the child, summed over its copies.
    /// For an output: the first visits among those words, which start from zero and are not loaded.
    std::int64_t firstSent = 0;
    std::int64_t firstReceived = 0;
};

/// Counts a link's traffic in closed form, without enumerating its tiles.
///
/// A copy of a level loads each tile, minus its overlap with the previous tile. Tiles are boxes, so
/// the total size and the total overlap are both products of sums over single subscripts. The
/// previous tile depends only on which loop advanced, which gives one product for each loop. Within
/// a subscript all full tiles are alike, so only partial tiles need separate terms.
class TrafficCounter {
public:
    /// The tiling must outlive the calls that follow.
    void reset(const Tiling& tiling);
    [[nodiscard]] Traffic count(const LevelLink& link);

private:
    /// The part that each loop plays in one sum. Loops in none of these sets stay at 0.
    struct Roles {
        LoopSet inner = 0;    ///< Run within a tile.
        LoopSet summed = 0;   ///< Each of their points adds a term.
        LoopSet listed = 0;   ///< Their points make one term together.
        LoopSet stepping = 0; ///< The summed loop, if any, that has just advanced by 1.
        LoopSet wrapping = 0; ///< Were at their last point in the previous tile.
    };

    /// One factor of the product: a subscript, or a dimension that the operand does not use.
    struct Factor {
        const Subscript* subscript = nullptr;
        int dimension = 0; ///< If there is no subscript.
        LoopSet loops = 0;
        bool isEven = true;
    };

    /// A tile's range, and the part of it that the previous tile also covered.
    struct TileOverlap {
        Range tile;
        Range kept;
    };

    void findFactors(const LevelLink& link);
    void findCuts(int dimension);
    /// Whether the tiles cut a single dimension into pieces that do not interleave.
    [[nodiscard]] bool isPartition(const Factor& factor, LoopSet inner) const;
    [[nodiscard]] std::int64_t wordsMoved(LoopSet inner, LoopSet time, LoopSet copies,
                                          LoopSet sharing);
    [[nodiscard]] std::int64_t distinctWords(LoopSet inner, LoopSet copies);

    /// Sums each tile's overlap with the previous tile, or its whole length if no loop advances.
    [[nodiscard]] std::int64_t sharedLength(const Factor& factor, const Roles& roles);
    [[nodiscard]] std::int64_t evenSharedLength(const Factor& factor, const Roles& roles);
    [[nodiscard]] TileOverlap overlapAt(const Subscript& subscript, const Roles& roles);
    void listOverlaps(const Subscript& subscript, const Roles& roles);
    [[nodiscard]] std::int64_t sharedByListed(const Subscript& subscript, const Roles& roles);
    [[nodiscard]] std::int64_t coveredByListed(const Subscript& subscript, const Roles& roles);
    /// Sums `term` over the points of `loops`, with one call for each class of equivalent points.
    template <typename Term>
    [[nodiscard]] std::int64_t sumOver(LoopSet loops, LoopSet stepping, const Term& term);

    const Tiling* m_tiling = nullptr;
    /// By loop: the values at which its tiles may become partial, or end.
    std::vector<std::vector<std::int64_t>> m_cuts;
    std::vector<Factor> m_factors;
    bool m_childHolds = false; ///< The child is a level, and not the multipliers.
    LoopValues m_values{};     ///< All 0 between sums.
    std::vector<std::int64_t> m_lengths;
    std::vector<TileOverlap> m_overlaps;
};

/// The most tiles that one sum must enumerate. Only a subscript with several loops needs that.
[[nodiscard]] std::int64_t mostTilesListed(const Tiling& tiling, const LevelLink& link);

} // namespace tilescope::inline model::inline accelerator
