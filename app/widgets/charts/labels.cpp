#include "app/widgets/charts/labels.h"

#include "app/widgets/painting.h"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <algorithm>
#include <cmath>

namespace tilescope::inline widgets::inline charts {
namespace {

/// Writes a chart's labels, and remembers where they are, so that none covers another.
class LabelPlacer {
public:
    LabelPlacer(QPainter& painter, const Plot& plot)
        : m_painter(painter),
          m_plot(plot),
          m_scene(plot.scene),
          m_figure(m_scene.figure),
          m_theme(m_scene.theme),
          m_area(plot.viewport()),
          m_axes(plot.plotArea())
    {
    }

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
        m_painter.setPen(QPen(m_theme.refusal, 1.75, Qt::SolidLine, Qt::RoundCap));
        for (const Scene::Gap& gap : m_scene.gaps) {
            const QPointF middle = m_plot.pointOf(gap);
            for (const QPointF arm : {QPointF(3.5, 3.5), QPointF(3.5, -3.5)})
                if (!gap.reason.empty() && m_plot.isInView({middle, middle}))
                    m_painter.drawLine(middle - arm, middle + arm);
        }
    }

private:
    /// The middle of the text's left edge, centre or right edge.
    using Anchors = std::vector<std::pair<QPointF, Qt::Alignment>>;

    /// How many points, pieces of curves and bars a label there would hide.
    [[nodiscard]] std::ptrdiff_t marksIn(const QRectF& box) const
    {
        return std::ranges::count_if(m_scene.spots, [&](const Spot& spot) {
            const QRectF mark = m_plot.rectOf(spot);
            if (!m_scene.hasGraphs)
                return mark.intersects(box);
            const bool isJoined = spot.point > 0 && m_scene.seriesOf(spot).isJoined;
            const QLineF piece(m_plot.rectOf({spot.series, spot.point - isJoined}).center(),
                               mark.center());
            // A line that passes through a box crosses one of its diagonals.
            return (box + (QMarginsF() + 3)).contains(piece.p2()) ||
                   piece.intersects({box.topLeft(), box.bottomRight()}) ==
                       QLineF::BoundedIntersection ||
                   piece.intersects({box.topRight(), box.bottomLeft()}) ==
                       QLineF::BoundedIntersection;
        });
    }

    /// Writes at the free one of `anchors` that hides the fewest marks, or the first such.
    void place(const QString& text, const QFont& font, const QColor& colour, const Anchors& anchors)
    {
        const qreal width = std::min(textWidth(text, font), m_area.width());
        std::vector<QRectF> free;
        for (const auto& [anchor, side] : anchors) {
            const qreal left = anchor.x() - (side == Qt::AlignLeft    ? 0
                                             : side == Qt::AlignRight ? width
                                                                      : width / 2);
            const QRectF box(std::clamp(left, 0.0, m_area.right() - width), anchor.y() - 7, width,
                             14);
            const bool mayShift = side == Qt::AlignHCenter || anchors.size() == 1;
            if ((box.left() == left || mayShift) &&
                std::ranges::none_of(m_taken,
                                     [&](const QRectF& other) { return other.intersects(box); }))
                free.push_back(box);
        }
        if (free.empty())
            return;
        const QRectF box =
            std::ranges::min(free, {}, [&](const QRectF& each) { return marksIn(each); });
        // Among close curves, such as a roofline's, every place may be crossed. They fade there.
        if (anchors.size() > 1 && m_scene.hasGraphs && marksIn(box) > 0)
            fillRounded(m_painter, box + (QMarginsF() + 2), 3, faded(m_theme.stage, 0.9));
        write(box, text, font, colour);
    }

    void write(QRectF box, const QString& text, const QFont& font, const QColor& colour)
    {
        box.setWidth(drawLabel(m_painter, box, text, font, colour));
        m_taken.push_back(box.adjusted(-4, 0, 4, 0));
    }

    /// What QCustomPlot's axes cannot write: a tick label in bold, and a label of y that is level.
    void drawAroundAxes()
    {
        const QFont bold = uiFont(kSmallPx, QFont::Bold);
        const std::optional<double> x = m_scene.currentTick(true);
        if (x && m_plot.keyAxis->range().contains(*x))
            place(coordinateText(m_figure.x, *x).remove(m_figure.x.categories.empty() ? "," : ""),
                  bold, m_theme.ink,
                  {{{m_plot.keyAxis->coordToPixel(*x), m_axes.bottom() + 15}, Qt::AlignHCenter}});
        const std::optional<double> y = m_scene.currentTick(false);
        if (y && m_plot.valueAxis->range().contains(*y))
            place(coordinateText(m_figure.y, *y), bold, m_theme.ink,
                  {{{m_axes.left() - 7, m_plot.valueAxis->coordToPixel(*y)}, Qt::AlignRight}});
        if (m_plot.isWide || m_scene.is(Figure::Kind::Heat))
            write({0, m_axes.top() - (m_plot.showsValues ? 44 : 30), m_axes.width(), kChartLinePx},
                  translated(m_figure.y.label), m_small, m_theme.muted);
        m_taken.emplace_back(0, m_axes.top() - 7, m_axes.left() - 4, m_area.height()); // the ticks
    }

    void drawRowNames()
    {
        const bool isAbove = m_plot.hasLabelsAbove;
        const qreal width = isAbove ? m_area.width() : m_axes.left() - 6;

        for (std::size_t row = 0; row < m_figure.x.categories.size(); ++row) {
            const qreal middle = m_plot.pointAt(row - (isAbove ? m_plot.barWidth / 2 : 0), 0).y();
            const QRectF box(0, middle - (isAbove ? 16 : 6), width, 12);
            // Where the rows are crowded, only some have their names.
            if (!m_plot.keyAxis->range().contains(row) ||
                (!m_taken.empty() && m_taken.back().bottom() > box.top()))
                continue;
            const bool isCurrent = m_figure.currentX == row;
            const QString name = translated(m_figure.x.categories[row]);
            const QFont font = fittedFont(uiFont(isAbove ? kSmallPx : kSmallPx + 1,
                                                 isCurrent ? QFont::DemiBold : QFont::Normal),
                                          name, width, 11);
            write(box, elidedInMiddle(name, font, width), font,
                  isAbove && !isCurrent ? m_theme.muted : m_theme.ink);
        }
    }

    void drawBarValues()
    {
        std::map<double, double> ends = m_scene.totals; // of each bar, or of its spread
        for (const Spot& spot : m_scene.spots) {
            const Series& series = m_scene.seriesOf(spot);
            if (spot.point < series.high.size())
                ends[series.x[spot.point]] =
                    std::max(ends[series.x[spot.point]], series.high[spot.point]);
            if (const QString name = labelInside(m_plot, spot); !name.isEmpty())
                place(name, m_scene.fontOf(spot.series), inkOn(m_scene.colourOf(spot.series)),
                      {{(m_plot.rectOf(spot) & m_axes).center(), Qt::AlignHCenter}});
        }
        const QCPRange shown = m_plot.valueAxis->range();
        for (const auto& [at, total] : m_scene.totals) {
            if (!m_plot.keyAxis->range().contains(at))
                continue;
            const bool isCurrent = m_figure.currentX == at;
            const QPointF tip = m_plot.pointAt(at, std::clamp(ends[at], shown.lower, shown.upper));
            const int pixels =
                isCurrent || m_axes.height() * m_plot.barWidth >= 20 * m_scene.totals.size()
                    ? kBodyPx
                    : kSmallPx + 1;
            if (m_scene.hasRows)
                place(numberText(total),
                      uiFont(pixels, isCurrent ? QFont::DemiBold : QFont::Normal), m_theme.ink,
                      {{tip + QPointF(8, 0), Qt::AlignLeft}});
            else
                place(numberText(total), isCurrent ? uiFont(kBodyPx, QFont::Bold) : m_small,
                      isCurrent ? m_theme.ink : m_theme.muted,
                      {{tip - QPointF(0, 12), Qt::AlignHCenter}});
        }
    }

    /// Around a point, first on the side that its curve leaves free.
    [[nodiscard]] Anchors anchorsNear(const Spot& spot) const
    {
        const Series& series = m_scene.seriesOf(spot);
        const QPointF point = m_plot.rectOf(spot).center();
        const std::size_t next = std::min(spot.point + 1, series.y.size() - 1);
        const bool rises =
            series.isJoined && m_plot.valueAxis->coordToPixel(series.y[next]) < point.y() - 4;
        const qreal drop = std::min(rises ? 9.0 : -15.0, m_axes.bottom() - 8 - point.y());
        Anchors anchors{{point + QPointF(rises ? 14 : 8, drop), Qt::AlignLeft},
                        {point + QPointF(-8, -14), Qt::AlignRight},
                        {point + QPointF(0, -18), Qt::AlignHCenter},
                        {point + QPointF(10, -15), Qt::AlignLeft},
                        {point + QPointF(12, 0), Qt::AlignLeft},
                        {point + QPointF(-12, 0), Qt::AlignRight}};
        if (point.y() + 24 < m_axes.bottom())
            anchors.insert(anchors.end(), {{point + QPointF(0, 17), Qt::AlignHCenter},
                                           {point + QPointF(8, 15), Qt::AlignLeft},
                                           {point + QPointF(-8, 15), Qt::AlignRight}});
        return anchors;
    }

    void drawPointLabels()
    {
        // The current point goes first, so that its neighbours give way.
        std::vector<Spot> spots = m_scene.spots;
        std::ranges::stable_partition(spots,
                                      [&](const Spot& spot) { return m_scene.isCurrent(spot); });
        for (const Spot& spot : spots) {
            const Series& series = m_scene.seriesOf(spot);
            const QString label =
                spot.point < series.labels.size() ? translated(series.labels[spot.point]) : "";
            if (!m_plot.isInView(m_plot.rectOf(spot)))
                continue;
            if (m_scene.isCurrent(spot))
                place(label.isEmpty() ? numberText(series.y[spot.point]) : label,
                      uiFont(kBodyPx, QFont::DemiBold), m_theme.ink, anchorsNear(spot));
            else if (!label.isEmpty())
                place(label, m_small, m_theme.muted, anchorsNear(spot));
        }
    }

    void drawHeatKey()
    {
        const QString most = numberText(m_scene.mostHeat);
        const QRectF key(m_axes.right() - textWidth(most, m_small) - 106, m_axes.top() - 26, 100,
                         10);
        QLinearGradient ramp(key.topLeft(), key.topRight());
        ramp.setStops({{0, m_scene.heatColour(m_scene.leastHeat)},
                       {1, m_scene.heatColour(m_scene.mostHeat)}});
        m_painter.fillRect(key, ramp);
        place(numberText(m_scene.leastHeat), m_small, m_theme.muted,
              {{{key.left() - 6, key.center().y()}, Qt::AlignRight}});
        place(most, m_small, m_theme.muted, {{{key.right() + 6, key.center().y()}, Qt::AlignLeft}});
    }

    /// Writes its label, and returns its line, which is null if the marker is out of view.
    QLineF placeMarker(const Marker& marker)
    {
        const QCPAxis& axis = *(marker.isOnX ? m_plot.keyAxis : m_plot.valueAxis);
        const bool isUpright = axis.orientation() == Qt::Horizontal;
        const qreal at = axis.coordToPixel(marker.value);
        const qreal top = m_axes.top();
        const QString label = translated(marker.label);
        if (marker.value > axis.range().upper)
            place(label + (isUpright ? " →" : " ↑"), m_small, m_theme.ink,
                  {{{m_area.right(), top - (isUpright ? 9 : 20)}, Qt::AlignRight},
                   {{m_axes.left(), top - 20}, Qt::AlignLeft}});
        if (!axis.range().contains(marker.value))
            return {};
        if (!isUpright) {
            place(label, m_small, m_theme.ink,
                  {{{m_axes.right(), at - 10}, Qt::AlignRight},
                   {{m_axes.left() + 2, at - 10}, Qt::AlignLeft},
                   {{m_axes.right(), at + 10}, Qt::AlignRight}});
            return {m_axes.left(), at, m_axes.right(), at};
        }
        // Rows leave a second line free above them, for a label that the first has no room for.
        const std::pair<QPointF, Qt::Alignment> above{{at, top - 9}, Qt::AlignHCenter};
        place(label, m_small, m_theme.ink,
              m_scene.hasRows ? Anchors{above, {{at, top - 9 - kChartLinePx}, Qt::AlignHCenter}}
                              : Anchors{above,
                                        {{at + 5, top + 9}, Qt::AlignLeft},
                                        {{at - 5, top + 25}, Qt::AlignRight}});
        return {at,
                m_taken.empty() ? top : std::min(top, std::max(m_taken.back().bottom(), top - 20)),
                at, m_axes.bottom()};
    }

    /// Their lines pass behind the labels.
    void drawMarkers()
    {
        QList<QLineF> lines;
        for (const Marker& marker : m_figure.markers)
            if (const QLineF line = placeMarker(marker); !line.isNull())
                lines << line;
        QRegion free(m_area.toRect());
        for (const QRectF& box : m_taken)
            free -= box.toRect() + QMargins(0, 2, 0, 2);
        m_painter.save();
        m_painter.setClipRegion(free, Qt::IntersectClip);
        m_painter.setPen(QPen(m_theme.ink, 1.25, Qt::DashLine, Qt::FlatCap));
        m_painter.drawLines(lines);
        m_painter.restore();
    }

    QPainter& m_painter;
    const Plot& m_plot;
    const Scene& m_scene;
    const Figure& m_figure;
    const Theme& m_theme;
    const QRectF m_area;
    const QRectF m_axes; ///< The plot area.
    const QFont m_small = uiFont(kSmallPx);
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
    const bool isWide = plot.isWide;
    const qreal titleWidth = width - plot.titleInset;
    TextStyle style{isWide ? kHeadlinePx : kTitlePx, QFont::DemiBold};
    if (RichText(figure.title, style, scene.theme, scene.hues, titleWidth).lineCount() > 1)
        style.pixels = isWide ? kTitlePx : kBodyPx;
    QPointF corner(0, std::max(put(figure.title, style, {}, titleWidth), 22.0) + 3);

    const TextStyle muted{kSmallPx, QFont::Normal, &Theme::muted};
    if (!figure.series.empty()) {
        QString source = sourceLabel(figure.source);
        if (!figure.device.empty() && (isWide || figure.source == Source::Recorded))
            source = QCoreApplication::translate("Chart", "%1 on %2")
                         .arg(source, QString::fromStdString(figure.device));
        const QFontMetricsF metrics(uiFont(kSmallPx, QFont::Medium));
        put(verbatim(metrics.elidedText(source, Qt::ElideRight, width - 2).toStdString()),
            {kSmallPx, QFont::Medium}, corner, width);
        // A long name of a device has a line to itself.
        const qreal taken = metrics.horizontalAdvance(source) + 16;
        corner += taken > width * 0.6 ? QPointF(0, kChartLinePx) : QPointF(taken, 0);
        if (!figure.subtitle.empty() && corner.x() > 0)
            put(verbatim("·"), muted, corner - QPointF(10, 0), 10);
    }
    return corner.y() +
           std::max(put(figure.subtitle, muted, corner, width - corner.x()), kChartLinePx);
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
    const Scene& scene = plot.scene;
    if (!scene.is(Figure::Kind::Rows) || scene.figure.series.size() == 1)
        return {};
    const QString name = translated(scene.seriesOf(spot).name);
    const QRectF seen = plot.rectOf(spot) & plot.plotArea();
    return seen.height() >= 13 && textWidth(name, scene.fontOf(spot.series)) + 8 <= seen.width()
               ? name
               : "";
}

QString elidedInMiddle(const QString& text, const QFont& font, qreal width)
{
    return QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, width + 1);
}

} // namespace tilescope::inline widgets::inline charts
