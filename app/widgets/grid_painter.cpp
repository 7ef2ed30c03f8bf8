#include "app/widgets/grid_painter.h"

#include "app/widgets/allocated.h"

#include <QPaintEngine>
#include <algorithm>
#include <cmath>

namespace tilescope::inline widgets {
namespace {

constexpr qreal kSmallestDot = 2; ///< A single pixel would be lost on a projector.

int dotsFor(std::int64_t cells, qreal pixels)
{
    const auto most = std::max<std::int64_t>(1, std::llround(pixels / kSmallestDot));
    return static_cast<int>(std::min(cells, most));
}

/// The dots, from the first to one past the last, that cover a stretch of cells.
std::pair<int, int> dotRange(std::int64_t first, std::int64_t count, std::int64_t cells, int dots)
{
    const std::int64_t begin = std::clamp<std::int64_t>(first, 0, cells);
    const std::int64_t end = std::clamp<std::int64_t>(first + count, 0, cells);
    if (begin == end)
        return {0, 0};
    return {begin * dots / cells, (end - 1) * dots / cells + 1};
}

/// SVG and PDF viewers blur an image that they enlarge, so they get one that is large already. It
/// is in the format that Qt writes, whose own conversion does not report a lack of memory.
QImage enlargedForFile(const QImage& image, const QSizeF& shown)
{
    const QSize size = (shown * 3).toSize().expandedTo({1, 1});
    return allocated(allocated(image.convertToFormat(QImage::Format_ARGB32)).scaled(size));
}

} // namespace

Cells windowAround(const Cells& focus, std::int64_t side, const ArrayGrid& grid)
{
    const auto start = [side](std::int64_t at, std::int64_t extent) {
        return std::clamp<std::int64_t>(at / side * side, 0,
                                        std::max<std::int64_t>(0, extent - side));
    };
    return {start(focus.row, grid.rows()), start(focus.column, grid.columns()),
            std::min(side, grid.rows()), std::min(side, grid.columns())};
}

GridPlace GridPlace::fitted(const QRectF& room, const Cells& window, qreal mostCell)
{
    const auto columns = static_cast<qreal>(window.columns);
    const auto rows = static_cast<qreal>(window.rows);
    qreal cell = std::min({room.width() / columns, room.height() / rows, mostCell});
    if (cell >= 3)
        cell = std::floor(cell); // whole pixels keep the cells crisp and equal
    cell = std::max(cell, 1e-12);
    return {{QPointF(room.topLeft().toPoint()), QSizeF(columns * cell, rows * cell)}, window};
}

QRectF GridPlace::rectOf(const Cells& cells) const
{
    const qreal size = cellSize();
    return {box.left() + static_cast<qreal>(cells.column - window.column) * size,
            box.top() + static_cast<qreal>(cells.row - window.row) * size,
            static_cast<qreal>(cells.columns) * size, static_cast<qreal>(cells.rows) * size};
}

std::optional<Cells> GridPlace::cellAt(const QPointF& point) const
{
    if (!box.contains(point))
        return std::nullopt;
    const QPointF offset = (point - box.topLeft()) / cellSize();
    return Cells{window.row + std::min(static_cast<std::int64_t>(offset.y()), window.rows - 1),
                 window.column +
                     std::min(static_cast<std::int64_t>(offset.x()), window.columns - 1)};
}

std::optional<std::vector<std::int64_t>> GridPlace::elementAt(const QPointF& point,
                                                              const ArrayGrid& grid) const
{
    const std::optional<Cells> cell = cellAt(point);
    return cell ? grid.subscriptsAt(cell->row, cell->column) : std::nullopt;
}

GridPainter::GridPainter(const GridPlace& place)
    : m_place(place),
      m_image(allocated(QImage(dotsFor(place.window.columns, place.box.width()),
                               dotsFor(place.window.rows, place.box.height()),
                               QImage::Format_ARGB32_Premultiplied)))
{
    m_image.fill(Qt::transparent);
}

void GridPainter::fill(const Cells& cells, const QColor& colour)
{
    const Cells& window = m_place.window;
    const auto [left, right] =
        dotRange(cells.column - window.column, cells.columns, window.columns, m_image.width());
    const auto [top, bottom] =
        dotRange(cells.row - window.row, cells.rows, window.rows, m_image.height());
    const QRgb value = qPremultiply(colour.rgba());
    for (int row = top; row < bottom; ++row) {
        auto* dots = reinterpret_cast<QRgb*>(m_image.scanLine(row));
        std::fill(dots + left, dots + right, value);
    }
}

void GridPainter::draw(QPainter& painter, const QColor& gapColour, std::int64_t groupColumns) const
{
    // If Qt had no memory for the window's picture, the painter has no engine.
    requireMemory(painter.isActive());
    const QRectF& box = m_place.box;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    const bool isOnScreen = painter.paintEngine()->type() == QPaintEngine::Raster;
    painter.drawImage(box, isOnScreen ? m_image : enlargedForFile(m_image, box.size()));

    const qreal size = m_place.cellSize();
    const Cells& window = m_place.window;
    if (m_place.isRuled()) {
        for (std::int64_t row = 1; row < window.rows; ++row)
            painter.fillRect(QRectF(box.left(), box.top() + row * size - 1, box.width(), 1),
                             gapColour);
        for (std::int64_t column = 1; column < window.columns; ++column) {
            const bool endsGroup = groupColumns > 1 && (window.column + column) % groupColumns == 0;
            const qreal width = endsGroup ? (size > 8 ? 3 : 2) : 1;
            painter.fillRect(QRectF(box.left() + column * size - (width > 2 ? 2 : 1), box.top(),
                                    width, box.height()),
                             gapColour);
        }
    }
    painter.restore();
}

} // namespace tilescope::inline widgets
