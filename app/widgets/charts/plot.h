#pragma once

#include "app/widgets/charts/axis_scale.h"

namespace tilescope::inline widgets::inline charts {

constexpr qreal kChartLinePx = 18;
constexpr int kLeastDragPx = 10;

/// A scene on a QCustomPlot, which draws its axes, grid, legend, bars and graphs, finds the marks
/// under the pointer, and zooms and pans. QCustomPlot's header is slow to compile, so only this
/// folder's sources include this one.
class Plot : public QCustomPlot {
public:
    /// It leaves the mouse to its parent, which passes on the events for zoom and pan.
    explicit Plot(QWidget* parent = nullptr);
    using QCustomPlot::mouseMoveEvent;
    using QCustomPlot::mousePressEvent;
    using QCustomPlot::mouseReleaseEvent;
    using QCustomPlot::wheelEvent;
    [[nodiscard]] QPoint pressedAt() const { return mMousePressPos; }

    /// An axis keeps its zoom from the scene before, unless it changes its meaning.
    void layOut(Scene shown, QSize size);
    /// Draws it as shapes and text, on any device.
    void drawOn(QPainter& painter);

    [[nodiscard]] bool canZoom() const { return !scene.spots.empty() && axisRect()->rangeZoom(); }
    [[nodiscard]] bool isZoomed() const { return m_x->isZoomed() || m_y->isZoomed(); }
    void resetZoom();
    /// Several changes between two frames then cost one drawing, and a hidden chart costs none.
    void replotWhenPainted();

    /// The rectangle that the axes span. QCustomPlot measures from its last row of pixels.
    [[nodiscard]] QRectF plotArea() const { return axisRect()->rect().translated(0, -1); }
    [[nodiscard]] bool isInView(const QRectF& box) const;
    [[nodiscard]] QPointF pointAt(double x, double y) const;
    /// A bar or a cell, or from an arrow's tail to its head. A graph's point has no size.
    [[nodiscard]] QRectF rectOf(const Spot& spot) const;
    /// The mark under or near a point, for tool tips and clicks.
    [[nodiscard]] std::optional<Spot> spotAt(const QPointF& point) const;

    qreal titleInset = 0;             ///< Room for a button at the top right.
    std::optional<double> timeCursor; ///< It is on the layer "overlay", which is buffered.

    // `layOut` sets these.
    Scene scene;
    QCPAxis* keyAxis = xAxis; ///< The figure's x, which runs down the side of rows.
    QCPAxis* valueAxis = yAxis;
    bool isWide = false;         ///< It has room for the device and the label of y.
    bool hasLabelsAbove = false; ///< The rows' labels are too long to stand beside them.
    bool showsValues = false;    ///< The bars carry their values, and need no scale.
    double barWidth = 0;         ///< Along x, in its units.
    qreal naturalHeight = 0;     ///< The height that it would like; 0 if it can use any.
    qreal leastHeight = 0;       ///< Below this height it is hard to read.

private:
    void paintEvent(QPaintEvent* event) override;

    /// `stacked` has the length of each bar so far, by its x.
    void addBars(std::size_t own, std::map<double, double>& stacked);
    void addGraph(std::size_t own);
    /// A cross for each refused point, at the foot of the plot area or in its cell.
    void addGaps();
    void addSpread(const Series& series);

    void styleAxes();
    /// Returns its bottom.
    qreal placeLegend(qreal top);
    void layOutRows(qreal top);
    void layOutUpright(qreal top);
    /// Asks for this plot area. QCustomPlot makes it smaller where the tick labels need room.
    void setPlotArea(const QRectF& wanted);
    void setBarWidth(double width);

    QSharedPointer<AxisScale> m_x;
    QSharedPointer<AxisScale> m_y;
    std::vector<QCPAbstractPlottable*> m_plottables; ///< One for each series.
    bool m_hasStaleBuffers = false;
};

} // namespace tilescope::inline widgets::inline charts
