#include "app/widgets/painting.h"

#include <QFontMetricsF>
#include <cmath>

namespace tilescope::inline widgets {

qreal textWidth(const QString& text, const QFont& font)
{
    return QFontMetricsF(font).horizontalAdvance(text);
}

QFont fittedFont(QFont font, const QString& text, qreal width, int leastPixels)
{
    while (font.pixelSize() > leastPixels && textWidth(text, font) > width)
        font.setPixelSize(font.pixelSize() - 1);
    return font;
}

qreal drawLabel(QPainter& painter, const QRectF& box, const QString& text, const QFont& font,
                const QColor& colour, Qt::Alignment alignment)
{
    const QFontMetricsF metrics(font);
    const QString shown = metrics.horizontalAdvance(text) <= box.width() + 1
                              ? text
                              : metrics.elidedText(text, Qt::ElideRight, box.width());
    const qreal width = metrics.horizontalAdvance(shown);
    qreal left = box.left();
    if (alignment & Qt::AlignHCenter)
        left = box.center().x() - width / 2;
    else if (alignment & Qt::AlignRight)
        left = box.right() - width;
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(QPointF(left, qRound(box.center().y() + metrics.capHeight() / 2)), shown);
    return width;
}

qreal drawNote(QPainter& painter, const QRectF& box, const QString& text, const Theme& theme,
               Qt::Alignment alignment)
{
    return drawLabel(painter, box, text, uiFont(kSmallPx), theme.muted, alignment);
}

QRectF widerSideOf(QRectF box, qreal x)
{
    if (box.center().x() < x)
        box.setRight(std::min(box.right(), x));
    else
        box.setLeft(std::max(box.left(), x));
    return box;
}

qreal drawHeading(QPainter& painter, const QRectF& box, const QString& title, const QString& remark,
                  const Theme& theme)
{
    const qreal start =
        drawLabel(painter, box, title, uiFont(kTitlePx, QFont::DemiBold), theme.ink) + 12;
    return start + drawLabel(painter, box.adjusted(start, 2, 0, 0), remark,
                             fittedFont(uiFont(kSmallPx), remark, box.width() - start, 10),
                             theme.muted);
}

void fillRounded(QPainter& painter, const QRectF& box, qreal radius, const QColor& colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(box, radius, radius);
}

void strokeRounded(QPainter& painter, const QRectF& box, qreal radius, const QColor& colour,
                   qreal width, Qt::PenStyle style)
{
    painter.setPen(QPen(colour, width, style, Qt::FlatCap));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(box, radius, radius);
}

void fillPolygon(QPainter& painter, const QPolygonF& corners, const QColor& colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(corners);
}

void drawDisc(QPainter& painter, const QPointF& centre, qreal radius, const QColor& colour,
              const QPen& rim)
{
    painter.setPen(rim);
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
}

QPainterPath pathThrough(const QPolygonF& corners)
{
    QPainterPath path;
    path.addPolygon(corners);
    return path;
}

QPainterPath wireBetween(const QPointF& from, const QPointF& to)
{
    const qreal reach = (to.y() - from.y()) * 0.65;
    QPainterPath path(from);
    path.cubicTo(from + QPointF(0, reach), to - QPointF(0, reach), to);
    return path;
}

void drawArrow(QPainter& painter, const QPainterPath& path, const QColor& colour, qreal width,
               Qt::PenStyle style)
{
    const qreal length = path.length();
    const qreal head = 4 + 2 * width;
    if (length < 1)
        return;
    painter.strokePath(path, QPen(colour, width, style, Qt::FlatCap, Qt::RoundJoin));
    const QPointF tip = path.currentPosition();
    const QPointF before = path.pointAtPercent(std::max(0.0, 1 - 3 / length));
    const QPointF along = (tip - before) / std::max(QLineF(before, tip).length(), 1e-6);
    const QPointF across = QPointF(-along.y(), along.x()) * head * 0.6;
    const QPointF point = tip + along * width;
    fillPolygon(painter,
                QPolygonF{point, point - along * head + across, point - along * head - across},
                colour);
}

double eased(double phase, double begin, double end)
{
    const double share = qBound(0.0, (phase - begin) / (end - begin), 1.0);
    return share * share * (3 - 2 * share);
}

QString valueText(double value)
{
    if (std::abs(value) < 1e5 && (value == std::floor(value) || std::abs(value) >= 100))
        return QString::number(std::llround(value));
    const bool isExtreme = std::abs(value) >= 1e5 || std::abs(value) < 0.1;
    return QString::number(value, 'g', isExtreme ? 2 : 3).replace("e+0", "e").replace("e+", "e");
}

} // namespace tilescope::inline widgets
