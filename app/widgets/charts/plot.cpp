#include "app/widgets/charts/plot.h"

#include "app/widgets/charts/diagram.h"
#include "app/widgets/charts/labels.h"
#include "app/widgets/charts/painter_device.h"

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr std::size_t kMostDottedPoints = 40;

/// A layer's worth of our own painting.
struct Overlay : QCPLayerable {
    using QCPLayerable::QCPLayerable;
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override
    {
        painter->setRenderHint(QPainter::Antialiasing);
        paint(*painter, *static_cast<const Plot*>(mParentPlot));
    }

    void (*paint)(QPainter&, const Plot&) = nullptr;
};

struct Bars : QCPBars {
    using QCPBars::getBarRect;
    using QCPBars::QCPBars;
};

/// Unless the plot is zoomed, it reaches past the axes, so that a mark on an axis is whole.
template <typename Plottable>
struct Overhanging : Plottable {
    using Plottable::Plottable;
    [[nodiscard]] QRect clipRect() const override
    {
        const bool isZoomed = static_cast<const Plot*>(this->mParentPlot)->isZoomed();
        return Plottable::clipRect() + (QMargins() + (isZoomed ? 0 : 8));
    }
};

/// Rows need a legend unless each series that can be seen has its name inside one of its bars.
bool namesEverySeries(const Plot& plot)
{
    std::map<std::size_t, bool> isNamed;
    for (const Spot& spot : plot.scene.spots) {
        if (!plot.rectOf(spot).normalized().isEmpty())
            isNamed[spot.series] |= !labelInside(plot, spot).isEmpty();
    }
    return std::ranges::all_of(isNamed, [](const auto& series) { return series.second; });
}

} // namespace

Plot::Plot(QWidget* parent)
    : QCustomPlot(parent), m_x(new AxisScale(*xAxis)), m_y(new AxisScale(*yAxis))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setFocusPolicy(Qt::NoFocus);
    setPlottingHints(QCP::phFastPolylines); // thick lines stall without it
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    setBackground(Qt::NoBrush);
    setAutoAddPlottableToLegend(false);
    moveLayer(layer("axes"), layer("main"), limBelow);
    (new Overlay(this, "main"))->paint = drawDiagram;
    (new Overlay(this, "legend"))->paint = drawLabels;
    (new Overlay(this, "overlay"))->paint = drawTimeCursor;
    // The legend stands under the heading, which is no part of QCustomPlot's layout.
    axisRect()->insetLayout()->take(legend);
    legend->setVisible(true);
    legend->setBorderPen(Qt::NoPen);
    legend->setBrush(Qt::NoBrush);
    legend->setMargins({});
    legend->setIconSize(16, 16);
    legend->setColumnSpacing(14);
    for (const auto& [axis, scale] : {std::pair(xAxis, m_x), std::pair(yAxis, m_y)}) {
        axis->setTicker(scale);
        connect(axis, qOverload<const QCPRange&, const QCPRange&>(&QCPAxis::rangeChanged), this,
                [this, scale](const QCPRange& wanted, const QCPRange& before) {
                    scale->zoom(wanted, before);
                    styleAxes();
                });
        // A drag along one axis leaves the other as it is.
        connect(selectionRect(), &QCPSelectionRect::accepted, this, [this, axis](const QRect& box) {
            if (std::abs(axis == xAxis ? box.width() : box.height()) > kLeastDragPx)
                axisRect()->zoom(QRectF(box.topLeft(), box.bottomRight()), {axis});
            replot(rpQueuedReplot);
        });
    }
}

void Plot::layOut(Scene shown, QSize size)
{
    const QSignalBlocker across(xAxis); // these changes of range are not the user's
    const QSignalBlocker up(yAxis);
    legend->clearItems();
    clearPlottables();
    m_plottables.clear();
    scene = std::move(shown);
    if (keyAxis != (scene.hasRows ? yAxis : xAxis)) {
        std::swap(keyAxis, valueAxis);
        std::swap(m_x, m_y);
    }
    m_x->attach(scene, true);
    m_y->attach(scene, false);
    setViewport({{0, 0}, size.expandedTo({1, 1})});
    const auto columns = static_cast<int>(scene.figure.x.categories.size());
    isWide = size.width() > 480;
    showsValues = scene.hasBars && (scene.hasRows || (columns > 0 && size.width() > 40 * columns));
    styleAxes();
    selectionRect()->setPen(QPen(scene.theme.ink, 1));
    selectionRect()->setBrush(faded(scene.theme.ink, 0.1));
    const qreal top = drawChartHeading(nullptr, *this);
    axisRect()->setVisible(!scene.figure.series.empty());
    naturalHeight = scene.figure.series.empty() ? top : 0;
    leastHeight = 0;
    hasLabelsAbove = false;
    if (scene.figure.series.empty())
        return;

    std::map<double, double> stacked;
    for (std::size_t own = 0; own < scene.figure.series.size(); ++own)
        scene.hasGraphs || !scene.figure.series[own].z.empty() ? addGraph(own)
                                                               : addBars(own, stacked);
    scene.hasRows ? layOutRows(top) : layOutUpright(placeLegend(top));
    if (scene.hasRows && (scene.figure.y.isLogarithmic || !namesEverySeries(*this)))
        layOutRows(placeLegend(top));
    addGaps();
    // An axis that cannot zoom must leave the mouse to the plot area.
    const Qt::Orientations free =
        (m_x->maxZoom > 1 ? keyAxis->orientation() : Qt::Orientations()) |
        (m_y->maxZoom > 1 ? valueAxis->orientation() : Qt::Orientations());
    axisRect()->setRangeZoom(free);
    axisRect()->setRangeDrag(free);
    m_x->applyZoom();
    m_y->applyZoom();
    styleAxes();
}

/// A diagram's bars get no data. They only stand in the legend.
void Plot::addBars(std::size_t own, std::map<double, double>& stacked)
{
    const Series& series = scene.figure.series[own];
    const double base = scene.figure.y.isLogarithmic ? m_y->whole().lower : 0;
    const auto newBars = [&](const QColor& colour) {
        auto* bars = new Bars(keyAxis, valueAxis);
        bars->setPen(Qt::NoPen);
        bars->setBrush(colour);
        bars->setBaseValue(base);
        return bars;
    };
    Bars* bars = newBars(scene.colourOf(own));
    m_plottables.push_back(bars);
    if (!scene.hasBars)
        return;
    if (own > 0)
        bars->moveAbove(static_cast<Bars*>(m_plottables[own - 1]));
    for (std::size_t at = 0; at < series.x.size(); ++at) {
        // On a logarithmic scale a bar's first part would look the largest, whatever its size. So
        // the whole bar keeps its length, and each part takes its share of that.
        const double total = scene.totals.at(series.x[at]);
        const auto edge = [&](double sum) {
            return base > 0 && total > 0 ? base * std::pow(total / base, sum / total) : sum;
        };
        const double start = edge(stacked[series.x[at]]);
        const double length = edge(stacked[series.x[at]] += series.y[at]) - start;
        bars->addData(series.x[at], length);
        if (scene.figure.series.size() == 1 && series.array.empty() &&
            scene.isCurrent({own, at, series.x[at], series.y[at]}))
            newBars(scene.theme.ink)->addData(series.x[at], length);
    }
    addSpread(series);
}

/// A diagram's arrows get no data. They only stand in the legend.
void Plot::addGraph(std::size_t own)
{
    const Series& series = scene.figure.series[own];
    const QColor colour = scene.colourOf(own);
    auto* graph = new Overhanging<QCPGraph>(keyAxis, valueAxis);
    m_plottables.push_back(graph);
    if (!scene.hasGraphs)
        return graph->setPen(QPen(scene.theme.ink, 1.25));
    graph->setData({series.x.begin(), series.x.end()}, {series.y.begin(), series.y.end()}, true);
    graph->setPen(QPen(colour, 2, scene.dashesOf(own), Qt::FlatCap, Qt::RoundJoin));
    graph->setLineStyle(series.isJoined ? QCPGraph::lsLine : QCPGraph::lsNone);
    const bool isDotted = series.x.size() <= kMostDottedPoints &&
                          (scene.figure.series.size() == 1 || series.x.size() == 1);
    if (!series.isJoined || isDotted)
        graph->setScatterStyle(
            {QCPScatterStyle::ssCircle, colour, colour, series.isJoined ? 5. : 7.});
    addSpread(series);
    auto* current = new Overhanging<QCPGraph>(keyAxis, valueAxis);
    current->setLineStyle(QCPGraph::lsNone);
    current->setScatterStyle({QCPScatterStyle::ssCircle, QPen(scene.theme.pane, 2),
                              series.array.empty() ? scene.theme.ink : colour, 14});
    for (std::size_t at = 0; at < series.x.size(); ++at) {
        if (scene.isCurrent({own, at, series.x[at], series.y[at]}))
            current->addData(series.x[at], series.y[at]);
    }
}

void Plot::addGaps()
{
    auto* crosses = new Overhanging<QCPGraph>(keyAxis, valueAxis);
    crosses->setLineStyle(QCPGraph::lsNone);
    crosses->setScatterStyle(
        {QCPScatterStyle::ssCross, QPen(scene.theme.refusal, 1.75), Qt::NoBrush, 7});
    for (Scene::Gap& gap : scene.gaps) {
        gap.y = std::isfinite(gap.y) ? gap.y : m_y->whole().lower;
        if (!gap.reason.empty())
            crosses->addData(gap.x, gap.y);
    }
}

void Plot::addSpread(const Series& series)
{
    auto* spread = new Overhanging<QCPErrorBars>(keyAxis, valueAxis);
    spread->setDataPlottable(m_plottables.back());
    spread->setPen(QPen(scene.theme.muted, 1.5));
    spread->setSymbolGap(scene.hasBars ? 0 : 5);
    spread->setWhiskerWidth(8);
    for (std::size_t at = 0; at < series.low.size(); ++at)
        spread->addData(series.y[at] - series.low[at], series.high[at] - series.y[at]);
}

void Plot::drawOn(QPainter& painter)
{
    // QCustomPlot draws only with a painter of its own kind.
    PainterDevice device(painter);
    QCPPainter own(&device);
    own.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    toPainter(&own, viewport().width(), viewport().height());
}

void Plot::replotWhenPainted()
{
    m_hasStaleBuffers = true;
    update();
}

/// On screen it shows QCustomPlot's buffers. Rendered into a file, those would blur.
void Plot::paintEvent(QPaintEvent* event)
{
    if (sharedPainter() == nullptr) {
        if (std::exchange(m_hasStaleBuffers, false))
            replot(rpQueuedRefresh);
        return QCustomPlot::paintEvent(event);
    }
    QPainter painter(this);
    drawOn(painter);
}

void Plot::resetZoom()
{
    keyAxis->setRange(m_x->whole());
    valueAxis->setRange(m_y->whole());
    replot();
}

bool Plot::isInView(const QRectF& box) const
{
    return plotArea().intersects(box.normalized() + (QMarginsF() + 0.5));
}

QPointF Plot::pointAt(double x, double y) const
{
    // QCustomPlot would put a bar of no length far outside a logarithmic axis.
    y = scene.figure.y.isLogarithmic ? std::max(y, m_y->whole().lower) : y;
    const QPointF upright(keyAxis->coordToPixel(x), valueAxis->coordToPixel(y));
    return scene.hasRows ? upright.transposed() : upright;
}

QRectF Plot::rectOf(const Spot& spot) const
{
    const auto [own, at, x, y] = spot;
    const Series& series = scene.figure.series[own];
    if (scene.hasBars) {
        const auto& bars = static_cast<const Bars&>(*m_plottables[own]);
        return bars.getBarRect(x, bars.dataMainValue(static_cast<int>(at)));
    }
    if (scene.is(Figure::Kind::Heat))
        return {pointAt(x - 0.5, y + 0.5), pointAt(x + 0.5, y - 0.5)};
    if (!scene.is(Figure::Kind::Timeline))
        return {pointAt(x, y), QSizeF(0, 0)};
    const double lane = series.z.empty() ? x : series.z[at];
    const double edge = (lane > x ? barWidth : -barWidth) / 2;
    return {pointAt(x + edge, series.low[at]), pointAt(lane - edge, series.high[at])};
}

std::optional<Spot> Plot::spotAt(const QPointF& point) const
{
    const QRectF around = QRectF(point, point) + (QMarginsF() + (scene.hasGraphs ? 24 : 1));
    if (scene.is(Figure::Kind::Tree) || !isInView(around))
        return std::nullopt;
    std::vector<QCPDataSelection> hits;
    hits.reserve(m_plottables.size());
    for (QCPAbstractPlottable* plottable : m_plottables)
        hits.push_back(plottable->interface1D()->selectTestRect(around, false));
    std::optional<Spot> nearest;
    const auto distanceTo = [&](const Spot& spot) {
        return QLineF(point, rectOf(spot).center()).length();
    };
    for (const Spot& spot : scene.spots) {
        const QCPDataRange own(spot.point, spot.point + 1);
        const bool isHit = scene.hasBars || scene.hasGraphs
                               ? hits[spot.series].contains(QCPDataSelection(own))
                               : rectOf(spot).normalized().intersects(around);
        if (isHit && isInView(rectOf(spot)) &&
            (!nearest || distanceTo(spot) < distanceTo(*nearest)))
            nearest = spot;
    }
    return nearest;
}

} // namespace tilescope::inline widgets::inline charts
