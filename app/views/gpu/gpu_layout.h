#pragma once

#include "app/views/grid_painter.h"
#include "core/model/warp/watch/frame.h"

namespace tilescope {

/// Where one array is drawn.
struct ArraySpot {
    const ShownArray* shown = nullptr;
    QRectF label;
    GridPlace place;
    /// The whole array in small, if `place` has room only for the part where the warp works.
    std::optional<GridPlace> overview;
};

/// Where everything in the GPU picture lies. It changes only with the kernel and the area, so
/// nothing jumps while the animation plays. It points into the frame.
struct GpuLayout {
    GpuLayout(const WarpFrame& frame, const Nest& nest, const QRectF& area);

    QRectF strip;
    QRectF heading;
    std::vector<ArraySpot> globals;
    qreal busY = 0; ///< Of the line that joins an array to its sectors.
    QRectF sectorLabels;
    QRectF sectors;
    QRectF lanes;
    QRectF banks;         ///< Empty, like `sharedCard`, in a kernel without shared memory.
    qreal gutterLeft = 0; ///< The rows' names stand between this and the rows.
    QRectF sharedCard;
    std::vector<ArraySpot> buffers;
    QRectF arithmeticCard;
    QRectF unit; ///< The arithmetic unit on that card.
    QRectF registerCard;
    ArrayGrid threadGrid;
    GridPlace threads;

    /// The steps of the strip that have room, with their numbers.
    std::vector<std::pair<int, QRectF>> steps;

    [[nodiscard]] QRectF laneBox(int lane) const;
    [[nodiscard]] QRectF bankBox(int bank) const;
    [[nodiscard]] QRectF sectorBox(int sector) const;
    /// The bytes that a lane of the global request takes from its sector.
    [[nodiscard]] QRectF wordBox(const ShownRequest::Lane& lane) const;
    [[nodiscard]] Cells cellOfThread(const Dim3& thread) const;
    /// Null if the array is not drawn.
    [[nodiscard]] const ArraySpot* spotOf(ArrayId array) const;

private:
    void placeSteps();
    void placeCards(const QRectF& row, const Nest& nest);

    const WarpFrame& m_frame;
};

/// The number and the name of a step, as the strip shows them.
[[nodiscard]] QString stepText(const WarpFrame& frame, int step);

/// The smallest rectangle around some cells, of which there is at least one.
[[nodiscard]] Cells boundsOf(std::span<const Cells> cells);

} // namespace tilescope
