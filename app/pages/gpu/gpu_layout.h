#pragma once

#include "app/pages/gpu/places.h"
#include "app/pages/gpu/step_strip.h"
#include "core/model/gpu/playback/frame.h"

namespace tilescope::inline pages::inline gpu {

struct ArraySpot : ArrayPlace {
    const ShownArray* shown = nullptr;
};

/// Where everything in the GPU picture lies. It changes only with the kernel and the area, so
/// nothing jumps while the animation plays. It points into the frame.
struct GpuLayout {
    GpuLayout(const WarpFrame& frame, const Nest& nest, const QRectF& area);

    QRectF top; ///< The row of the strip.
    StepStrip strip;
    QRectF heading;
    std::vector<ArraySpot> globals;
    qreal busY = 0; ///< The height of the line that joins an array to its sectors.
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
    CoordinatePlace threads;

    [[nodiscard]] QRectF laneBox(int lane) const;
    [[nodiscard]] QRectF bankBox(int bank) const;
    [[nodiscard]] QRectF sectorBox(int sector) const;
    /// The bytes that a lane of the global request takes from its sector.
    [[nodiscard]] QRectF wordBox(const ShownRequest::Lane& lane) const;

    /// Null if the array is not drawn.
    [[nodiscard]] const ArraySpot* spotOf(ArrayId array) const;

private:
    void placeCards(const QRectF& row, const Nest& nest);

    const WarpFrame& m_frame;
};

} // namespace tilescope::inline pages::inline gpu
