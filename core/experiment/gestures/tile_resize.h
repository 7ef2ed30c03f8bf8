#pragma once

#include "core/experiment/gestures/gesture.h"
#include "core/experiment/gestures/tile_sizes.h"

namespace tilescope::inline experiment::inline gestures {

/// New sizes for a tile, while its corner is dragged. Sides that one parameter sets change
/// together.
class TileResize {
public:
    /// The sizes that a drag gives are multiples of `granule` elements.
    explicit TileResize(ResizableTile tile, std::int64_t granule = 1);

    [[nodiscard]] const ResizableTile& tile() const { return m_tile; }

    /// Makes `corner`, in the tile's dimensions, its last element. Of two sides that change
    /// together, the one that moves further decides.
    void moveCornerTo(std::span<const std::int64_t> corner);
    /// Lengthens one dimension by so many granules, if a side lies along it.
    void grow(std::size_t dimension, int granules);

    /// The box of this tile or of another, with the new sizes and the same first element.
    [[nodiscard]] Box boxOf(const ResizableTile& tile) const;

    /// Moves the sliders that the steps name, rewrites their numbers, and tiles the loops that are
    /// not tiled yet:
    ///
    ///   tile i j by T 4   =>   tile i j by T 8      with T = 6
    [[nodiscard]] Rewrites rewrites(const Study& study) const;

private:
    [[nodiscard]] std::int64_t sizeOf(const TileSize& size) const;
    void resize(const TileSide& side, std::int64_t value);
    [[nodiscard]] std::string withNumbers(const Study& study) const;
    [[nodiscard]] std::string newTileStep(const Nest& nest) const;

    ResizableTile m_tile;
    std::int64_t m_granule;
    std::map<std::string, std::int64_t> m_addedToParameters;
    std::map<std::pair<std::size_t, std::size_t>, std::int64_t> m_numbers;
    std::map<LoopId, std::int64_t> m_newSizes;
};

} // namespace tilescope::inline experiment::inline gestures
