#include "app/widgets/charts/diagram.h"

#include "app/widgets/painting.h"

#include <algorithm>

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr qreal kTreeIndentPx = 34;

void drawCells(QPainter& painter, const Plot& plot)
{
    const Scene& scene = plot.scene;
    const QFont font = uiFont(kSmallPx);
    const auto valueOf = [&](const Spot& spot) { return scene.seriesOf(spot).z[spot.point]; };
    const bool showsValues = std::ranges::all_of(scene.spots, [&](const Spot& spot) {
        const QRectF cell = plot.rectOf(spot);
        return cell.height() >= 16 &&
               textWidth(numberText(valueOf(spot)), font) + 4 <= cell.width();
    });
    for (const Spot& spot : scene.spots) {
        const QRectF cell = plot.rectOf(spot);
        const QColor colour = scene.heatColour(valueOf(spot));
        painter.fillRect(cell - (QMarginsF() + 0.5), colour);
        const QString text = showsValues ? numberText(valueOf(spot)) : "";
        const QRectF seen = cell & plot.plotArea();
        if (showsValues && seen.height() >= 16 && seen.width() >= textWidth(text, font) + 4)
            drawLabel(painter, seen, text, font, inkOn(colour), Qt::AlignHCenter);
        if (scene.isCurrent(spot))
            strokeRounded(painter, cell - (QMarginsF() + 2), 2, inkOn(colour), 2.5);
    }
}

void drawTimeline(QPainter& painter, const Plot& plot)
{
    const Scene& scene = plot.scene;
    for (const Spot& spot : scene.spots) {
        QRectF box = plot.rectOf(spot);
        if (scene.seriesOf(spot).z.empty()) {
            box.setWidth(std::max(box.width() - 1, 1.0));
            fillRounded(painter, box, 2, scene.colourOf(spot.series));
        } else {
            drawArrow(painter, pathThrough({box.topLeft(), box.bottomRight()}), scene.theme.ink,
                      1.25);
        }
    }
}

int depthOf(const Series& parts, std::size_t part)
{
    return parts.y[part] < 0 ? 0 : 1 + depthOf(parts, static_cast<std::size_t>(parts.y[part]));
}

/// A tree is drawn like an outline: each part has a row, and is indented under its parent.
void drawTree(QPainter& painter, const Plot& plot)
{
    const Figure& figure = plot.scene.figure;
    const Series& parts = figure.series.front();
    const Theme& theme = plot.scene.theme;
    const QFont font = uiFont(kSmallPx, QFont::Medium);
    const auto nameOf = [&](std::size_t part) { return coordinateText(figure.x, parts.x[part]); };
    const auto boxOf = [&](std::size_t part) {
        const qreal height = plot.pointAt(plot.barWidth, 0).y() - plot.pointAt(0, 0).y();
        return QRectF(kTreeIndentPx * depthOf(parts, part),
                      plot.keyAxis->coordToPixel(parts.x[part]) - height / 2,
                      textWidth(nameOf(part), font) + 24, height);
    };
    for (std::size_t part = 0; part < parts.x.size(); ++part) {
        const QRectF box = boxOf(part);
        if (parts.y[part] >= 0) {
            const QPointF top = boxOf(parts.y[part]).bottomLeft() + QPointF(kTreeIndentPx / 2, 0);
            painter.setPen(QPen(theme.neutral, 1.5));
            painter.drawPolyline(
                QPolygonF({top, {top.x(), box.center().y()}, {box.left(), box.center().y()}}));
        }
        const bool isLeaf = std::ranges::count(parts.y, parts.x[part]) == 0;
        fillRounded(painter, box, 6, isLeaf ? theme.ink : theme.untouched);
        drawLabel(painter, box, nameOf(part), font, isLeaf ? theme.stage : theme.ink,
                  Qt::AlignHCenter);
        drawNote(painter,
                 {box.topRight() + QPointF(10, 0), QPointF(plot.plotArea().right(), box.bottom())},
                 translated(parts.labels[part]), theme);
    }
}

} // namespace

void drawDiagram(QPainter& painter, const Plot& plot)
{
    if (plot.isZoomed())
        painter.setClipRect(plot.plotArea());
    if (plot.scene.is(Figure::Kind::Heat))
        drawCells(painter, plot);
    else if (plot.scene.is(Figure::Kind::Timeline))
        drawTimeline(painter, plot);
    else if (plot.scene.is(Figure::Kind::Tree) && !plot.scene.spots.empty())
        drawTree(painter, plot);
}

} // namespace tilescope::inline widgets::inline charts
