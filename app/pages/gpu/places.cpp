#include "app/pages/gpu/places.h"

#include "app/widgets/painting.h"

#include <algorithm>
#include <bit>

namespace tilescope::inline pages::inline gpu {
namespace {

constexpr qreal kMostArrayCell = 18;
constexpr qreal kSmallestWholeCell = 1; ///< Below this, an array gets a close-up.
constexpr qreal kSmallestCloseCell = 1.25;
constexpr qreal kSmallestRuledTile = 9;
constexpr qreal kOverviewSide = 44;

/// The close-up that fits a square of this many pixels.
Cells windowOnto(const ArrayGrid& grid, const Cells& focus, qreal pixels)
{
    const auto side = static_cast<std::int64_t>(
        std::bit_floor(static_cast<std::uint64_t>(std::max(pixels / kSmallestCloseCell, 8.0))));
    return windowAround(focus, side, grid);
}

GridPlace centredIn(const QRectF& room, const Cells& window, qreal mostCell)
{
    GridPlace place = GridPlace::fitted(room, window, mostCell);
    place.box.translate((room.center() - place.box.center()).toPoint());
    return place;
}

bool isFlat(const Dim3& size)
{
    return size[1] == 1 && size[2] == 1;
}

} // namespace

ArrayPlace ArrayPlace::in(const QRectF& room, const ArrayGrid& grid, const QString& name,
                          const std::optional<Cells>& focus)
{
    const Cells whole{0, 0, grid.rows(), grid.columns()};
    const bool zooms = focus && GridPlace::fitted(room.adjusted(20, 0, 0, 0), whole).cellSize() <
                                    kSmallestWholeCell;
    // The name stands to the left of the cells, or above them if it is long.
    const qreal nameWidth = textWidth(name, codeFont(kBodyPx, QFont::Bold));
    const bool isAbove = nameWidth > std::max(kOverviewSide, room.width() - room.height() - 8);
    const qreal side = std::max(isAbove ? 0 : nameWidth + 8, zooms ? kOverviewSide + 10 : 0);
    const QRectF cells = room.adjusted(side, isAbove ? 19 : 0, 0, 0);

    const Cells window =
        zooms ? windowOnto(grid, *focus, std::min(cells.width(), cells.height())) : whole;
    ArrayPlace spot{name, {}, centredIn(cells, window, kMostArrayCell)};
    const QRectF& box = spot.place.box;
    const qreal width = std::min(room.width(), textWidth(name, codeFont(kSmallPx, QFont::Bold)));
    spot.label = isAbove ? QRectF(box.center().x() - width / 2, box.top() - 20, width, 18)
                         : QRectF(box.left() - side, box.top(), side - 8, 18);
    if (zooms)
        spot.overview =
            GridPlace::fitted({box.left() - kOverviewSide - 10, box.bottom() - kOverviewSide,
                               kOverviewSide, kOverviewSide},
                              whole);
    return spot;
}

bool ArrayPlace::contains(const QPointF& point) const
{
    return place.box.contains(point) || (overview && overview->box.contains(point));
}

void ArrayPlace::drawLayers(QPainter& painter, const Theme& theme, const QColor& background,
                            std::initializer_list<Layer> layers) const
{
    const auto paint = [&](const GridPlace& where) {
        GridPainter grid(where);
        for (const Layer& layer : layers)
            for (const Cells& cells : layer.cells)
                grid.fill(cells, layer.colour);
        grid.draw(painter, background);
    };
    paint(place);
    if (!overview)
        return;
    paint(*overview);
    const QRectF window = visiblePart(overview->rectOf(place.window), overview->box);
    strokeRounded(painter, window.adjusted(-1, -1, 1, 1), 0, theme.ink, 1);
}

void ArrayPlace::drawTileRules(QPainter& painter, const Cells& tile, const QColor& background) const
{
    const QRectF rect = place.rectOf(tile);
    if (tile.row % tile.rows != 0 || tile.column % tile.columns != 0 ||
        tile.columns >= place.window.columns ||
        std::min(rect.width(), rect.height()) < kSmallestRuledTile)
        return;
    const Cells& window = place.window;
    const QRectF& box = place.box;
    for (std::int64_t row = (window.row / tile.rows + 1) * tile.rows;
         row < window.row + window.rows; row += tile.rows)
        painter.fillRect(
            QRectF(box.left(), qRound(place.rectOf({row, 0}).top()) - 1, box.width(), 2),
            background);
    for (std::int64_t column = (window.column / tile.columns + 1) * tile.columns;
         column < window.column + window.columns; column += tile.columns)
        painter.fillRect(
            QRectF(qRound(place.rectOf({0, column}).left()) - 1, box.top(), 2, box.height()),
            background);
}

void ArrayPlace::drawName(QPainter& painter, const QColor& colour) const
{
    const bool isAbove = label.bottom() <= place.box.top();
    drawLabel(painter, label, name, codeFont(isAbove ? kSmallPx : kBodyPx, QFont::Bold), colour,
              isAbove ? Qt::AlignHCenter : Qt::AlignRight);
}

CoordinatePlace::CoordinatePlace(const Dim3& extents, const QRectF& room, qreal mostCell)
    : size(extents),
      grid(isFlat(size) ? std::vector{size[0]} : std::vector{size[2], size[1], size[0]}),
      place(centredIn(room, {0, 0, grid.rows(), grid.columns()}, mostCell))
{
}

Cells CoordinatePlace::cellOf(const Dim3& coordinates) const
{
    const std::array subscripts{coordinates[2], coordinates[1], coordinates[0]};
    return grid.cellOf(std::span(subscripts).last(isFlat(size) ? 1 : 3));
}

std::optional<Dim3> CoordinatePlace::coordinatesAt(const QPointF& point) const
{
    const auto subscripts = place.elementAt(point, grid);
    if (!subscripts)
        return std::nullopt;
    Dim3 coordinates{};
    std::ranges::reverse_copy(*subscripts, coordinates.begin());
    return coordinates;
}

GridPainter CoordinatePlace::filledWith(const QColor& colour) const
{
    GridPainter painter(place);
    for (const Cells& panel : grid.panels())
        painter.fill(panel, colour);
    return painter;
}

void CoordinatePlace::fillNumbers(GridPainter& painter, std::int64_t begin, std::int64_t end,
                                  const QColor& colour) const
{
    // Each iteration fills the rest of a row, or whole rows of a plane.
    for (std::int64_t at = begin; at < end;) {
        const std::int64_t x = at % size[0];
        const std::int64_t y = at / size[0] % size[1];
        const std::int64_t z = at / size[0] / size[1];
        const std::int64_t columns = std::min(size[0] - x, end - at);
        const std::int64_t rows =
            columns < size[0] ? 1 : std::min(size[1] - y, (end - at) / size[0]);
        std::vector<Range> box{{z, z}, {y, y + rows - 1}, {x, x + columns - 1}};
        if (isFlat(size))
            box = {box.back()};
        for (const Cells& cells : grid.cellsOf(box))
            painter.fill(cells, colour);
        at += rows * columns;
    }
}

Cells boundsOf(std::span<const Cells> cells)
{
    Cells bounds = cells.front();
    for (const Cells& other : cells) {
        const std::int64_t bottom = std::max(bounds.row + bounds.rows, other.row + other.rows);
        const std::int64_t right =
            std::max(bounds.column + bounds.columns, other.column + other.columns);
        bounds.row = std::min(bounds.row, other.row);
        bounds.column = std::min(bounds.column, other.column);
        bounds.rows = bottom - bounds.row;
        bounds.columns = right - bounds.column;
    }
    return bounds;
}

QRectF visiblePart(const QRectF& rect, const QRectF& box)
{
    const auto clamped = [&](const QPointF& point) {
        return QPointF(std::clamp(point.x(), box.left(), box.right()),
                       std::clamp(point.y(), box.top(), box.bottom()));
    };
    const QRectF part(clamped(rect.topLeft()), clamped(rect.bottomRight()));
    const qreal wider = std::max(0.0, 3 - part.width()) / 2;
    const qreal taller = std::max(0.0, 3 - part.height()) / 2;
    return part.adjusted(-wider, -taller, wider, taller);
}

} // namespace tilescope::inline pages::inline gpu
