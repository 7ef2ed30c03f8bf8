#include "app/widgets/charts/scene.h"

#include "app/widgets/painting.h"

#include <QCoreApplication>
#include <algorithm>
#include <array>
#include <cmath>

namespace tilescope::inline widgets::inline charts {
namespace {

/// Charts cannot place infinities, and a ratio of two zeros makes one easily.
void takeGaps(Series& series, std::vector<Scene::Gap>& gaps)
{
    for (std::size_t at = std::min(series.x.size(), series.y.size()); at-- > 0;) {
        const double value = at < series.z.size() ? series.z[at] : series.y[at];
        if (std::isfinite(series.x[at]) && std::isfinite(series.y[at]) && std::isfinite(value))
            continue;
        if (std::isfinite(series.x[at]))
            gaps.push_back({series.x[at], series.y[at],
                            at < series.labels.size() ? series.labels[at] : Message()});
        const auto drop = [at](auto&... lists) {
            ((at < lists.size() ? void(lists.erase(lists.begin() + at)) : void()), ...);
        };
        drop(series.x, series.y, series.z, series.low, series.high, series.labels);
    }
}

/// Returns the bottom of the heading.
qreal layOutHeading(Scene& scene, qreal titleInset)
{
    const QRectF& area = scene.area;
    const auto measured = [&](const Message& words, const TextStyle& style, qreal width) {
        return RichText(words, style, scene.theme, scene.hues, width);
    };
    const qreal width = area.width() - titleInset;
    scene.titleStyle = {scene.isWide() ? kHeadlinePx : kTitlePx, QFont::DemiBold};
    if (measured(scene.figure.title, scene.titleStyle, width).lineCount() > 1)
        scene.titleStyle.pixels = scene.isWide() ? kTitlePx : kBodyPx;
    const qreal height = measured(scene.figure.title, scene.titleStyle, width).size().height();
    scene.titleBox = {area.left(), area.top(), width, std::max<qreal>(height, 22)};

    const Figure& figure = scene.figure;
    if (!figure.series.empty())
        scene.sourceText = sourceLabel(figure.source);
    if (!figure.device.empty() && (scene.isWide() || figure.source == Source::Recorded))
        scene.sourceText = QCoreApplication::translate("Chart", "%1 on %2")
                               .arg(scene.sourceText, QString::fromStdString(figure.device));
    const qreal taken = textWidth(scene.sourceText, uiFont(kSmallPx, QFont::Medium)) + 16;
    // A long name of a device has a line to itself.
    const bool isApart = taken > area.width() * 0.6;
    const qreal indent = scene.sourceText.isEmpty() || isApart ? 0 : taken;
    const QSizeF size = measured(figure.subtitle, {kSmallPx}, area.width() - indent).size();
    scene.subtitleBox = {area.left() + indent,
                         scene.titleBox.bottom() + 3 + (isApart ? kChartLinePx : 0),
                         area.width() - indent, std::max(size.height(), kChartLinePx)};
    return scene.subtitleBox.bottom();
}

void stackBars(Scene& scene)
{
    for (std::size_t own = 0; own < scene.figure.series.size(); ++own) {
        const Series& series = scene.figure.series[own];
        for (std::size_t point = 0; point < series.x.size(); ++point) {
            double& total = scene.totals[series.x[point]];
            scene.segments.push_back({own, point, total, total + series.y[point]});
            total += series.y[point];
        }
    }
}

/// On a logarithmic scale a bar's first part would look the largest, whatever its size. So the
/// whole bar keeps its length, and each part takes its share of that.
void shareOutBars(Scene& scene)
{
    for (Scene::Segment& segment : scene.segments) {
        const double total = scene.totals[scene.figure.series[segment.series].x[segment.point]];
        for (double* edge : {&segment.base, &segment.end})
            *edge =
                scene.y.lower * (total > 0 ? std::pow(total / scene.y.lower, *edge / total) : 1);
    }
}

/// How many series before this one have its array, or like it have none.
std::size_t rankAmongItsColour(const Figure& figure, std::size_t series)
{
    const auto before = std::span(figure.series).first(series);
    return std::ranges::count(before, figure.series[series].array, &Series::array);
}

} // namespace

Scene::Scene(Figure shown, Hues colours, const Theme& look, const QRectF& room, qreal titleInset)
    : figure(std::move(shown)), hues(std::move(colours)), theme(look), area(room)
{
    for (Series& series : figure.series)
        takeGaps(series, gaps);
    const qreal top = layOutHeading(*this, titleInset);
    if (figure.series.empty()) {
        naturalHeight = top - area.top();
        return;
    }
    if (hasBars())
        stackBars(*this);
    if (const std::vector<double>& heat = figure.series[0].z; !heat.empty()) {
        leastHeat = std::ranges::min(heat);
        mostHeat = std::ranges::max(heat);
    }
    layOutPlot(*this, top);
    if (figure.y.isLogarithmic)
        shareOutBars(*this);
}

bool Scene::isCurrent(const Spot& spot) const
{
    const Series& series = figure.series[spot.series];
    return figure.currentX == series.x[spot.point] &&
           (figure.currentY ? figure.currentY == series.y[spot.point]
                            : figure.kind != Figure::Kind::Heat);
}

QPointF Scene::pointAt(double xValue, double yValue) const
{
    const QPointF upright(x.pixelOf(xValue), y.pixelOf(yValue));
    return isRows() ? upright.transposed() : upright;
}

QRectF Scene::rectOf(const Segment& segment) const
{
    const Series& series = figure.series[segment.series];
    const double at = series.x[segment.point];
    const QPointF half = isRows() ? QPointF(0, barThickness / 2) : QPointF(barThickness / 2, 0);
    return QRectF(pointAt(at, segment.base) - half, pointAt(at, segment.end) + half).normalized();
}

QRectF Scene::cellAt(double column, double row) const
{
    return {pointAt(column - 0.5, row + 0.5), pointAt(column + 0.5, row - 0.5)};
}

QPointF Scene::pointOf(const Gap& gap) const
{
    return pointAt(gap.x, std::isfinite(gap.y) ? gap.y : y.lower);
}

std::optional<Scene::Spot> Scene::spotAt(const QPointF& point) const
{
    for (const Segment& segment : segments) {
        if (rectOf(segment).adjusted(-1, -1, 1, 1).contains(point))
            return Spot{segment.series, segment.point};
    }
    constexpr qreal kReach = 24;
    std::optional<Spot> nearest;
    qreal least = kReach;
    for (std::size_t own = 0; own < figure.series.size() && !hasBars() && !isDiagram(); ++own) {
        const Series& series = figure.series[own];
        for (std::size_t at = 0; at < series.x.size(); ++at) {
            const bool isCell = figure.kind == Figure::Kind::Heat;
            if (isCell && cellAt(series.x[at], series.y[at]).contains(point))
                return Spot{own, at};
            const qreal distance = QLineF(point, pointAt(series.x[at], series.y[at])).length();
            if (!isCell && distance < least) {
                least = distance;
                nearest = Spot{own, at};
            }
        }
    }
    return nearest;
}

int Scene::marksIn(const QRectF& box) const
{
    if (hasBars())
        return static_cast<int>(std::ranges::count_if(
            segments, [&](const Segment& segment) { return rectOf(segment).intersects(box); }));
    const QRectF nearby = box + (QMarginsF() + 3);
    // A line that passes through a box crosses one of its diagonals.
    const std::array diagonals{QLineF(box.topLeft(), box.bottomRight()),
                               QLineF(box.topRight(), box.bottomLeft())};
    int count = 0;
    for (const Series& series : figure.series) {
        const bool isCurve = figure.kind == Figure::Kind::Lines && series.isJoined;
        for (std::size_t at = 0; at < series.x.size(); ++at) {
            const std::size_t from = isCurve && at > 0 ? at - 1 : at;
            const QLineF piece(pointAt(series.x[from], series.y[from]),
                               pointAt(series.x[at], series.y[at]));
            count += nearby.contains(piece.p2()) ||
                     std::ranges::any_of(diagonals, [&](const QLineF& diagonal) {
                         return piece.intersects(diagonal) == QLineF::BoundedIntersection;
                     });
        }
    }
    return count;
}

QColor Scene::colourOf(std::size_t series) const
{
    const std::size_t rank = rankAmongItsColour(figure, series);
    const int hue = hues.of(figure.series[series].array);
    if (hue != Hues::kNone)
        return theme.wash(hue, hasBars() ? 1 - 0.28 * static_cast<double>(rank % 3) : 1);
    if (!hasBars() && !isDiagram())
        return rank % 2 == 0 ? theme.muted : theme.ink;
    const std::array greys{theme.neutral, theme.isDark ? theme.muted : theme.muted.lighter(115),
                           theme.ink, theme.rule};
    return greys[rank % greys.size()];
}

Qt::PenStyle Scene::dashesOf(std::size_t series) const
{
    constexpr std::array kStyles{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    return kStyles[rankAmongItsColour(figure, series) % kStyles.size()];
}

QColor Scene::heatColour(double value) const
{
    // Misses span orders of magnitude, and the interesting ones are the few.
    const auto scaled = [&](double own) { return leastHeat > 0 ? std::log(own) : own; };
    const double span = scaled(mostHeat) - scaled(leastHeat);
    return blended(theme.untouched, blended(theme.ink, theme.muted, 0.35),
                   span > 0 ? (scaled(value) - scaled(leastHeat)) / span : 0);
}

QFont Scene::fontOf(std::size_t series, int pixels) const
{
    return figure.series[series].array.empty() ? uiFont(pixels, QFont::Medium)
                                               : codeFont(pixels, QFont::Bold);
}

QString Scene::labelInside(const Segment& segment) const
{
    const QString name = translated(figure.series[segment.series].name);
    const bool fits = textWidth(name, fontOf(segment.series)) + 8 <= rectOf(segment).width();
    return isRows() && figure.series.size() > 1 && barThickness >= 13 && fits ? name : QString();
}

} // namespace tilescope::inline widgets::inline charts
