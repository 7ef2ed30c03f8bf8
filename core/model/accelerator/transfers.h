#pragma once

#include "core/base/progress.h"
#include "core/model/accelerator/tiling.h"

namespace tilescope::inline model::inline accelerator {

/// One tile, or the changing part of it, on its way across a link.
struct TileMove {
    enum class Direction {
        In,  ///< Before the step, towards the multipliers.
        Out, ///< After the step: an output's sums go back.
    };

    /// One copy of the child level that takes part in the move.
    struct Copy {
        std::int64_t number = 0; ///< Row by row, the outermost fan-out first.
        std::int64_t words = 0;  ///< The words that it loads or writes back.
    };

    LevelLink link;
    Direction direction = Direction::In;
    Box tile;
    /// The part of the tile that all its copies already held or, for a move out, will keep. Missing
    /// if a copy has no previous or next tile.
    std::optional<Box> kept;
    std::int64_t words = 0; ///< What the parent reads or updates.
    std::int64_t parentCopy = 0;
    std::vector<Copy> copies; ///< Several if it is multicast or reduced.

    /// Summed over the copies.
    [[nodiscard]] std::int64_t childWords() const;
};

/// The moves across a link just before (In) or after (Out) the step at which the temporal loops
/// have these values. Outputs are loaded in full here; `walkTransfers` deducts first visits.
[[nodiscard]] std::vector<TileMove> movesOn(const Tiling& tiling, const LevelLink& link,
                                            TileMove::Direction direction, const LoopValues& step);

/// Whether the link carries an output, and its child sees this part of it for the first time.
[[nodiscard]] bool startsFromZero(const Tiling& tiling, const LevelLink& link,
                                  const LoopValues& step);

/// Visits every move that carries a word, step by step. Returns false if it was cancelled.
[[nodiscard]] bool
walkTransfers(const Tiling& tiling,
              const std::function<void(std::int64_t step, const TileMove&)>& visit,
              const Progress& progress = {});

/// Writes a row for each move. Fails at once if the run is too long for a file.
[[nodiscard]] Result<void> writeTransfersCsv(const Tiling& tiling,
                                             const std::function<void(std::string_view)>& write,
                                             const Progress& progress = {});

} // namespace tilescope::inline model::inline accelerator
