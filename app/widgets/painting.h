#pragma once

#include "app/widgets/theme.h"

#include <QPainter>
#include <QPainterPath>

// Drawing functions that every picture uses, so that they all look alike.

namespace tilescope::inline widgets {

[[nodiscard]] qreal textWidth(const QString& text, const QFont& font);
/// The font, or a smaller one down to `leastPixels`, so that the text is no wider than `width`.
[[nodiscard]] QFont fittedFont(QFont font, const QString& text, qreal width, int leastPixels = 9);

/// What a page of this width leaves free at its left and its right.
[[nodiscard]] constexpr int sideMargin(qreal width)
{
    return width > 700 ? 30 : 18;
}

/// One line of text, centred in the box's height and cut short with "…" if it is too wide.
/// Returns the width that it took.
qreal drawLabel(QPainter& painter, const QRectF& box, const QString& text, const QFont& font,
                const QColor& colour, Qt::Alignment alignment = Qt::AlignLeft);

/// A label in small, muted type.
qreal drawNote(QPainter& painter, const QRectF& box, const QString& text, const Theme& theme,
               Qt::Alignment alignment = Qt::AlignLeft);

/// The wider of the two parts into which a vertical line at `x` cuts a box, for the line's label.
[[nodiscard]] QRectF widerSideOf(QRectF box, qreal x);

/// A bold title, and a muted remark after it. Returns the width that they took.
qreal drawHeading(QPainter& painter, const QRectF& box, const QString& title, const QString& remark,
                  const Theme& theme);

void fillRounded(QPainter& painter, const QRectF& box, qreal radius, const QColor& colour);
void strokeRounded(QPainter& painter, const QRectF& box, qreal radius, const QColor& colour,
                   qreal width = 1.5, Qt::PenStyle style = Qt::SolidLine);

void fillPolygon(QPainter& painter, const QPolygonF& corners, const QColor& colour);
void drawDisc(QPainter& painter, const QPointF& centre, qreal radius, const QColor& colour,
              const QPen& rim = Qt::NoPen);

/// Straight lines from each corner to the next.
[[nodiscard]] QPainterPath pathThrough(const QPolygonF& corners);
/// An S-shaped wire that leaves and arrives vertically.
[[nodiscard]] QPainterPath wireBetween(const QPointF& from, const QPointF& to);

/// A path with an arrowhead at its end.
void drawArrow(QPainter& painter, const QPainterPath& path, const QColor& colour, qreal width = 2,
               Qt::PenStyle style = Qt::SolidLine);

/// How far a movement has come that runs from phase `begin` to `end`: 0 to 1, eased at both ends.
[[nodiscard]] double eased(double phase, double begin = 0, double end = 1);

/// A value as short as a cell needs it: "38", "0.25", "1.2e6".
[[nodiscard]] QString valueText(double value);

} // namespace tilescope::inline widgets
