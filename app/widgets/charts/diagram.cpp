#include "app/widgets/charts/diagram.h"

#include "app/widgets/painting.h"

#include <QCoreApplication>
#include <algorithm>
#include <cmath>

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr qreal kTimeAxisPx = 2 * kChartLinePx + 9;
constexpr qreal kTreeIndentPx = 34;

/// A tree is drawn like an outline: each part has a row, and is indented under its parent.
int depthOf(const Series& parts, std::size_t part)
{
    return parts.y[part] < 0 ? 0 : 1 + depthOf(parts, static_cast<std::size_t>(parts.y[part]));
}

QString laneName(const Scene& scene, double lane)
{
    return translated(scene.figure.x.categories[static_cast<std::size_t>(lane)]);
}

QRectF barOf(const Scene& scene, const Series& series, std::size_t at)
{
    const qreal left = scene.y.pixelOf(series.low[at]);
    return {left, scene.x.pixelOf(series.x[at]) - scene.barThickness / 2,
            std::max(scene.y.pixelOf(series.high[at]) - left - 1, 1.0), scene.barThickness};
}

/// From the edge of one lane's bars to the facing edge of the other's.
QLineF arrowOf(const Scene& scene, const Series& series, std::size_t at)
{
    const qreal edge = std::copysign(scene.barThickness / 2, series.z[at] - series.x[at]);
    return {scene.y.pixelOf(series.low[at]), scene.x.pixelOf(series.x[at]) + edge,
            scene.y.pixelOf(series.high[at]), scene.x.pixelOf(series.z[at]) - edge};
}

void drawTimeAxis(QPainter& painter, const Scene& scene)
{
    const QRectF& plot = scene.plot;
    for (const Ruler::Tick& tick : scene.y.ticks) {
        const qreal at = scene.y.pixelOf(tick.value);
        painter.setPen(QPen(scene.theme.rule, 1));
        painter.drawLine(QPointF(at, plot.top()), QPointF(at, plot.bottom()));
        drawLabel(painter, {at - 30, plot.bottom() + 6, 60, kChartLinePx}, tick.label,
                  uiFont(kSmallPx), scene.theme.muted, Qt::AlignHCenter);
    }
    drawLabel(painter, {plot.left(), plot.bottom() + 8 + kChartLinePx, plot.width(), kChartLinePx},
              translated(scene.figure.y.label), uiFont(kSmallPx), scene.theme.muted,
              Qt::AlignHCenter);
}

void drawTimeline(QPainter& painter, const Scene& scene)
{
    drawTimeAxis(painter, scene);
    // Where the lanes are crowded, only some have their names.
    const qreal pitch = scene.x.pixelOf(1) - scene.x.pixelOf(0);
    const auto stride = static_cast<std::size_t>(std::ceil(kSmallPx / pitch));
    for (std::size_t lane = 0; lane < scene.figure.x.categories.size(); lane += stride)
        drawLabel(painter,
                  {scene.area.left(), scene.x.pixelOf(lane) - 9,
                   scene.plot.left() - scene.area.left() - 8, kChartLinePx},
                  laneName(scene, lane), uiFont(kSmallPx), scene.theme.ink);
    for (std::size_t own = 0; own < scene.figure.series.size(); ++own) {
        const Series& series = scene.figure.series[own];
        for (std::size_t at = 0; at < series.x.size(); ++at) {
            if (series.z.empty())
                fillRounded(painter, barOf(scene, series, at), 2, scene.colourOf(own));
            else
                drawMessageArrow(painter, arrowOf(scene, series, at), scene.theme);
        }
    }
}

void drawTree(QPainter& painter, const Scene& scene)
{
    const Series& parts = scene.figure.series.front();
    const Theme& theme = scene.theme;
    const QFont font = uiFont(kSmallPx, QFont::Medium);
    const auto boxOf = [&](std::size_t part) {
        return QRectF(scene.plot.left() + kTreeIndentPx * depthOf(parts, part),
                      scene.x.pixelOf(parts.x[part]) - scene.barThickness / 2,
                      textWidth(laneName(scene, parts.x[part]), font) + 24, scene.barThickness);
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
        drawLabel(painter, box, laneName(scene, parts.x[part]), font,
                  isLeaf ? theme.stage : theme.ink, Qt::AlignHCenter);
        drawLabel(painter,
                  {QPointF(box.right() + 10, box.top()), QPointF(scene.plot.right(), box.bottom())},
                  translated(parts.labels[part]), uiFont(kSmallPx), theme.muted);
    }
}

} // namespace

void layOutDiagram(Scene& scene, qreal top)
{
    const Figure& figure = scene.figure;
    const bool isTree = figure.kind == Figure::Kind::Tree;
    const bool hasArrows =
        std::ranges::any_of(figure.series, [](const Series& series) { return !series.z.empty(); });
    const auto lanes = static_cast<qreal>(std::max<std::size_t>(figure.x.categories.size(), 1));
    const qreal foot = isTree ? 0 : kTimeAxisPx;
    const qreal wanted = hasArrows ? std::max(200 / lanes, 44.0) : 34;
    top += 10;
    const qreal pitch =
        std::clamp((scene.area.bottom() - foot - top) / lanes, 2.0, isTree ? wanted : 1.7 * wanted);
    scene.naturalHeight = top - scene.area.top() + lanes * wanted + foot;
    scene.barThickness = hasArrows ? std::min(pitch * 0.4, 32.0) : pitch * 0.76;

    qreal labelWidth = 0;
    double end = 0;
    for (std::size_t lane = 0; lane < figure.x.categories.size() && !isTree; ++lane)
        labelWidth = std::max(labelWidth, textWidth(laneName(scene, lane), uiFont(kSmallPx)) + 14);
    for (const Series& series : figure.series)
        for (const double time : series.high)
            end = std::max(end, time);
    const qreal left = scene.area.left() + std::min(labelWidth, scene.area.width() * 0.45);
    scene.plot = {left, top, std::max(scene.area.right() - 12 - left, 10.0), lanes * pitch};
    scene.x = {.lower = -0.5, .upper = lanes - 0.5, .from = top, .to = scene.plot.bottom()};
    scene.y = Ruler::linear(0, end, std::clamp(qRound(scene.plot.width() / 70), 2, 10), false);
    scene.y.from = scene.plot.left();
    scene.y.to = scene.plot.right();
}

void drawDiagram(QPainter& painter, const Scene& scene)
{
    (scene.figure.kind == Figure::Kind::Tree ? drawTree : drawTimeline)(painter, scene);
}

void drawMessageArrow(QPainter& painter, const QLineF& line, const Theme& theme)
{
    QPainterPath path(line.p1());
    path.lineTo(line.p2());
    drawArrow(painter, path, theme.ink, 1.25);
}

QString describeDiagram(const Scene& scene, const QPointF& point)
{
    for (const Series& series : scene.figure.series) {
        for (std::size_t at = 0; at < series.low.size(); ++at) {
            const QLineF arrow = series.z.empty() ? QLineF() : arrowOf(scene, series, at);
            const QRectF box =
                series.z.empty() ? barOf(scene, series, at) : QRectF(arrow.p1(), arrow.p2());
            if (!box.normalized().adjusted(-2, 0, 2, 0).contains(point))
                continue;
            return QCoreApplication::translate("Chart", "%1\n%2\n%3: from %4 to %5")
                .arg(translated(at < series.labels.size() ? series.labels[at] : series.name),
                     laneName(scene, series.x[at]), translated(scene.figure.y.label),
                     numberText(series.low[at]), numberText(series.high[at]));
        }
    }
    return {};
}

} // namespace tilescope::inline widgets::inline charts
