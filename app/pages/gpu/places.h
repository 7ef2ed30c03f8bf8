#pragma once

#include "app/widgets/grid_painter.h"
#include "app/widgets/theme.h"
#include "core/ir/launch.h"

namespace tilescope::inline pages::inline gpu {

/// Where one array is drawn, with its name.
struct ArrayPlace {
    struct Layer {
        const std::vector<Cells>& cells;
        QColor colour;
    };

    QString name;
    QRectF label;
    GridPlace place;
    /// A small view of the whole array, if `place` shows only a close-up.
    std::optional<GridPlace> overview;

    /// Centred in `room`. An array too large for it gets a close-up of `focus`, if there is one.
    [[nodiscard]] static ArrayPlace in(const QRectF& room, const ArrayGrid& grid,
                                       const QString& name, const std::optional<Cells>& focus);

    [[nodiscard]] bool contains(const QPointF& point) const;
    /// Later layers cover earlier ones.
    void drawLayers(QPainter& painter, const Theme& theme, const QColor& background,
                    std::initializer_list<Layer> layers) const;
    /// Cuts the array into tiles like this one, if it is one of a regular pattern.
    void drawTileRules(QPainter& painter, const Cells& tile, const QColor& background) const;
    void drawName(QPainter& painter, const QColor& colour) const;
};

/// Where the blocks of a grid, or the threads of a block, are drawn: x across and y down.
struct CoordinatePlace {
    CoordinatePlace() = default;
    /// Centred in `room`.
    CoordinatePlace(const Dim3& extents, const QRectF& room, qreal mostCell);

    Dim3 size{1, 1, 1};
    ArrayGrid grid;
    GridPlace place;

    [[nodiscard]] Cells cellOf(const Dim3& coordinates) const;
    [[nodiscard]] std::optional<Dim3> coordinatesAt(const QPointF& point) const;
    [[nodiscard]] GridPainter filledWith(const QColor& colour) const;
    /// Fills the blocks or threads numbered from `begin` up to `end`, with x fastest.
    void fillNumbers(GridPainter& painter, std::int64_t begin, std::int64_t end,
                     const QColor& colour) const;
};

/// The smallest rectangle around some cells, of which there is at least one.
[[nodiscard]] Cells boundsOf(std::span<const Cells> cells);

/// The rectangle clipped to the box, and enlarged if it is too small to see.
[[nodiscard]] QRectF visiblePart(const QRectF& rect, const QRectF& box);

} // namespace tilescope::inline pages::inline gpu
