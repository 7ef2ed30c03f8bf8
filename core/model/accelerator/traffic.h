#pragma once

#include "core/model/accelerator/tiling.h"

namespace tilescope::inline model::inline accelerator {

/// The words that cross a link during the whole run.
struct Traffic {
    std::int64_t sent = 0;     ///< At the parent, where a shared word counts once.
    std::int64_t received = 0; ///< At the child, summed over its copies.
    /// Of an output, the first visits among those: they start from zero, and so do not travel in.
    std::int64_t firstSent = 0;
    std::int64_t firstReceived = 0;
};

/// Counts a link's traffic without visiting its tiles.
///
/// A copy takes in each tile, less what it shares with the one before. Tiles are boxes, so both
/// sums are products of sums over single subscripts. The tile before depends only on which loop
/// stepped, which gives one product for each loop. Within a subscript, all full tiles are alike;
/// only short ones are told apart.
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
        LoopSet stepping = 0; ///< At most one of the summed: was one less in the tile before.
        LoopSet wrapping = 0; ///< Were at their last point in the tile before.
    };

    /// A subscript, or a dimension that the operand does not depend on.
    struct Factor {
        const Subscript* subscript = nullptr;
        int dimension = 0; ///< If there is no subscript.
        LoopSet loops = 0;
        bool isEven = true;
    };

    /// A tile's range, and the part of it that was there already.
    struct Stay {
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

    /// Sums the length that a tile shares with the one before, or with itself if no loop moves.
    [[nodiscard]] std::int64_t sharedLength(const Factor& factor, const Roles& roles);
    [[nodiscard]] std::int64_t evenSharedLength(const Factor& factor, const Roles& roles);
    [[nodiscard]] Stay stayAt(const Subscript& subscript, const Roles& roles);
    void listStays(const Subscript& subscript, const Roles& roles);
    [[nodiscard]] std::int64_t sharedByListed(const Subscript& subscript, const Roles& roles);
    [[nodiscard]] std::int64_t coveredByListed(const Subscript& subscript, const Roles& roles);
    /// Sums `term` over the points of `loops`, calling it once for each class of like points.
    template <typename Term>
    [[nodiscard]] std::int64_t sumOver(LoopSet loops, LoopSet stepping, const Term& term);

    const Tiling* m_tiling = nullptr;
    /// By loop: the values at which its tiles may turn short or end.
    std::vector<std::vector<std::int64_t>> m_cuts;
    std::vector<Factor> m_factors;
    bool m_childHolds = false; ///< The child is a level, and not the multipliers.
    LoopValues m_values{};     ///< All 0 between sums.
    std::vector<std::int64_t> m_lengths;
    std::vector<Stay> m_stays;
};

/// The most tiles that one sum lists one by one. Only a subscript with several loops needs that.
[[nodiscard]] std::int64_t mostTilesListed(const Tiling& tiling, const LevelLink& link);

} // namespace tilescope::inline model::inline accelerator
