#include "app/widgets/charts/labels.h"

#include "app/widgets/charts/diagram.h"
#include "app/widgets/painting.h"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <algorithm>
#include <cmath>

namespace tilescope::inline widgets::inline charts {
namespace {

/// A long name's ends tell the most: the array at its start, and a stride or a step at its end.
QString withoutMiddle(const QString& text, const QFont& font, qreal width)
{
    return QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, width + 1);
}

class Letterer {
public:
    Letterer(QPainter& painter, const Scene& scene)
        : m_painter(painter), m_scene(scene), m_figure(scene.figure), m_theme(scene.theme)
    {
    }

    void drawAll()
    {
        drawHeading();
        if (m_figure.series.empty())
            return;
        drawLegend();
        if (m_scene.isDiagram())
            return drawDiagram(m_painter, m_scene);
        if (m_scene.isRows())
            drawRows();
        else
            drawAxes();
        if (m_figure.kind == Figure::Kind::Columns && m_scene.y.ticks.empty())
            drawColumnValues();
        else if (m_figure.kind == Figure::Kind::Heat)
            drawHeat();
        else if (!m_scene.hasBars())
            drawPointLabels();
        for (const Marker& marker : m_figure.markers)
            drawMarker(marker);
        drawMarkerLines();
        for (const Scene::Gap& gap : m_scene.gaps) {
            if (!gap.reason.empty())
                drawCross(m_scene.pointOf(gap));
        }
    }

private:
    static QFont small(bool isStrong = false)
    {
        return uiFont(kSmallPx, isStrong ? QFont::Bold : QFont::Normal);
    }

    /// Writes at the free one of `anchors` that hides the least of the curves, or the first such.
    /// An anchor is the middle of the text's left edge, centre or right edge.
    void place(const QString& text, const QFont& font, const QColor& colour,
               const std::vector<std::pair<QPointF, Qt::Alignment>>& anchors)
    {
        const qreal width = std::min(textWidth(text, font), m_scene.area.width());
        std::vector<QRectF> free;
        for (const auto& [anchor, side] : anchors) {
            const qreal shift = side == Qt::AlignLeft    ? 0
                                : side == Qt::AlignRight ? width
                                                         : width / 2;
            QRectF box(anchor.x() - shift, anchor.y() - 7, width, 14);
            const qreal left =
                std::clamp(box.left(), m_scene.area.left(), m_scene.area.right() - width);
            if (left != box.left() && side != Qt::AlignHCenter && anchors.size() > 1)
                continue;
            box.moveLeft(left);
            const auto covers = [&](const QRectF& other) { return other.intersects(box); };
            if (std::ranges::none_of(m_taken, covers))
                free.push_back(box);
        }
        if (free.empty())
            return;
        const QRectF box =
            free.size() == 1 ? free.front() : std::ranges::min(free, {}, [&](const QRectF& each) {
                return m_scene.marksIn(each);
            });
        // Among close curves, such as a roofline's, every place may be crossed. They fade there.
        if (anchors.size() > 1 && !m_scene.hasBars() && m_scene.marksIn(box) > 0)
            fillRounded(m_painter, box + (QMarginsF() + 2), 3, faded(m_theme.stage, 0.9));
        drawLabel(m_painter, box, text, font, colour);
        m_taken.push_back(box.adjusted(-5, 0, 5, 0));
    }

    /// Writes where no marker's line may pass afterwards.
    void write(QRectF box, const QString& text, const QFont& font, const QColor& colour)
    {
        box.setWidth(drawLabel(m_painter, box, text, font, colour));
        m_taken.push_back(box.adjusted(-3, 0, 3, 0));
    }

    void drawHeading()
    {
        RichText(m_figure.title, m_scene.titleStyle, m_theme, m_scene.hues,
                 m_scene.titleBox.width())
            .draw(m_painter, m_scene.titleBox.topLeft());
        const QRectF& box = m_scene.subtitleBox;
        const RichText subtitle(m_figure.subtitle, {kSmallPx, QFont::Normal, &Theme::muted},
                                m_theme, m_scene.hues, box.width());
        subtitle.draw(m_painter, box.topLeft());
        if (m_scene.sourceText.isEmpty())
            return;
        const qreal left = m_scene.area.left();
        const QString source =
            QFontMetricsF(uiFont(kSmallPx, QFont::Medium))
                .elidedText(m_scene.sourceText, Qt::ElideRight, m_scene.area.width() - 2);
        RichText(verbatim(source.toStdString()), {kSmallPx, QFont::Medium}, m_theme, {},
                 m_scene.area.width())
            .draw(m_painter, {left, m_scene.titleBox.bottom() + 3});
        if (!m_figure.subtitle.empty() && box.left() > left)
            RichText(verbatim("·"), {kSmallPx, QFont::Normal, &Theme::muted}, m_theme, {}, 10)
                .draw(m_painter, {box.left() - 10, box.top()});
    }

    void drawLegend()
    {
        for (const auto& [own, box] : m_scene.legend) {
            const Series& series = m_figure.series[own];
            const QColor colour = m_scene.colourOf(own);
            const QPointF middle(box.left() + 7, box.center().y());
            if (m_figure.kind == Figure::Kind::Lines && series.isJoined) {
                m_painter.setPen(QPen(colour, 2, m_scene.dashesOf(own), Qt::FlatCap));
                m_painter.drawLine(middle - QPointF(7, 0), middle + QPointF(10, 0));
            } else if (m_scene.isDiagram() && !series.z.empty()) {
                drawMessageArrow(m_painter, {middle - QPointF(7, 0), middle + QPointF(3, 0)},
                                 m_theme);
            } else {
                fillRounded(m_painter, {middle - QPointF(7, 5.5), QSizeF(11, 11)},
                            m_scene.hasBars() || m_scene.isDiagram() ? 2 : 5.5, colour);
            }
            const int hue = m_scene.hues.of(series.array);
            const bool isLine = m_figure.kind == Figure::Kind::Lines;
            const QRectF room = box.adjusted(isLine ? 22 : 16, 0, 0, 0) & m_scene.area;
            const QFont font = m_scene.fontOf(own);
            drawLabel(m_painter, room, withoutMiddle(translated(series.name), font, room.width()),
                      font, hue == Hues::kNone ? m_theme.muted : m_theme.text(hue));
        }
    }

    /// The far end of a bar, or of its spread.
    [[nodiscard]] QPointF tipOf(double at, double total) const
    {
        for (const Series& series : m_figure.series) {
            const std::size_t point = std::ranges::find(series.x, at) - series.x.begin();
            if (point < series.high.size())
                total = std::max(total, series.high[point]);
        }
        return m_scene.pointAt(at, total);
    }

    void drawRows()
    {
        const QRectF& plot = m_scene.plot;
        const bool isAbove = m_scene.hasLabelsAbove;
        for (const Ruler::Tick& tick : m_scene.x.ticks) {
            const bool isCurrent = m_figure.currentX == tick.value;
            const qreal middle = m_scene.x.pixelOf(tick.value) -
                                 (isAbove ? m_scene.barThickness / 2 + kChartLinePx / 2 + 1 : 0);
            const qreal width =
                isAbove ? m_scene.area.width() : plot.left() - 6 - m_scene.area.left();
            const QFont font = fittedFont(uiFont(isAbove ? kSmallPx : kSmallPx + 1,
                                                 isCurrent ? QFont::DemiBold : QFont::Normal),
                                          tick.label, width, 11);
            write({m_scene.area.left(), middle - 9, width, kChartLinePx},
                  withoutMiddle(tick.label, font, width), font,
                  isAbove && !isCurrent ? m_theme.muted : m_theme.ink);
        }
        for (const Scene::Segment& segment : m_scene.segments) {
            const QString name = m_scene.labelInside(segment);
            const QFont font = m_scene.fontOf(segment.series);
            const qreal width = textWidth(name, font);
            if (!name.isEmpty())
                write({m_scene.rectOf(segment).center() - QPointF(width / 2, 7), QSizeF(width, 14)},
                      name, font, inkOn(m_scene.colourOf(segment.series)));
        }
        for (const auto& [at, total] : m_scene.totals) {
            const bool isCurrent = m_figure.currentX == at;
            const int pixels = m_scene.barThickness < 20 && !isCurrent ? kSmallPx + 1 : kBodyPx;
            write({tipOf(at, total) + QPointF(8, -9), QSizeF(200, kChartLinePx)}, numberText(total),
                  uiFont(pixels, isCurrent ? QFont::DemiBold : QFont::Normal), m_theme.ink);
        }
        if (m_scene.isWide())
            drawLabel(m_painter, {plot.left(), plot.bottom() + 6, plot.width(), kChartLinePx},
                      translated(m_figure.y.label), small(), m_theme.muted, Qt::AlignHCenter);
    }

    void drawAxes()
    {
        const QRectF& plot = m_scene.plot;
        const qreal baseline = plot.bottom() + 6 + kChartLinePx / 2;
        const auto below = [&](double value, const QString& label, bool isCurrent) {
            place(label, small(isCurrent), isCurrent ? m_theme.ink : m_theme.muted,
                  {{{m_scene.x.pixelOf(value), baseline}, Qt::AlignHCenter}});
        };
        const auto beside = [&](double value, const QString& label, bool isCurrent) {
            place(label, small(isCurrent), isCurrent ? m_theme.ink : m_theme.muted,
                  {{{plot.left() - 8, m_scene.y.pixelOf(value)}, Qt::AlignRight}});
        };
        // The present value goes first, so that its neighbours give way.
        if (m_figure.currentX && m_figure.x.categories.empty() &&
            m_figure.kind == Figure::Kind::Lines)
            below(*m_figure.currentX, numberText(*m_figure.currentX).remove(','), true);
        for (const bool isCurrent : {true, false}) {
            for (const Ruler::Tick& tick : m_scene.x.ticks) {
                if (isCurrent == (m_figure.currentX == tick.value))
                    below(tick.value, tick.label, isCurrent);
            }
            for (const Ruler::Tick& tick : m_scene.y.ticks) {
                if (isCurrent == (m_figure.currentY == tick.value))
                    beside(tick.value, tick.label, isCurrent);
            }
        }
        drawLabel(m_painter, {plot.left(), baseline + 11, plot.width(), kChartLinePx},
                  translated(m_figure.x.label), small(), m_theme.muted, Qt::AlignHCenter);
        if (m_scene.isWide() || m_figure.kind == Figure::Kind::Heat) {
            const qreal rise = m_scene.y.ticks.empty() ? 44 : 30;
            drawLabel(m_painter,
                      {m_scene.area.left(), plot.top() - rise, plot.width(), kChartLinePx},
                      translated(m_figure.y.label), small(), m_theme.muted);
        }
    }

    void drawColumnValues()
    {
        for (const auto& [at, total] : m_scene.totals) {
            const bool isCurrent = m_figure.currentX == at;
            place(numberText(total), isCurrent ? uiFont(kBodyPx, QFont::Bold) : small(),
                  isCurrent ? m_theme.ink : m_theme.muted,
                  {{tipOf(at, total) - QPointF(0, 12), Qt::AlignHCenter}});
        }
    }

    /// Around a point, on the side that its curve leaves free.
    void placeNear(const Scene::Spot& spot, const QString& text, const QFont& font,
                   const QColor& colour)
    {
        const Series& series = m_figure.series[spot.series];
        const QPointF point = m_scene.pointAt(series.x[spot.point], series.y[spot.point]);
        const std::size_t next = std::min(spot.point + 1, series.y.size() - 1);
        const bool rises = m_figure.kind == Figure::Kind::Lines && series.isJoined &&
                           m_scene.y.pixelOf(series.y[next]) < point.y() - 4;
        const qreal drop = std::min(rises ? 9.0 : -15.0, m_scene.plot.bottom() - 8 - point.y());
        std::vector<std::pair<QPointF, Qt::Alignment>> anchors{
            {point + QPointF(rises ? 14 : 8, drop), Qt::AlignLeft},
            {point + QPointF(-8, -14), Qt::AlignRight},
            {point + QPointF(0, -18), Qt::AlignHCenter},
            {point + QPointF(10, -15), Qt::AlignLeft},
            {point + QPointF(12, 0), Qt::AlignLeft},
            {point + QPointF(-12, 0), Qt::AlignRight}};
        if (point.y() + 24 < m_scene.plot.bottom())
            anchors.insert(anchors.end(), {{point + QPointF(0, 17), Qt::AlignHCenter},
                                           {point + QPointF(8, 15), Qt::AlignLeft},
                                           {point + QPointF(-8, 15), Qt::AlignRight}});
        place(text, font, colour, anchors);
    }

    void drawPointLabels()
    {
        for (const bool isCurrent : {true, false}) {
            for (std::size_t own = 0; own < m_figure.series.size(); ++own) {
                const Series& series = m_figure.series[own];
                for (std::size_t at = 0; at < series.x.size(); ++at) {
                    const QString label =
                        at < series.labels.size() ? translated(series.labels[at]) : "";
                    if (isCurrent && m_scene.isCurrent({own, at}))
                        placeNear({own, at}, label.isEmpty() ? numberText(series.y[at]) : label,
                                  uiFont(kBodyPx, QFont::DemiBold), m_theme.ink);
                    else if (!isCurrent && !m_scene.isCurrent({own, at}) && !label.isEmpty())
                        placeNear({own, at}, label, small(), m_theme.muted);
                }
            }
        }
    }

    void drawHeat()
    {
        const Series& cells = m_figure.series[0];
        const auto fits = [&](double value) {
            const QRectF cell = m_scene.cellAt(0, 0);
            return cell.height() >= 16 && textWidth(numberText(value), small()) + 4 <= cell.width();
        };
        const bool showsValues = std::ranges::all_of(cells.z, fits);
        for (std::size_t at = 0; at < cells.z.size(); ++at) {
            const QRectF cell = m_scene.cellAt(cells.x[at], cells.y[at]);
            const QColor ink = inkOn(m_scene.heatColour(cells.z[at]));
            if (showsValues)
                drawLabel(m_painter, cell, numberText(cells.z[at]), small(), ink, Qt::AlignHCenter);
            if (m_scene.isCurrent({0, at}))
                strokeRounded(m_painter, cell.adjusted(2, 2, -2, -2), 2, ink, 2.5);
        }
        // The key, at the top right.
        const QString most = numberText(m_scene.mostHeat);
        const qreal right = m_scene.plot.right() - textWidth(most, small());
        const QRectF key(right - 106, m_scene.plot.top() - 26, 100, 10);
        QLinearGradient ramp(key.topLeft(), key.topRight());
        ramp.setStops({{0, m_scene.heatColour(m_scene.leastHeat)},
                       {1, m_scene.heatColour(m_scene.mostHeat)}});
        m_painter.fillRect(key, ramp);
        place(numberText(m_scene.leastHeat), small(), m_theme.muted,
              {{{key.left() - 6, key.center().y()}, Qt::AlignRight}});
        place(most, small(), m_theme.muted, {{{right, key.center().y()}, Qt::AlignLeft}});
    }

    void drawCross(const QPointF& middle)
    {
        m_painter.setPen(QPen(m_theme.refusal, 1.75, Qt::SolidLine, Qt::RoundCap));
        for (const QPointF arm : {QPointF(3.5, 3.5), QPointF(3.5, -3.5)})
            m_painter.drawLine(middle - arm, middle + arm);
    }

    void drawMarker(const Marker& marker)
    {
        const QRectF& plot = m_scene.plot;
        const Ruler& ruler = marker.isOnX ? m_scene.x : m_scene.y;
        const bool isUpright = marker.isOnX != m_scene.isRows();
        const bool isBeyond = marker.value > ruler.upper;
        const qreal at = ruler.pixelOf(std::min(marker.value, ruler.upper));
        QString label = translated(marker.label);
        if (isBeyond) {
            place(label + (isUpright ? " →" : " ↑"), small(), m_theme.ink,
                  {{{m_scene.area.right(), plot.top() - (isUpright ? 9 : 20)}, Qt::AlignRight},
                   {{plot.left(), plot.top() - 20}, Qt::AlignLeft}});
        } else if (m_scene.isRows() && isUpright) {
            // Rows leave a second line free above them, for a label that the first has no room for.
            const std::size_t before = m_taken.size();
            place(label, small(), m_theme.ink,
                  {{{at, plot.top() - 9}, Qt::AlignHCenter},
                   {{at, plot.top() - 9 - kChartLinePx}, Qt::AlignHCenter}});
            const qreal top = m_taken.size() > before ? m_taken.back().bottom() + 2 : plot.top();
            m_markerLines.emplace_back(at, top, at, plot.bottom());
        } else if (isUpright) {
            m_markerLines.emplace_back(at, plot.top(), at, plot.bottom());
            place(label, small(), m_theme.ink,
                  {{{at, plot.top() - 9}, Qt::AlignHCenter},
                   {{at + 5, plot.top() + 9}, Qt::AlignLeft},
                   {{at - 5, plot.top() + 25}, Qt::AlignRight}});
        } else {
            m_markerLines.emplace_back(plot.left(), at, plot.right(), at);
            place(label, small(), m_theme.ink,
                  {{{plot.right(), at - 10}, Qt::AlignRight},
                   {{plot.left() + 2, at - 10}, Qt::AlignLeft},
                   {{plot.right(), at + 10}, Qt::AlignRight}});
        }
    }

    /// They pass behind the lettering.
    void drawMarkerLines()
    {
        QRegion free(m_scene.area.toAlignedRect() + (QMargins() + 4));
        for (const QRectF& box : m_taken)
            free -= box.toRect();
        m_painter.save();
        m_painter.setClipRegion(free,
                                m_painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
        m_painter.setPen(QPen(m_theme.ink, 1.25, Qt::DashLine, Qt::FlatCap));
        for (const QLineF& line : m_markerLines)
            m_painter.drawLine(line);
        m_painter.restore();
    }

    QPainter& m_painter;
    const Scene& m_scene;
    const Figure& m_figure;
    const Theme& m_theme;
    std::vector<QRectF> m_taken;
    std::vector<QLineF> m_markerLines;
};

QString coordinateText(const Axis& axis, double value)
{
    const bool isCategory = value >= 0 && value < std::ssize(axis.categories);
    const QString text = isCategory ? translated(axis.categories[static_cast<std::size_t>(value)])
                                    : numberText(value);
    return axis.label.empty() ? text : translated(axis.label) + ": " + text;
}

} // namespace

void drawLettering(QPainter& painter, const Scene& scene)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    Letterer(painter, scene).drawAll();
    painter.restore();
}

QString describePoint(const Scene& scene, const QPointF& point)
{
    constexpr qreal kCrossReach = 10;
    if (scene.isDiagram())
        return describeDiagram(scene, point);
    for (const Scene::Gap& gap : scene.gaps) {
        if (QLineF(point, scene.pointOf(gap)).length() < kCrossReach)
            return translated(gap.reason);
    }
    const std::optional<Scene::Spot> spot = scene.spotAt(point);
    return spot ? describeSpot(scene, *spot) : QString();
}

QString describeSpot(const Scene& scene, const Scene::Spot& spot)
{
    const Figure& figure = scene.figure;
    const Series& series = figure.series[spot.series];
    const std::size_t at = spot.point;
    QStringList lines{coordinateText(figure.x, series.x[at]),
                      coordinateText(figure.y, series.y[at])};
    if (at < series.labels.size() && !series.labels[at].empty())
        lines.prepend(translated(series.labels[at]));
    if (figure.series.size() > 1)
        lines.prepend(translated(series.name));
    if (at < series.z.size())
        lines << translated(series.name) + ": " + numberText(series.z[at]);
    if (at < series.low.size())
        lines << QCoreApplication::translate("Chart", "from %1 to %2")
                     .arg(numberText(series.low[at]), numberText(series.high[at]));
    return lines.join('\n');
}

} // namespace tilescope::inline widgets::inline charts
