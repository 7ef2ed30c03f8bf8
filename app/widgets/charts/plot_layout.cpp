// Where a chart's legend, axes and bars go.

#include "app/widgets/charts/diagram.h"
#include "app/widgets/charts/scene.h"
#include "app/widgets/painting.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tilescope::inline widgets::inline charts {
namespace {

/// A marker further out than this many times the data would flatten it. It is named at the edge.
constexpr double kFurthestMarker = 8;
constexpr qreal kLowestPlot = 70;

struct Extent {
    bool isLogarithmic = false;
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void add(double value)
    {
        if (!isLogarithmic || value > 0) {
            least = std::min(least, value);
            most = std::max(most, value);
        }
    }
    void add(const std::vector<double>& values)
    {
        for (const double value : values)
            add(value);
    }
};

Extent extentOf(const Scene& scene, bool isX)
{
    const Figure& figure = scene.figure;
    Extent extent{(isX ? figure.x : figure.y).isLogarithmic};
    for (const Series& series : figure.series) {
        if (isX || !scene.hasBars()) // bars count by their totals
            extent.add(isX ? series.x : series.y);
        if (!isX)
            extent.add(series.high);
    }
    for (const auto& [at, total] : scene.totals)
        extent.add(isX ? at : total);
    for (const Scene::Gap& gap : scene.gaps)
        extent.add(isX ? gap.x : 0);
    if (!isX)
        extent.add(0);
    if (extent.least > extent.most)
        extent.add(1);
    const double reach = extent.most * kFurthestMarker;
    for (const Marker& marker : figure.markers) {
        if (marker.isOnX == isX && (extent.isLogarithmic || marker.value <= reach))
            extent.add(marker.value);
    }
    return extent;
}

qreal widest(const std::vector<Ruler::Tick>& ticks, const QFont& font)
{
    qreal width = 0;
    for (const Ruler::Tick& tick : ticks)
        width = std::max(width, textWidth(tick.label, font));
    return width;
}

Ruler categoryRuler(const Axis& axis)
{
    Ruler ruler{-0.5, static_cast<double>(std::max<std::size_t>(axis.categories.size(), 1)) - 0.5};
    for (const Message& category : axis.categories)
        ruler.ticks.push_back({static_cast<double>(ruler.ticks.size()), translated(category)});
    return ruler;
}

bool hasOnlyWholeX(const Figure& figure)
{
    return std::ranges::all_of(figure.series, [](const Series& series) {
        return std::ranges::all_of(series.x, [](double x) { return x == std::floor(x); });
    });
}

/// Room for half a column beyond the first and the last.
void widenForColumns(const Scene& scene, Extent& extent)
{
    const auto gaps = static_cast<double>(std::max<std::size_t>(scene.totals.size(), 2) - 1);
    const double first = scene.totals.begin()->first;
    const double last = scene.totals.rbegin()->first;
    if (extent.isLogarithmic && first > 0) {
        const double half = last > first ? std::pow(last / first, 0.5 / gaps) : 2;
        extent.add({first / half, last * half});
    } else {
        const double half = last > first ? (last - first) / gaps / 2 : 0.5;
        extent.add({first - half, last + half});
    }
}

Ruler rulerAcross(const Scene& scene, qreal width)
{
    const Figure& figure = scene.figure;
    if (!figure.x.categories.empty())
        return categoryRuler(figure.x);
    Extent extent = extentOf(scene, true);
    if (!scene.totals.empty())
        widenForColumns(scene, extent);
    const int tickCount = std::clamp(static_cast<int>(width / 55), 2, 10);
    const bool isWhole = hasOnlyWholeX(figure);
    const bool isLoose = figure.kind == Figure::Kind::Points;
    if (extent.isLogarithmic)
        return Ruler::logarithmic(extent.least, extent.most, tickCount, isWhole ? 2 : 10, isLoose);
    if (!figure.parameter.empty())
        return Ruler::ofSizes(extent.least, extent.most, tickCount);
    Ruler ruler = Ruler::linear(extent.least, extent.most, tickCount, isLoose);
    if (isWhole)
        std::erase_if(ruler.ticks, [](auto& tick) { return tick.value != std::floor(tick.value); });
    return ruler;
}

Ruler rulerUp(const Scene& scene, qreal height, bool endsOnTicks)
{
    if (!scene.figure.y.categories.empty())
        return categoryRuler(scene.figure.y);
    const Extent extent = extentOf(scene, false);
    const int tickCount = std::clamp(static_cast<int>(height / 40), 2, 6);
    if (!extent.isLogarithmic)
        return Ruler::linear(extent.least, extent.most, tickCount, endsOnTicks);
    // The shortest bar needs a length too.
    return Ruler::logarithmic(scene.hasBars() ? extent.least / 2 : extent.least, extent.most,
                              tickCount, 10, true);
}

qreal layOutLegend(Scene& scene, qreal top)
{
    QPointF corner(scene.area.left(), top + 5);
    for (std::size_t own = 0; own < scene.figure.series.size(); ++own) {
        const Series& series = scene.figure.series[own];
        if (series.name.empty() || std::ranges::count(series.y, 0) == std::ssize(series.y))
            continue;
        const qreal width = textWidth(translated(series.name), scene.fontOf(own)) + 22;
        if (corner.x() > scene.area.left() && corner.x() + width > scene.area.right())
            corner = {scene.area.left(), corner.y() + kChartLinePx};
        scene.legend.emplace_back(own, QRectF(corner, QSizeF(width, kChartLinePx)));
        corner.rx() += width + 12;
    }
    return scene.legend.empty() ? top : corner.y() + kChartLinePx;
}

/// A legend is needed unless each series that can be seen has its name inside one of its bars.
bool namesEverySeries(const Scene& scene)
{
    for (std::size_t own = 0; own < scene.figure.series.size(); ++own) {
        bool isSeen = false;
        bool isNamed = false;
        for (const Scene::Segment& segment : scene.segments) {
            isSeen |= segment.series == own && scene.rectOf(segment).width() >= 1;
            isNamed |= segment.series == own && !scene.labelInside(segment).isEmpty();
        }
        if (isSeen && !isNamed)
            return false;
    }
    return true;
}

void layOutRows(Scene& scene, qreal top)
{
    const QRectF& area = scene.area;
    scene.x = categoryRuler(scene.figure.x);
    const auto rows = scene.x.upper - scene.x.lower;
    const qreal labelWidth = widest(scene.x.ticks, uiFont(kSmallPx + 1, QFont::DemiBold)) + 12;
    top += 8 + kChartLinePx * std::min<qreal>(scene.figure.markers.size(), 2);
    // The last value hangs a little below its bar.
    const qreal caption = scene.isWide() ? kChartLinePx + 8 : 3;
    const bool hasLongLabels = labelWidth > area.width() * 0.33;
    const qreal leastPitch = hasLongLabels ? 25 : 16;
    scene.hasLabelsAbove = hasLongLabels && area.bottom() - caption - top >= rows * leastPitch;
    scene.leastHeight = top - area.top() + rows * leastPitch + caption;
    const qreal wanted = scene.hasLabelsAbove ? 44 : rows <= 3 ? 40 : 28;
    const qreal pitch =
        std::clamp((area.bottom() - caption - top) / rows, 4.0, scene.isWide() ? 64 : wanted + 16);
    scene.naturalHeight = top - area.top() + rows * (scene.isWide() ? 52 : wanted) + caption;
    scene.barThickness = std::round(scene.hasLabelsAbove ? std::max(pitch * 0.8 - 18, 3.0)
                                                         : pitch * (rows <= 3 ? 0.65 : 0.72));

    qreal valueWidth = 0;
    for (const auto& [at, total] : scene.totals)
        valueWidth =
            std::max(valueWidth, textWidth(numberText(total), uiFont(kBodyPx, QFont::Bold)));
    const qreal left =
        area.left() + (scene.hasLabelsAbove ? 0 : std::min(labelWidth, area.width() * 0.55));
    scene.plot = {left, top, std::max(area.right() - valueWidth - 10 - left, 10.0), rows * pitch};
    scene.y = rulerUp(scene, 0, false);
    scene.y.from = scene.plot.left();
    scene.y.to = scene.plot.right();
    if (scene.hasLabelsAbove) {
        // Each bar sits at the foot of its row, under its label.
        const double shift = 0.5 - (scene.barThickness / 2 + 2) / pitch;
        scene.x.lower -= shift;
        scene.x.upper -= shift;
    }
    scene.x.from = scene.plot.top();
    scene.x.to = scene.plot.bottom();
}

void layOutUpright(Scene& scene, qreal top)
{
    const Figure& figure = scene.figure;
    const QRectF& area = scene.area;
    // A few columns carry their values, and need no scale.
    const bool carriesValues = scene.hasBars() && !figure.x.categories.empty() &&
                               area.width() / static_cast<qreal>(figure.x.categories.size()) > 40;
    const bool isHeat = figure.kind == Figure::Kind::Heat;
    top += (carriesValues ? 28 : 18) + (scene.isWide() || isHeat ? kChartLinePx + 4 : 0);
    const qreal foot = kChartLinePx + 7 + (figure.x.label.empty() ? 0 : kChartLinePx + 2);
    const qreal height = std::max(area.bottom() - foot - top, 10.0);
    scene.leastHeight = top - area.top() + kLowestPlot + foot;
    scene.y = rulerUp(scene, height, !carriesValues);
    if (carriesValues)
        scene.y.ticks.clear();

    const qreal left = area.left() + (carriesValues ? 0 : widest(scene.y.ticks, uiFont()) + 6);
    scene.plot = {left, top, std::max(area.right() - left, 10.0), height};
    scene.x = rulerAcross(scene, scene.plot.width());
    // Points at either end keep their whole dot and their label.
    const qreal inset = scene.hasBars() || isHeat ? 0 : 10;
    scene.x.from = scene.plot.left() + inset;
    scene.x.to = scene.plot.right() - inset;
    scene.y.from = scene.plot.bottom();
    scene.y.to = scene.plot.top();

    qreal pitch = scene.plot.width() / std::max<qreal>(figure.x.categories.size(), 1);
    for (auto bar = scene.totals.begin(); bar != scene.totals.end(); ++bar) {
        if (bar != scene.totals.begin())
            pitch = std::min(pitch,
                             scene.x.pixelOf(bar->first) - scene.x.pixelOf(std::prev(bar)->first));
    }
    scene.barThickness = std::clamp(pitch * (pitch < 12 ? 0.8 : 0.72), 1.0, 72.0);
}

} // namespace

void layOutPlot(Scene& scene, qreal top)
{
    const bool hasSeveral = scene.figure.series.size() > 1;
    if (scene.isDiagram())
        return layOutDiagram(scene, hasSeveral ? layOutLegend(scene, top) : top);
    if (!scene.isRows())
        return layOutUpright(scene, hasSeveral ? layOutLegend(scene, top) : top);
    layOutRows(scene, top);
    if (hasSeveral && (scene.y.isLogarithmic || !namesEverySeries(scene)))
        layOutRows(scene, layOutLegend(scene, top));
}

} // namespace tilescope::inline widgets::inline charts
