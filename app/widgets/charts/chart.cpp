#include "app/widgets/charts/chart.h"

#include "app/widgets/charts/export_file.h"
#include "app/widgets/charts/labels.h"
#include "app/widgets/charts/plot.h"

#include "app/widgets/parts.h"
#include <QCoreApplication>
#include <QFrame>
#include <QMenu>
#include <QMouseEvent>
#include <QToolTip>
#include <QtMath>

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr int kUsualWidth = 330;
constexpr int kUsualHeight = 260;
constexpr int kLeastHeight = 150;

int naturalHeightOf(const Figure& figure, const Hues& hues, int width, int titleInset)
{
    constexpr qreal kAmpleHeight = 4000;
    return qCeil(Scene(figure, hues, currentTheme(),
                       {0, 0, static_cast<qreal>(width), kAmpleHeight}, titleInset)
                     .naturalHeight);
}

QPointF centreOf(const Scene& scene, const Scene::Spot& spot)
{
    for (const Scene::Segment& segment : scene.segments) {
        if (segment.series == spot.series && segment.point == spot.point)
            return scene.rectOf(segment).center();
    }
    const double x = scene.figure.series[spot.series].x[spot.point];
    const double y = scene.figure.series[spot.series].y[spot.point];
    return scene.figure.kind == Figure::Kind::Heat ? scene.cellAt(x, y).center()
                                                   : scene.pointAt(x, y);
}

/// The nearest that there is to this series and point.
std::optional<Scene::Spot> spotNear(const Scene& scene, int series, int point)
{
    const std::vector<Series>& all = scene.figure.series;
    if (all.empty() || scene.isDiagram())
        return std::nullopt;
    const auto within = [](int place, std::size_t count) {
        return std::min<std::size_t>(std::max(place, 0), count - 1);
    };
    const std::size_t own = within(series, all.size());
    if (all[own].x.empty())
        return std::nullopt;
    return Scene::Spot{own, within(point, all[own].x.size())};
}

} // namespace

void drawFigure(QPainter& painter, const QRectF& area, const Figure& figure, const Hues& hues,
                const Theme& theme)
{
    Plot::draw(painter, Scene(figure, hues, theme, area));
}

int naturalHeightOf(const Figure& figure, const Hues& hues, int width)
{
    return naturalHeightOf(figure, hues, width, 0);
}

void drawChartsOf(const QWidget& page, QPainter& painter, const QRectF& area, const Theme& theme)
{
    // An export does not wait for the layouts.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QList<Chart*> charts = page.findChildren<Chart*>();
    charts.removeIf([](const Chart* chart) { return chart->isHidden(); });
    const auto placeOf = [&](const Chart* chart) {
        return QRectF(chart->mapTo(&page, QPoint()), chart->size());
    };
    QRectF whole;
    for (const Chart* chart : charts)
        whole |= placeOf(chart);
    const QRectF room = area - QMarginsF(28, 18, 28, 18);
    const QTransform placing =
        QTransform::fromTranslate(-whole.left(), -whole.top()) *
        QTransform::fromScale(room.width() / whole.width(), room.height() / whole.height()) *
        QTransform::fromTranslate(room.left(), room.top());
    for (const Chart* chart : charts)
        drawFigure(painter, placing.mapRect(placeOf(chart)), chart->figure(), chart->hues(), theme);
}

void offerExport(Chart* chart)
{
    chart->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(chart, &QWidget::customContextMenuRequested, chart, [chart](const QPoint& at) {
        popUpMenu(*chart, chart->mapToGlobal(at),
                  [chart](QMenu& menu) { addExportActions(menu, chart->figure(), chart->hues()); });
    });
}

Chart::Chart(QWidget* parent)
    : QWidget(parent), m_plot(std::make_unique<Plot>(this)), m_ring(new QFrame(this))
{
    m_ring->setAttribute(Qt::WA_TransparentForMouseEvents);
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName(tr("Chart"));
    setMouseTracking(true);
    rebuild();
}

Chart::~Chart() = default;

void Chart::setFigure(Figure figure, const Hues& hues)
{
    m_figure = std::move(figure);
    m_hues = hues;
    setAccessibleName(m_figure.title.empty() ? tr("Chart") : translated(m_figure.title));
    setAccessibleDescription(translated(m_figure.subtitle));
    rebuild();
}

void Chart::setBackground(QColor Theme::* colour)
{
    m_background = colour;
    rebuild();
}

void Chart::setTitleInset(int pixels)
{
    m_titleInset = pixels;
    rebuild();
}

void Chart::setTimeCursor(std::optional<double> position)
{
    m_plot->setCursor(position);
}

QPointF Chart::pointAt(double x, double y) const
{
    return m_scene->pointAt(x, y);
}

int Chart::legibleHeight() const
{
    return qCeil(m_scene->leastHeight);
}

QSize Chart::sizeHint() const
{
    return {kUsualWidth, m_naturalHeight > 0 ? m_naturalHeight : kUsualHeight};
}

QSize Chart::minimumSizeHint() const
{
    return {kUsualWidth / 2, std::min(sizeHint().height(), kLeastHeight)};
}

void Chart::rebuild()
{
    const Theme& theme = currentTheme();
    m_scene = std::make_shared<const Scene>(m_figure, m_hues, theme, rect(), m_titleInset);
    m_plot->show(m_scene, theme.*m_background);
    const int natural = naturalHeightOf(m_figure, m_hues, width(), m_titleInset);
    if (std::exchange(m_naturalHeight, natural) != natural)
        updateGeometry();
    showRing();
}

void Chart::showRing()
{
    // The focus also lands here when a clicked button hides. A ring would then look like data.
    const bool isRinged = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    m_ring->setVisible(isRinged);
    if (!isRinged)
        return;
    m_ring->setStyleSheet(
        QString("border: 2px solid %1; border-radius: 10px; background: transparent")
            .arg(currentTheme().ink.name()));
    const std::optional<Scene::Spot> spot = spotNear(*m_scene, m_ringSeries, m_ringPoint);
    const QRect aroundOrigin(-10, -10, 20, 20);
    m_ring->setGeometry(spot ? aroundOrigin.translated(centreOf(*m_scene, *spot).toPoint())
                             : rect());
}

bool Chart::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::StyleChange)
        rebuild();
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        showRing();
    if (event->type() == QEvent::Leave)
        emit arrayHovered({});
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString words = describePoint(*m_scene, help->pos());
    QToolTip::showText(help->globalPos(), words.isEmpty() ? "" : asLiteralHtml(words), this);
    return true;
}

void Chart::mouseMoveEvent(QMouseEvent* event)
{
    const std::optional<Scene::Spot> spot = m_scene->spotAt(event->position());
    const bool isPickable = !m_figure.parameter.empty() || m_figure.followsPlayback ||
                            m_figure.kind == Figure::Kind::Heat;
    setCursor(spot && isPickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    emit arrayHovered(spot ? m_figure.series[spot->series].array : "");
}

void Chart::mousePressEvent(QMouseEvent* event)
{
    const std::optional<Scene::Spot> spot = m_scene->spotAt(event->position());
    if (!spot || event->button() != Qt::LeftButton)
        return QWidget::mousePressEvent(event);
    const Series& series = m_scene->figure.series[spot->series];
    emit pointPicked(series.x[spot->point], series.y[spot->point]);
}

void Chart::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const auto step = [key](Qt::Key back, Qt::Key on) {
        return (key == on ? 1 : 0) - (key == back ? 1 : 0);
    };
    int along = step(Qt::Key_Left, Qt::Key_Right);
    int across = step(Qt::Key_Up, Qt::Key_Down);
    if (m_scene->isRows())
        std::swap(along, across);
    const int toEnd = step(Qt::Key_Home, Qt::Key_End);
    const bool isPicking = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (along == 0 && across == 0 && toEnd == 0 && !isPicking)
        return QWidget::keyPressEvent(event);

    constexpr int kPastAnyPoint = 1 << 24;
    const int lastSeries = std::max(static_cast<int>(m_figure.series.size()) - 1, 0);
    m_ringSeries = std::clamp(m_ringSeries + across, 0, lastSeries);
    const std::optional<Scene::Spot> spot =
        spotNear(*m_scene, m_ringSeries, m_ringPoint + along + toEnd * kPastAnyPoint);
    if (!spot)
        return;
    m_ringPoint = static_cast<int>(spot->point);
    window()->setAttribute(Qt::WA_KeyboardFocusChange); // as the Tab key does
    showRing();
    const QString words = describeSpot(*m_scene, *spot);
    setAccessibleDescription(words);
    QToolTip::showText(mapToGlobal(m_ring->geometry().bottomRight()), asLiteralHtml(words), this);
    const Series& series = m_scene->figure.series[spot->series];
    if (isPicking)
        emit pointPicked(series.x[spot->point], series.y[spot->point]);
}

} // namespace tilescope::inline widgets::inline charts
