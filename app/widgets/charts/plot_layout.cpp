// How a chart's axes look, and how much room its legend, its plot area and its bars get.

#include "app/widgets/charts/labels.h"
#include "app/widgets/painting.h"

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr qreal kTickLabelsPx = kChartLinePx + 7;
constexpr qreal kAxisLabelPx = kChartLinePx + 2;

} // namespace

void Plot::styleAxes()
{
    const Theme& theme = scene.theme;
    for (QCPAxis* axis : {xAxis, yAxis}) {
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setNumberFormat("g"); // else a category such as "v1e2" would get an exponent
        axis->setPadding(0);
        axis->setTickLabelPadding(7);
        axis->setTickLabelFont(uiFont(kSmallPx));
        axis->setTickLabelColor(theme.muted);
        axis->setLabelFont(uiFont(kSmallPx));
        axis->setLabelColor(theme.muted);
        axis->grid()->setPen(QPen(theme.rule, 1));
        axis->grid()->setZeroLinePen(QPen(theme.neutral, 1));
    }
    const bool isHeat = scene.is(Figure::Kind::Heat);
    if (!scene.hasRows && !isHeat)
        xAxis->setBasePen(QPen(theme.neutral, 1));
    const bool isTree = scene.is(Figure::Kind::Tree);
    const bool hasLabel = !isTree && (isWide || !scene.is(Figure::Kind::Rows));
    const QString label = translated((scene.hasRows ? scene.figure.y : scene.figure.x).label);
    const QFontMetrics metrics(xAxis->labelFont());
    xAxis->setLabel(hasLabel ? metrics.elidedText(label, Qt::ElideRight, axisRect()->width()) : "");
    keyAxis->setTickLabels(!scene.hasRows);
    keyAxis->grid()->setVisible(false);
    // A zoom cuts bars off, so their values no longer give the scale.
    valueAxis->setTickLabels(!isTree && (!showsValues || m_y->isZoomed()));
    valueAxis->grid()->setVisible(valueAxis->tickLabels() && !isHeat);
}

qreal Plot::placeLegend(qreal top)
{
    const int width = viewport().width();
    legend->setIconTextPadding(scene.hasGraphs ? 7 : 4);
    for (std::size_t own = 0; own < m_plottables.size() && m_plottables.size() > 1; ++own) {
        const Series& series = scene.figure.series[own];
        if (series.name.empty() || std::ranges::count(series.y, 0) == std::ssize(series.y))
            continue;
        const int hue = scene.hues.of(series.array);
        auto* item = new QCPPlottableLegendItem(legend, m_plottables[own]);
        item->setFont(scene.fontOf(own));
        item->setTextColor(hue == Hues::kNone ? scene.theme.muted : scene.theme.text(hue));
        item->plottable()->setName(
            elidedInMiddle(translated(series.name), item->font(), width - 24));
        legend->addItem(item);
    }
    for (int columns = legend->itemCount(); columns > 0; --columns) {
        legend->setWrap(columns);
        legend->setFillOrder(QCPLegend::foColumnsFirst);
        const QSize size = legend->minimumOuterSizeHint();
        if (size.width() <= width || columns == 1) {
            legend->setOuterRect({{scene.hasGraphs ? 0 : -2, qRound(top) + 6}, size});
            legend->update(QCPLegend::upLayout);
            return top + 7 + size.height();
        }
    }
    return top;
}

void Plot::layOutRows(qreal top)
{
    const QSizeF size = viewport().size();
    const bool isTree = scene.is(Figure::Kind::Tree);
    const bool hasArrows =
        std::ranges::any_of(scene.figure.series, [](auto& own) { return !own.z.empty(); });
    const qreal rows = std::max<qreal>(scene.figure.x.categories.size(), 1);
    qreal left = 0;
    for (const Message& row : scene.figure.x.categories)
        left =
            std::max(left, textWidth(translated(row), uiFont(kSmallPx + 1, QFont::DemiBold)) + 12);
    qreal right = 0;
    for (const auto& [at, total] : scene.totals)
        right = std::max(right, textWidth(numberText(total), uiFont(kBodyPx, QFont::Bold)) + 10);
    top += 8 + kChartLinePx * std::min<qreal>(scene.figure.markers.size(), 2);
    // The last value hangs a little below its bar.
    const qreal foot = scene.is(Figure::Kind::Timeline) ? kTickLabelsPx + kAxisLabelPx
                       : isWide && !isTree              ? kAxisLabelPx + 6
                                                        : 3;

    const qreal room = (size.height() - foot - top) / rows;
    const bool hasLongLabels = scene.hasBars && left > size.width() * 0.33;
    const qreal least = hasLongLabels || isTree ? 25 : 16;
    hasLabelsAbove = hasLongLabels && room >= least;
    const qreal narrow = hasLabelsAbove ? 44 : rows <= 3 ? 40 : 28;
    const qreal wanted = hasArrows        ? std::max(200 / rows, 44.0)
                         : !scene.hasBars ? 34
                         : isWide         ? 52
                                          : narrow;
    const qreal pitch = std::clamp(room, 1.0, wanted * (scene.hasBars ? 1.4 : isTree ? 1 : 1.7));
    leastHeight = top + rows * least + foot;
    naturalHeight = top + rows * wanted + foot;

    const double width = hasLabelsAbove ? std::max(0.8 - kChartLinePx / pitch, 3 / pitch)
                         : hasArrows    ? std::min(0.4, 32 / pitch)
                                        : (scene.hasBars && rows <= 3 ? 0.65 : 0.74);
    // Under its label, a bar sits at the foot of its row.
    m_x->setWhole(QCPRange(0, rows) - (hasLabelsAbove ? 1 - width / 2 - 2 / pitch : 0.5));
    left = hasLabelsAbove || isTree ? 0 : std::min(left, size.width() * 0.55);
    setPlotArea({left, top, std::max(size.width() - right - left, 10.0), rows * pitch});
    setBarWidth(width);
    // Only crowded rows zoom, until they are easy to read.
    m_x->maxZoom = pitch < least ? narrow / pitch : 1;
    m_y->maxZoom = isTree ? 1 : m_y->maxZoom;
}

void Plot::layOutUpright(qreal top)
{
    constexpr qreal kLowestPlot = 70;
    constexpr qreal kWidestColumn = 72;
    top +=
        (showsValues ? 28 : 18) + (isWide || scene.is(Figure::Kind::Heat) ? kChartLinePx + 4 : 0);
    const qreal foot = kTickLabelsPx + (scene.figure.x.label.empty() ? 0 : kAxisLabelPx);
    leastHeight = top + kLowestPlot + foot;
    QRectF wanted(0, top, viewport().width(), std::max(viewport().height() - foot - top, 10.0));
    if (const std::optional<double> row = scene.currentTick(false))
        wanted.setLeft(
            textWidth(coordinateText(scene.figure.y, *row), uiFont(kSmallPx, QFont::Bold)) + 8);
    setPlotArea(wanted);
    if (!showsValues)
        m_y->endOnTicks();
    if (scene.is(Figure::Kind::Points))
        m_x->endOnTicks();
    if (scene.hasGraphs) // a point at either end keeps clear of the edge
        m_x->setWhole({xAxis->pixelToCoord(plotArea().left() - 10),
                       xAxis->pixelToCoord(plotArea().right() + 10)});
    setPlotArea(wanted);
    if (!scene.hasBars)
        return;
    const qreal pitch = scene.barPitch * plotArea().width() / m_x->whole().size();
    setBarWidth(scene.barPitch * std::min(pitch < 12 ? 0.8 : 0.72, kWidestColumn / pitch));
    // Columns keep their baseline, and three of them stay in view.
    m_x->maxZoom = m_x->whole().size() / scene.barPitch / 3;
    m_y->maxZoom = 1;
}

void Plot::setPlotArea(const QRectF& wanted)
{
    const QRect area = wanted.toRect();
    axisRect()->setMinimumMargins({area.left(), area.top() + 1, viewport().right() - area.right(),
                                   viewport().bottom() - area.bottom() - 1});
    // Twice, because the ticks depend on the size of the plot area, and that on their labels.
    updateLayout();
    updateLayout();
    // QCustomPlot would drop a label that crosses the edge. These margins also stay under a zoom.
    QMargins margins = axisRect()->margins();
    for (qsizetype at = 0; at < xAxis->tickVectorLabels().size(); ++at) {
        const qreal middle = xAxis->coordToPixel(xAxis->tickVector()[at]);
        const qreal half = textWidth(xAxis->tickVectorLabels()[at], xAxis->tickLabelFont()) / 2 + 3;
        margins = margins | QMargins(qCeil(plotArea().left() - middle + half), 0,
                                     qCeil(middle + half - plotArea().right()), 0);
    }
    axisRect()->setMinimumMargins(margins);
    updateLayout();
}

void Plot::setBarWidth(double width)
{
    barWidth = width;
    for (QCPBars* bars : findChildren<QCPBars*>()) {
        bars->setWidth(width);
        bars->setStackingGap(keyAxis->coordToPixel(width) - keyAxis->coordToPixel(0) > 8 ? 1 : 0);
    }
}

} // namespace tilescope::inline widgets::inline charts
