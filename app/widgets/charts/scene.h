#pragma once

#include "app/widgets/charts/axis_scale.h"
#include "app/widgets/rich_text.h"

#include <QRectF>
#include <map>

namespace tilescope::inline widgets::inline charts {

/// A figure laid out in an area: where its heading, axes and bars go, and in which colours.
/// QCustomPlot draws the marks from this, and `drawLettering` the words.
struct Scene {
    /// One series' part of a stacked bar.
    struct Segment {
        std::size_t series = 0;
        std::size_t point = 0;
        double base = 0;
        double end = 0;
    };
    /// One point of one series.
    struct Spot {
        std::size_t series = 0;
        std::size_t point = 0;
    };

    /// A point that has a place and no value. With a reason, it is marked as refused.
    struct Gap {
        double x = 0;
        double y = 0; ///< Only in a heat map.
        Message reason;
    };

    /// `titleInset` keeps room for a button at the top right.
    Scene(Figure shown, Hues colours, const Theme& look, const QRectF& room, qreal titleInset = 0);

    [[nodiscard]] bool isRows() const { return figure.kind == Figure::Kind::Rows; }
    [[nodiscard]] bool hasBars() const { return isRows() || figure.kind == Figure::Kind::Columns; }
    /// A timeline or a tree, which `drawDiagram` draws without QCustomPlot.
    [[nodiscard]] bool isDiagram() const
    {
        return figure.kind == Figure::Kind::Timeline || figure.kind == Figure::Kind::Tree;
    }
    /// Wide enough for what the narrow column leaves to the subtitle: the device and the y label.
    [[nodiscard]] bool isWide() const { return area.width() > 480; }
    [[nodiscard]] bool isCurrent(const Spot& spot) const;

    [[nodiscard]] QPointF pointAt(double xValue, double yValue) const;
    [[nodiscard]] QRectF rectOf(const Segment& segment) const;
    /// A heat map's cell.
    [[nodiscard]] QRectF cellAt(double column, double row) const;
    /// On the x axis, or in the middle of its cell.
    [[nodiscard]] QPointF pointOf(const Gap& gap) const;
    /// The mark under or near a point, for tool tips and clicks.
    [[nodiscard]] std::optional<Spot> spotAt(const QPointF& point) const;

    /// How many points, pieces of curves and bars a label there would hide.
    [[nodiscard]] int marksIn(const QRectF& box) const;

    [[nodiscard]] QColor colourOf(std::size_t series) const;
    /// Series of one colour differ by their dashes.
    [[nodiscard]] Qt::PenStyle dashesOf(std::size_t series) const;
    [[nodiscard]] QColor heatColour(double value) const;
    /// What is written inside a segment of a row, if it fits there.
    [[nodiscard]] QString labelInside(const Segment& segment) const;
    [[nodiscard]] QFont fontOf(std::size_t series, int pixels = kSmallPx) const;

    Figure figure;
    Hues hues;
    Theme theme;
    QRectF area;

    TextStyle titleStyle;
    QRectF titleBox;
    QString sourceText;
    QRectF subtitleBox; ///< After the source.
    std::vector<std::pair<std::size_t, QRectF>> legend;
    QRectF plot;
    Ruler x; ///< The figure's x, which runs down the side in rows.
    Ruler y;

    std::vector<Gap> gaps;
    std::vector<Segment> segments;
    std::map<double, double> totals; ///< Each bar's length, by its x.
    qreal barThickness = 0;
    bool hasLabelsAbove = false; ///< The rows' labels are too long to stand beside them.
    double leastHeat = 0;
    double mostHeat = 0;
    qreal naturalHeight = 0; ///< What it would like; 0 if it can use any.
    qreal leastHeight = 0;   ///< Below this it is hard to read.
};

/// Gives the scene its legend, plot area and rulers, below `top`.
void layOutPlot(Scene& scene, qreal top);

constexpr qreal kChartLinePx = 18;

} // namespace tilescope::inline widgets::inline charts
