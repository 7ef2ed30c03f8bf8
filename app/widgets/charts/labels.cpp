#include "app/widgets/charts/labels.h"

#include "app/widgets/painting.h"

namespace tilescope::inline widgets::inline charts {
namespace {

/// A place for a label: the offset of a point on its middle line, and where along the label that
/// point is, from 0 at its left to 1 at its right.
struct Anchor {
    qreal right = 0;
    qreal down = 0;
    qreal share = 0.5;
};

/// Writes a chart's labels, and remembers where they are, so that none covers another.
class LabelPlacer {
public:
    LabelPlacer(QPainter& painter, const Plot& plot) : m_painter(painter), m_plot(plot) {}

    void drawAll()
    {
        if (!m_scene.hasRows)
            drawAroundAxes();
        else if (!m_scene.is(Figure::Kind::Tree))
            drawRowNames();
        if (m_plot.showsValues)
            drawBarValues();
        else if (m_scene.is(Figure::Kind::Heat))
            drawHeatKey();
        else if (m_scene.hasGraphs)
            drawPointLabels();
        drawMarkers();
    }

private:
    struct Style {
        QFont font;
        QColor colour;
    };

    /// How much of a label's length would lie on or beside a mark.
    [[nodiscard]] int crowdingOf(const QRectF& box) const
    {
        int count = 0;
        for (int x = qRound(box.left()); x < box.right(); x += 8)
            count += m_plot.plottableAt(QPointF(x, box.center().y())) != nullptr;
        return count;
    }

    /// Writes at the free one of `anchors` that hides the fewest marks, or the first such.
    void place(const QString& text, const Style& style, const QPointF& origin,
               const std::vector<Anchor>& anchors = {{}})
    {
        const qreal width = std::min(textWidth(text, style.font), m_width);
        std::vector<QRectF> free;
        for (const Anchor& anchor : anchors) {
            const qreal left = origin.x() + anchor.right - anchor.share * width;
            const QRectF box(std::clamp(left, 0.0, m_width - width), origin.y() + anchor.down - 7,
                             width, 14);
            const auto covers = [&](const QRectF& other) { return other.intersects(box); };
            if ((box.left() == left || anchor.share == 0.5 || anchors.size() == 1) &&
                std::ranges::none_of(m_taken, covers))
                free.push_back(box);
        }
        if (free.empty())
            return;
        const QRectF box = std::ranges::min(free, {}, [&](auto& own) { return crowdingOf(own); });
        // Among close curves, such as a roofline's, every place may be crossed. They fade there.
        if (anchors.size() > 1 && m_scene.hasGraphs && crowdingOf(box) > 0)
            fillRounded(m_painter, box + (QMarginsF() + 2), 3, faded(m_scene.theme.stage, 0.9));
        drawLabel(m_painter, box, text, style.font, style.colour);
        const qreal overlap = m_plot.hasLabelsAbove ? 3 : 0; // a thin bar's value is near its name
        m_taken.push_back(box.adjusted(-4, overlap, 4, -overlap));
    }

    /// What QCustomPlot's axes cannot write: a tick label in bold, and a label of y that is level.
    void drawAroundAxes()
    {
        const Style bold{uiFont(kSmallPx, QFont::Bold), m_scene.theme.ink};
        if (const auto x = m_scene.currentTick(true); x && m_plot.xAxis->range().contains(*x))
            place(coordinateText(m_figure.x, *x).remove(m_figure.x.categories.empty() ? "," : ""),
                  bold, {m_plot.xAxis->coordToPixel(*x), m_axes.bottom() + 15});
        if (const auto y = m_scene.currentTick(false); y && m_plot.yAxis->range().contains(*y))
            place(coordinateText(m_figure.y, *y), bold,
                  {m_axes.left() - 7, m_plot.yAxis->coordToPixel(*y)}, {{.share = 1}});
        if (m_plot.isWide || m_scene.is(Figure::Kind::Heat))
            place(translated(m_figure.y.label), m_muted,
                  {0, m_axes.top() - (m_plot.showsValues ? 35 : 21)});
        // The tick labels.
        m_taken.emplace_back(0, m_axes.top() - 7, m_axes.left() - 4, m_axes.height() + 14);
        m_taken.emplace_back(0, m_axes.bottom() + 1, m_width, 2 * kChartLinePx);
    }

    /// Where the rows are crowded, only some have their names.
    void drawRowNames()
    {
        const bool isAbove = m_plot.hasLabelsAbove;
        const qreal width = isAbove ? m_width : m_axes.left() - 8;
        for (std::size_t row = 0; row < m_figure.x.categories.size(); ++row) {
            const bool isCurrent = m_figure.currentX == row;
            const QString name = translated(m_figure.x.categories[row]);
            const QFont font =
                fittedFont(uiFont(kSmallPx + !isAbove, isCurrent ? QFont::DemiBold : QFont::Normal),
                           name, width, 11);
            const qreal middle =
                m_plot.yAxis->coordToPixel(row - (isAbove ? m_plot.barWidth / 2 : 0));
            if (m_plot.yAxis->range().contains(row))
                place(elidedInMiddle(name, font, width),
                      {font, (isAbove && !isCurrent ? m_muted : m_ink).colour},
                      {0, middle - (isAbove ? 10 : 0)});
        }
    }

    void drawBarValues()
    {
        std::map<double, double> ends = m_scene.totals; // of each bar, or of its spread
        for (const Spot& spot : m_scene.spots) {
            if (const auto& high = m_scene.seriesOf(spot).high; spot.point < high.size())
                ends[spot.x] = std::max(ends[spot.x], high[spot.point]);
            if (const QString name = labelInside(m_plot, spot); !name.isEmpty())
                place(name, {m_scene.fontOf(spot.series), inkOn(m_scene.colourOf(spot.series))},
                      (m_plot.rectOf(spot) & m_axes).center());
        }
        const QCPRange shown = m_plot.valueAxis->range();
        const bool areThick = m_axes.height() * m_plot.barWidth >= 20 * m_scene.totals.size();
        const Style inRow{uiFont(areThick ? kBodyPx : kSmallPx + 1), m_scene.theme.ink};
        for (const auto& [x, total] : m_scene.totals) {
            if (m_plot.keyAxis->range().contains(x))
                place(numberText(total),
                      m_figure.currentX == x ? m_current
                      : m_scene.hasRows      ? inRow
                                             : m_muted,
                      m_plot.pointAt(x, std::clamp(ends[x], shown.lower, shown.upper)),
                      {m_scene.hasRows ? Anchor{8, 0, 0} : Anchor{0, -12}});
        }
    }

    void drawPointLabels()
    {
        const std::vector<Anchor> around{{10, -15, 0}, {-8, -14, 1}, {0, -18},   {13, 0, 0},
                                         {-13, 0, 1},  {0, 17},      {8, 15, 0}, {-8, 15, 1}};
        // The current point goes first, so that its neighbours give way.
        for (const bool isCurrent : {true, false}) {
            for (const Spot& spot : m_scene.spots) {
                const std::vector<Message>& labels = m_scene.seriesOf(spot).labels;
                const QString label =
                    spot.point < labels.size() ? translated(labels[spot.point]) : "";
                if (isCurrent == m_scene.isCurrent(spot) && (isCurrent || !label.isEmpty()) &&
                    m_plot.isInView(m_plot.rectOf(spot)))
                    place(label.isEmpty() ? numberText(spot.y) : label,
                          isCurrent ? m_current : m_muted, m_plot.pointAt(spot.x, spot.y), around);
            }
        }
    }

    void drawHeatKey()
    {
        const QString most = numberText(m_scene.mostHeat);
        const QPointF end(m_axes.right() - textWidth(most, m_muted.font) - 6, m_axes.top() - 21);
        const QPointF start = end - QPointF(100, 0);
        QLinearGradient ramp(start, end);
        ramp.setColorAt(0, m_scene.heatColour(m_scene.leastHeat));
        ramp.setColorAt(1, m_scene.heatColour(m_scene.mostHeat));
        m_painter.fillRect(QRectF(start, end).adjusted(0, -5, 0, 5), ramp);
        place(numberText(m_scene.leastHeat), m_muted, start, {{-6, 0, 1}});
        place(most, m_muted, end, {{6, 0, 0}});
    }

    void drawMarkers()
    {
        QList<QLineF> lines;

        for (const Marker& marker : m_figure.markers) {
            const QCPAxis& axis = *(marker.isOnX ? m_plot.keyAxis : m_plot.valueAxis);
            const qreal at = axis.coordToPixel(marker.value);
            const QString label = translated(marker.label);
            if (marker.value > axis.range().upper) {
                place(label + (&axis == m_plot.xAxis ? " →" : " ↑"), m_ink, m_axes.topLeft(),
                      {{m_width - m_axes.left(), &axis == m_plot.xAxis ? -9. : -20., 1},
                       {0, -20, 0}});
            } else if (marker.value >= axis.range().lower && &axis == m_plot.yAxis) {
                place(label, m_ink, {m_axes.right(), at},
                      {{0, -10, 1}, {2 - m_axes.width(), -10, 0}, {0, 10, 1}});
                lines << QLineF(m_axes.left(), at, m_axes.right(), at);
            } else if (marker.value >= axis.range().lower) {
                // Rows leave a second line free above them, for a label that does not fit the
                // first.
                place(label, m_ink, {at, m_axes.top()},
                      m_scene.hasRows ? std::vector<Anchor>{{0, -9}, {0, -9 - kChartLinePx}}
                                      : std::vector<Anchor>{{0, -9}, {5, 9, 0}, {-5, 25, 1}});
                const qreal top = m_scene.hasRows && !m_taken.empty() ? m_taken.back().bottom() + 4
                                                                      : m_axes.top();
                lines << QLineF(at, std::min(top, m_axes.top()), at, m_axes.bottom());
            }
        }
        // The lines pass behind the labels.
        QRegion free(m_plot.viewport());
        for (const QRectF& box : m_taken)
            free -= box.toRect() + QMargins(0, 1, 0, 1);
        m_painter.setClipRegion(free);
        m_painter.setPen(QPen(m_scene.theme.ink, 1.25, Qt::DashLine, Qt::FlatCap));
        m_painter.drawLines(lines);
    }

    QPainter& m_painter;
    const Plot& m_plot;
    const Scene& m_scene = m_plot.scene;
    const Figure& m_figure = m_scene.figure;
    const qreal m_width = m_plot.viewport().width();
    const QRectF m_axes = m_plot.plotArea();
    const Style m_muted{uiFont(kSmallPx), m_scene.theme.muted};
    const Style m_ink{uiFont(kSmallPx), m_scene.theme.ink};
    const Style m_current{uiFont(kBodyPx, QFont::DemiBold), m_scene.theme.ink};
    std::vector<QRectF> m_taken;
};

} // namespace

qreal drawChartHeading(QPainter* painter, const Plot& plot)
{
    const Scene& scene = plot.scene;
    const Figure& figure = scene.figure;
    const qreal width = plot.viewport().width();
    const auto put = [&](const Message& words, const TextStyle& style, const QPointF& corner,
                         qreal room) {
        const RichText text(words, style, scene.theme, scene.hues, room);
        if (painter != nullptr)
            text.draw(*painter, corner);
        return text.size().height();
    };

    const qreal titleWidth = width - plot.titleInset;
    TextStyle style{plot.isWide ? kHeadlinePx : kTitlePx, QFont::DemiBold};
    if (RichText(figure.title, style, scene.theme, scene.hues, titleWidth).lineCount() > 1)
        style.pixels = plot.isWide ? kTitlePx : kBodyPx;
    QPointF corner(0, std::max(put(figure.title, style, {}, titleWidth), 22.0) + 3);

    if (!figure.series.empty()) {
        QString source = sourceLabel(figure.source);
        if (!figure.device.empty() && (plot.isWide || figure.source == Source::Recorded))
            source = QCoreApplication::translate("Chart", "%1 on %2")
                         .arg(source, QString::fromStdString(figure.device));
        const QFontMetricsF metrics(uiFont(kSmallPx, QFont::Medium));
        put(verbatim(metrics.elidedText(source, Qt::ElideRight, width - 2).toStdString()),
            {kSmallPx, QFont::Medium}, corner, width);
        // A long name of a device has a line to itself.
        const qreal taken = metrics.horizontalAdvance(source) + 16;
        corner += taken > width * 0.6 ? QPointF(0, kChartLinePx) : QPointF(taken, 0);
        if (!figure.subtitle.empty() && corner.x() > 0)
            put(verbatim("·"), kNoteStyle, corner - QPointF(10, 0), 10);
    }
    return corner.y() +
           std::max(put(figure.subtitle, kNoteStyle, corner, width - corner.x()), kChartLinePx);
}

void drawLabels(QPainter& painter, const Plot& plot)
{
    drawChartHeading(&painter, plot);
    if (!plot.scene.figure.series.empty())
        LabelPlacer(painter, plot).drawAll();
}

void drawTimeCursor(QPainter& painter, const Plot& plot)
{
    if (!plot.timeCursor || !plot.scene.figure.followsPlayback || plot.scene.spots.empty())
        return;
    const QRectF axes = plot.plotArea();
    const qreal exact = plot.keyAxis->coordToPixel(*plot.timeCursor);
    const qreal at = std::min(std::max(exact, axes.left() + 4), axes.right() - 4);
    if (plot.isZoomed() && std::abs(at - exact) > 5)
        return;
    painter.setPen(QPen(plot.scene.theme.ink, 2));
    painter.setBrush(plot.scene.theme.ink);
    painter.drawLine(QPointF(at, axes.top() - 4), QPointF(at, axes.bottom()));
    painter.drawEllipse(QPointF(at, axes.top() - 5), 3, 3);
}

QString labelInside(const Plot& plot, const Spot& spot)
{
    const QString name = translated(plot.scene.seriesOf(spot).name);
    const QRectF seen = plot.rectOf(spot) & plot.plotArea();
    const bool fits =
        seen.height() >= 13 && textWidth(name, plot.scene.fontOf(spot.series)) + 8 <= seen.width();
    return fits && plot.scene.is(Figure::Kind::Rows) && plot.scene.figure.series.size() > 1 ? name
                                                                                            : "";
}

QString elidedInMiddle(const QString& text, const QFont& font, qreal width)
{
    return QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, width + 1);
}

} // namespace tilescope::inline widgets::inline charts
