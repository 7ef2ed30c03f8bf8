#pragma once

#include "app/pages/picture.h"
#include "core/experiment/gestures/tile_sizes.h"

namespace tilescope::inline pages::inline gestures {

/// A tile that can be resized, and where a picture shows it. It converts between the picture's
/// pixels and the tile's subscripts.
struct ShownTile {
    OutlinedTile outline;
    ResizableTile tile;

    /// The bounding box of the outlined elements, in the array's subscripts. Empty if there are
    /// none.
    [[nodiscard]] static Box subscriptsOf(const OutlinedTile& outline);
    /// The first of the boxes that are outlined one after another, such as one for each core.
    [[nodiscard]] static Box firstBoxOf(OutlinedTile outline);

    /// The rectangles of a box of the tile's dimensions. Where it reaches past the array's edge, so
    /// does its rectangle, if it has only one.
    [[nodiscard]] std::vector<QRectF> rectsOf(const Box& box) const;
    /// The bottom right corner of the box's last element.
    [[nodiscard]] QPointF cornerOf(const Box& box) const;
    /// The element whose bottom right corner is nearest to a point, which may lie outside the
    /// array.
    [[nodiscard]] std::vector<std::int64_t> elementWithCornerAt(const QPointF& point) const;
    /// How many elements a drag should add at a time: more than one where cells are very small.
    [[nodiscard]] std::int64_t granule() const;
};

} // namespace tilescope::inline pages::inline gestures
