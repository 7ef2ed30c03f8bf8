#include "app/pages/wrong_marks.h"

#include <algorithm>

namespace tilescope::inline pages {
namespace {

void drawCrosses(QPainter& painter, const GridPlace& place, const Cells& cells,
                 const QColor& colour)
{
    const Cells& window = place.window;
    const std::int64_t bottom = std::min(cells.row + cells.rows, window.row + window.rows);
    const std::int64_t right =
        std::min(cells.column + cells.columns, window.column + window.columns);
    for (std::int64_t row = std::max(cells.row, window.row); row < bottom; ++row)
        for (std::int64_t column = std::max(cells.column, window.column); column < right; ++column)
            drawCross(painter, place.rectOf({row, column}), colour);
}

} // namespace

void drawCross(QPainter& painter, const QRectF& cell, const QColor& colour)
{
    const qreal inset = 0.3 * cell.width();
    const QRectF cross = cell.adjusted(inset, inset, -inset, -inset).translated(-0.5, -0.5);
    painter.setPen(QPen(colour, 1.25, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(cross.topLeft(), cross.bottomRight());
    painter.drawLine(cross.topRight(), cross.bottomLeft());
}

void drawWrongCells(QPainter& painter, const GridPlace& place, std::span<const Cells> wrong,
                    const Theme& theme, double opacity)
{
    if (wrong.empty())
        return;
    QColor colour = theme.refusal;
    colour.setAlphaF(static_cast<float>(opacity));
    GridPainter grid(place);
    for (const Cells& cells : wrong)
        grid.fill(cells, colour);
    grid.draw(painter, theme.stage);
    if (place.cellSize() >= kSmallestCrossedCell)
        for (const Cells& cells : wrong)
            drawCrosses(painter, place, cells, theme.stage);
}

} // namespace tilescope::inline pages
