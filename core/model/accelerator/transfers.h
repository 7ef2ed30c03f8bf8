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

    /// One of the child's copies that take part.
    struct Copy {
        std::int64_t number = 0; ///< Row by row, the outermost fan-out first.
        std::int64_t words = 0;  ///< What it lacks, or gives up.
    };

    LevelLink link;
    Direction direction = Direction::In;
    Box tile;
    /// The part of the tile that all its copies have before, or keep after, if they have another.
    std::optional<Box> kept;
    std::int64_t words = 0; ///< What the parent reads or updates.
    std::int64_t parentCopy = 0;
    std::vector<Copy> copies; ///< Several if it is multicast or reduced.

    /// Summed over the copies.
    [[nodiscard]] std::int64_t childWords() const;
};

/// What crosses a link just before, or just after, the step at which the temporal loops have these
/// values. Outputs come in whole here; `walkTransfers` leaves out their first visits.
[[nodiscard]] std::vector<TileMove> movesOn(const Tiling& tiling, const LevelLink& link,
                                            TileMove::Direction direction, const LoopValues& step);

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
