#pragma once

#include "core/model/array_grid.h"

#include <QImage>
#include <QPainter>

namespace tilescope::inline widgets {

/// Whether the first cell of `cell` is among `cells`.
[[nodiscard]] inline bool covers(const Cells& cells, const Cells& cell)
{
    return cell.row >= cells.row && cell.row < cells.row + cells.rows &&
           cell.column >= cells.column && cell.column < cells.column + cells.columns;
}

/// At most `side` by `side` cells around the focus. It moves in steps of its own size, so that it
/// does not jitter with each access.
[[nodiscard]] Cells windowAround(const Cells& focus, std::int64_t side, const ArrayGrid& grid);

/// Where the visible part of an array's grid lies on screen.
struct GridPlace {
    static constexpr qreal kSmallestRuledCell = 4;

    QRectF box;
    Cells window;

    /// As large as fits at the top left of `room`, with square cells of at most `mostCell` pixels.
    [[nodiscard]] static GridPlace fitted(const QRectF& room, const Cells& window,
                                          qreal mostCell = 22);

    [[nodiscard]] qreal cellSize() const
    {
        return box.width() / static_cast<qreal>(window.columns);
    }
    /// Whether the cells are large enough for hairlines between them.
    [[nodiscard]] bool isRuled() const { return cellSize() >= kSmallestRuledCell; }
    /// Not clipped to the box.
    [[nodiscard]] QRectF rectOf(const Cells& cells) const;
    [[nodiscard]] std::optional<Cells> cellAt(const QPointF& point) const;
    /// The subscripts of the element at this point, if there is one.
    [[nodiscard]] std::optional<std::vector<std::int64_t>> elementAt(const QPointF& point,
                                                                     const ArrayGrid& grid) const;
};

/// Paints an array's cells as one image, which is some fifty times quicker than a shape for each.
/// Where cells are smaller than pixels, whatever is filled still gets at least one.
class GridPainter {
public:
    explicit GridPainter(const GridPlace& place);

    /// Later fills cover earlier ones.
    void fill(const Cells& cells, const QColor& colour);
    /// Draws the image and, if cells are large enough, hairlines of `gapColour` between them, with
    /// wider ones after every `groupColumns` (a cache line, say).
    void draw(QPainter& painter, const QColor& gapColour, std::int64_t groupColumns = 0) const;

private:
    GridPlace m_place;
    QImage m_image;
};

} // namespace tilescope::inline widgets
