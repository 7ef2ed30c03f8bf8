#pragma once

#include "app/widgets/grid_painter.h"
#include "app/widgets/theme.h"

namespace tilescope::inline pages {

/// Cells smaller than this many pixels have no room for a cross.
constexpr qreal kSmallestCrossedCell = 7;

void drawCross(QPainter& painter, const QRectF& cell, const QColor& colour);

/// Paints wrong elements over an array in the colour of faults, each with a cross if it has room.
/// At an `opacity` below 1, what is under them still shows.
void drawWrongCells(QPainter& painter, const GridPlace& place, std::span<const Cells> wrong,
                    const Theme& theme, double opacity = 1);

} // namespace tilescope::inline pages
