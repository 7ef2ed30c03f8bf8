#include "app/widgets/charts/plot.h"

#include "app/widgets/charts/labels.h"

#include <QPicture>
#include <qcustomplot.h>

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr std::size_t kMostDottedPoints = 40;

/// A layer's worth of our own painting.
class Overlay : public QCPLayerable {
public:
    Overlay(QCustomPlot* plot, const QString& layer, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layer), m_paint(std::move(paint))
    {
    }

protected:
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override { m_paint(*painter); }

private:
    std::function<void(QPainter&)> m_paint;
};

/// On screen it shows QCustomPlot's buffers. Rendered into a file, where those would blur, it has
/// `paint` draw afresh.
class SharpPlot : public QCustomPlot {
public:
    SharpPlot(QWidget* parent, std::function<void(QPainter&)> paint)
        : QCustomPlot(parent), m_paint(std::move(paint))
    {
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        if (sharedPainter() == nullptr)
            return QCustomPlot::paintEvent(event);
        QPainter painter(this);
        painter.fillRect(rect(), mBackgroundBrush);
        m_paint(painter);
    }

private:
    std::function<void(QPainter&)> m_paint;
};

QVector<double> listOf(const std::vector<double>& values)
{
    return {values.begin(), values.end()};
}

/// Turns a scene into QCustomPlot's axes, bars, graphs and items.
class Builder {
public:
    Builder(QCustomPlot& plot, const Scene& scene)
        : m_plot(plot),
          m_scene(scene),
          m_figure(scene.figure),
          m_theme(scene.theme),
          m_key(scene.isRows() ? plot.yAxis : plot.xAxis),
          m_value(scene.isRows() ? plot.xAxis : plot.yAxis)
    {
    }

    void build()
    {
        m_plot.clearPlottables();
        m_plot.clearItems();
        const bool hasMarks = !m_figure.series.empty() && !m_scene.isDiagram();
        m_plot.axisRect()->setVisible(hasMarks);
        if (!hasMarks)
            return;
        setAxes();
        QCPBars* below = nullptr;
        for (std::size_t own = 0; own < m_figure.series.size(); ++own) {
            if (m_figure.kind == Figure::Kind::Heat)
                addCells(m_figure.series[own]);
            else if (m_scene.hasBars())
                below = addBars(own, below);
            else
                addGraph(own);
        }
    }

private:
    /// The axis rectangle reaches a little past the plot, so that dots on its edge are whole.
    void setAxes()
    {
        const QRect box = m_scene.plot.toRect().adjusted(0, -8, 0, 8);
        const QRect viewport = m_plot.viewport();
        m_plot.axisRect()->setAutoMargins(QCP::msNone);
        m_plot.axisRect()->setMargins({box.left(), box.top(), viewport.right() - box.right(),
                                       viewport.bottom() - box.bottom()});
        const bool isRows = m_scene.isRows();
        setAxis(*m_plot.xAxis, isRows ? m_scene.y : m_scene.x, box.left(),
                box.left() + box.width());
        setAxis(*m_plot.yAxis, isRows ? m_scene.x : m_scene.y, box.bottom(),
                box.bottom() - box.height());
        if (isRows || m_figure.kind == Figure::Kind::Heat)
            return;
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (const Ruler::Tick& tick : m_scene.y.ticks)
            ticker->addTick(tick.value, {});
        ticker->addTick(m_scene.y.lower, {});
        m_value->setTicker(ticker);
        m_value->grid()->setPen(QPen(m_theme.rule, 1));
        m_value->grid()->setZeroLinePen(QPen(m_theme.neutral, 1));
        m_value->grid()->setVisible(true);
    }

    static void setAxis(QCPAxis& axis, const Ruler& ruler, qreal from, qreal to)
    {
        axis.setScaleType(ruler.isLogarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        axis.setRange(ruler.valueAt(from), ruler.valueAt(to));
        axis.setRangeReversed(ruler.valueAt(from) > ruler.valueAt(to));
        axis.setBasePen(Qt::NoPen);
        axis.setTickPen(Qt::NoPen);
        axis.setSubTicks(false);
        axis.setTickLabels(false);
        axis.grid()->setVisible(false);
    }

    QCPBars* newBars(const QColor& colour)
    {
        auto* bars = new QCPBars(m_key, m_value);
        bars->setPen(Qt::NoPen);
        bars->setBrush(colour);
        bars->setWidthType(QCPBars::wtAbsolute);
        bars->setWidth(m_scene.barThickness);
        bars->setBaseValue(m_scene.y.isLogarithmic ? m_scene.y.lower : 0);
        bars->setStackingGap(m_scene.barThickness > 8 ? 1 : 0);
        return bars;
    }

    QCPBars* addBars(std::size_t own, QCPBars* below)
    {
        const Series& series = m_figure.series[own];
        QCPBars* bars = newBars(m_scene.colourOf(own));
        for (const Scene::Segment& segment : m_scene.segments) {
            if (segment.series == own)
                bars->addData(series.x[segment.point], segment.end - segment.base);
        }
        if (below != nullptr)
            bars->moveAbove(below);
        for (std::size_t at = 0; at < series.x.size(); ++at) {
            if (m_figure.series.size() == 1 && series.array.empty() && m_scene.isCurrent({own, at}))
                newBars(m_theme.ink)->addData(series.x[at], series.y[at]);
        }
        addSpread(series);
        return bars;
    }

    void addSpread(const Series& series)
    {
        if (series.low.empty())
            return;
        // QCustomPlot sorts its points, and matches errors to them by position.
        for (std::size_t at = 0; at < series.low.size(); ++at) {
            auto* centre = new QCPGraph(m_key, m_value);
            centre->setLineStyle(QCPGraph::lsNone);
            centre->addData(series.x[at], series.y[at]);
            auto* spread = new QCPErrorBars(m_key, m_value);
            spread->setDataPlottable(centre);
            spread->addData(series.y[at] - series.low[at], series.high[at] - series.y[at]);
            spread->setPen(QPen(m_theme.muted, 1.5));
            spread->setSymbolGap(0);
            spread->setWhiskerWidth(8);
        }
    }

    void addGraph(std::size_t own)
    {
        const Series& series = m_figure.series[own];
        const QColor colour = m_scene.colourOf(own);
        const bool isJoined = m_figure.kind == Figure::Kind::Lines && series.isJoined;
        addSpread(series);
        auto* graph = new QCPGraph(m_key, m_value);
        graph->setData(listOf(series.x), listOf(series.y), std::ranges::is_sorted(series.x));
        graph->setPen(QPen(colour, 2, m_scene.dashesOf(own), Qt::FlatCap, Qt::RoundJoin));
        graph->setLineStyle(isJoined ? QCPGraph::lsLine : QCPGraph::lsNone);
        const bool isDotted = series.x.size() <= kMostDottedPoints &&
                              (m_figure.series.size() == 1 || series.x.size() == 1);
        if (!isJoined || isDotted)
            graph->setScatterStyle({QCPScatterStyle::ssCircle, colour, colour, isJoined ? 5. : 7.});
        for (std::size_t at = 0; at < series.x.size(); ++at) {
            if (!m_scene.isCurrent({own, at}))
                continue;
            auto* dot = new QCPGraph(m_key, m_value);
            dot->addData(series.x[at], series.y[at]);
            dot->setScatterStyle({QCPScatterStyle::ssCircle, QPen(m_theme.pane, 2),
                                  series.array.empty() ? m_theme.ink : colour, 14});
        }
    }

    void addCells(const Series& cells)
    {
        for (std::size_t at = 0; at < cells.z.size(); ++at) {
            const QRectF box =
                m_scene.cellAt(cells.x[at], cells.y[at]).adjusted(0.5, 0.5, -0.5, -0.5);
            auto* cell = new QCPItemRect(&m_plot);
            cell->setPen(Qt::NoPen);
            cell->setBrush(m_scene.heatColour(cells.z[at]));
            for (const auto& [corner, point] : {std::pair(cell->topLeft, box.topLeft()),
                                                std::pair(cell->bottomRight, box.bottomRight())}) {
                corner->setType(QCPItemPosition::ptAbsolute);
                corner->setCoords(point);
            }
        }
    }

    QCustomPlot& m_plot;
    const Scene& m_scene;
    const Figure& m_figure;
    const Theme& m_theme;
    QCPAxis* m_key;
    QCPAxis* m_value;
};

QSize sizeAround(const Scene& scene)
{
    constexpr int kBelowPlot = 8;
    return {qCeil(scene.area.right()),
            qCeil(std::max(scene.area.bottom(), scene.plot.bottom() + kBelowPlot))};
}

void drawCursor(QPainter& painter, const Scene& scene, double x)
{
    const qreal at = std::clamp(scene.x.pixelOf(x), scene.plot.left() + 4, scene.plot.right() - 4);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(scene.theme.ink, 2));
    painter.setBrush(scene.theme.ink);
    painter.drawLine(QPointF(at, scene.plot.top() - 4), QPointF(at, scene.plot.bottom()));
    painter.drawEllipse(QPointF(at, scene.plot.top() - 5), 3, 3);
}

} // namespace

Plot::Plot(QWidget* parent)
{
    const auto paintCursor = [this](QPainter& painter) {
        if (m_scene && m_cursor && m_scene->figure.followsPlayback)
            drawCursor(painter, *m_scene, *m_cursor);
    };
    m_plot = std::make_unique<SharpPlot>(parent, [this, paintCursor](QPainter& painter) {
        draw(painter, *m_scene);
        paintCursor(painter);
    });
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setPlottingHint(QCP::phFastPolylines); // thick lines stall without it
    m_plot->axisRect()->setVisible(false);
    m_plot->addLayer("cursor");
    m_plot->layer("cursor")->setMode(QCPLayer::lmBuffered);
    new Overlay(m_plot.get(), "axes", [this](QPainter& painter) {
        if (m_scene)
            drawLettering(painter, *m_scene);
    });
    new Overlay(m_plot.get(), "cursor", paintCursor);
}

Plot::~Plot() = default;

void Plot::show(std::shared_ptr<const Scene> scene, const QColor& background)
{
    m_scene = std::move(scene);
    const QRect whole({0, 0}, sizeAround(*m_scene).expandedTo({1, 1}));
    m_plot->setGeometry(whole);
    m_plot->setViewport(whole);
    m_plot->setBackground(background);
    Builder(*m_plot, *m_scene).build();
    m_plot->replot(QCustomPlot::rpQueuedRefresh);
}

void Plot::setCursor(std::optional<double> x)
{
    m_cursor = x;
    if (m_scene && m_scene->figure.followsPlayback)
        m_plot->layer("cursor")->replot();
}

void Plot::draw(QPainter& painter, const Scene& scene)
{
    QCustomPlot plot;
    const QSize size = sizeAround(scene);
    plot.setBackground(Qt::NoBrush);
    plot.setViewport({{0, 0}, size});
    Builder(plot, scene).build();

    // QCustomPlot draws only with a painter of its own kind, so its strokes are recorded.
    QPicture strokes;
    QCPPainter recorder(&strokes);
    recorder.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching |
                      QCPPainter::pmNonCosmetic);
    plot.toPainter(&recorder, size.width(), size.height());
    recorder.end();

    // A picture scales itself by the device's resolution, which the lettering does not.
    painter.save();
    painter.scale(static_cast<qreal>(strokes.logicalDpiX()) / painter.device()->logicalDpiX(),
                  static_cast<qreal>(strokes.logicalDpiY()) / painter.device()->logicalDpiY());
    painter.drawPicture(0, 0, strokes);
    painter.restore();
    drawLettering(painter, scene);
}

} // namespace tilescope::inline widgets::inline charts
