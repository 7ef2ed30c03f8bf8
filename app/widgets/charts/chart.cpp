#include "app/widgets/charts/chart.h"

#include "app/widgets/charts/chart_owner.h"
#include "app/widgets/charts/plot.h"
#include "app/widgets/parts.h"
#include "app/widgets/style_sheet.h"

#include <QAbstractScrollArea>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>
#include <QToolTip>

namespace tilescope::inline widgets::inline charts {
namespace {

constexpr int kUsualWidth = 330;
constexpr int kUsualHeight = 260;
constexpr int kLeastHeight = 150;
constexpr int kAmpleHeight = 4000;

/// The nearest that the series has to this point.
std::optional<Spot> spotNear(const Scene& scene, int series, int point)
{
    std::optional<Spot> nearest;
    for (const Spot& spot : scene.spots) {
        if (std::cmp_equal(spot.series, series) &&
            (!nearest || std::cmp_less_equal(spot.point, point)))
            nearest = spot;
    }
    return scene.is(Figure::Kind::Tree) ? std::nullopt : nearest;
}

QString describePoint(const Plot& plot, const QPointF& point)
{
    constexpr qreal kCrossReach = 10;
    for (const Scene::Gap& gap : plot.scene.gaps) {
        if (QLineF(point, plot.pointAt(gap.x, gap.y)).length() < kCrossReach)
            return translated(gap.reason);
    }
    const std::optional<Spot> spot = plot.spotAt(point);
    return spot ? plot.scene.describe(*spot) : QString();
}

bool isPickable(const Figure& figure)
{
    return !figure.parameter.empty() || figure.followsPlayback || figure.kind == Figure::Kind::Heat;
}

bool isInScrollingColumn(const QWidget* widget)
{
    const auto* area = qobject_cast<const QAbstractScrollArea*>(widget);
    return (area != nullptr && area->verticalScrollBar()->maximum() > 0) ||
           (!widget->isWindow() && isInScrollingColumn(widget->parentWidget()));
}

/// -1 for the key that goes back, 1 for the one that goes on, and else 0.
int stepOf(int key, Qt::Key back, Qt::Key on)
{
    return (key == on ? 1 : 0) - (key == back ? 1 : 0);
}

} // namespace

void drawFigure(QPainter& painter, const QRectF& area, const Figure& figure, const Hues& hues,
                const Theme& theme)
{
    Plot plot;
    plot.layOut({figure, hues, theme}, area.toRect().size());
    painter.save();
    painter.translate(area.toRect().topLeft());
    plot.drawOn(painter);
    painter.restore();
}

int naturalHeightOf(const Figure& figure, const Hues& hues, int width)
{
    Plot plot;
    plot.layOut({figure, hues, currentTheme()}, {width, kAmpleHeight});
    return qCeil(plot.naturalHeight);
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

Chart::Chart(QWidget* parent) : QWidget(parent), m_plot(new Plot(this)), m_ring(new QFrame(this))
{
    auto* reset = styled("small", new QPushButton(tr("Reset zoom"), this));
    reset->setObjectName("resetZoom");
    reset->setToolTip(tr("Show the whole chart (0 or Esc)"));
    reset->setFocusPolicy(Qt::NoFocus);
    reset->setCursor(Qt::ArrowCursor);
    connect(reset, &QPushButton::clicked, m_plot, &Plot::resetZoom);
    m_resetButton = reset;
    m_ring->setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(m_plot, &Plot::afterReplot, this, &Chart::placeControls);
    setFocusPolicy(Qt::TabFocus);
    setAccessibleName(tr("Chart"));
    setMouseTracking(true);
    rebuild();
}

void Chart::setFigure(Figure figure, const Hues& hues)
{
    const ChartOwner* owner = ChartOwner::of(*this);
    m_given = owner != nullptr ? owner->withMachine(std::move(figure)) : std::move(figure);
    m_hues = hues;
    followOwner();
}

void Chart::setBackground(QColor Theme::* colour)
{
    m_background = colour;
    rebuild();
}

void Chart::setTitleInset(int pixels)
{
    m_plot->titleInset = pixels;
    rebuild();
}

void Chart::setTimeCursor(std::optional<double> position)
{
    m_plot->timeCursor = position;
    if (m_figure.followsPlayback)
        m_plot->layer("overlay")->replot();
}

QPointF Chart::pointAt(double x, double y) const
{
    return m_plot->pointAt(x, y);
}

int Chart::legibleHeight() const
{
    return qCeil(m_plot->leastHeight);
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
    Scene scene(m_figure, m_hues, currentTheme());
    if (m_hidesTitle)
        scene.figure.subtitle =
            msg("%1. Your title is hidden, since the numbers have changed.", m_figure.subtitle);
    // The height that rows would like must not depend on the height that they have.
    m_plot->layOut(scene, {width(), scene.hasRows ? kAmpleHeight : height()});
    const int natural = qCeil(m_plot->naturalHeight);
    if (scene.hasRows)
        m_plot->layOut(scene, size());
    m_plot->setBackground(scene.theme.*m_background);
    m_plot->setGeometry(m_plot->viewport());
    m_plot->replotWhenPainted();
    placeControls();
    if (std::exchange(m_naturalHeight, natural) != natural)
        updateGeometry();
}

void Chart::zoomTo(const QRectF& part)
{
    if (m_plot->canZoom())
        m_plot->axisRect()->zoom(part);
    m_plot->replot();
}

void Chart::placeControls()
{
    m_resetButton->setVisible(m_plot->isZoomed());
    QRect button({}, m_resetButton->sizeHint());
    // Rows fill their plot area, so there it stands above them.
    button.moveTopRight(
        {width() - 1, m_plot->axisRect()->top() - (m_plot->scene.hasRows ? button.height() : 0)});
    m_resetButton->setGeometry(button);
    // The focus also lands here when a clicked button hides. A ring would then look like data.
    const bool isRinged = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    m_ring->setVisible(isRinged);
    if (!isRinged)
        return;
    m_ring->setStyleSheet(
        QString("border: 2px solid %1; border-radius: 10px; background: transparent")
            .arg(currentTheme().ink.name()));
    const std::optional<Spot> spot = spotNear(m_plot->scene, m_ringSeries, m_ringPoint);
    const QPointF centre = spot ? m_plot->rectOf(*spot).center() : QPointF();
    const bool isInView = spot && m_plot->isInView({centre, centre});
    m_ring->setGeometry(isInView ? QRect(-10, -10, 20, 20).translated(centre.toPoint()) : rect());
}

bool Chart::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::StyleChange)
        rebuild();
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        placeControls();
    if (event->type() == QEvent::Leave)
        emit arrayHovered({});
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString words = describePoint(*m_plot, help->pos());
    QToolTip::showText(help->globalPos(), words.isEmpty() ? "" : asLiteralHtml(words), this);
    return true;
}

void Chart::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return QWidget::mousePressEvent(event);
    const bool pans = m_plot->isZoomed() && !event->modifiers().testFlag(Qt::ShiftModifier);
    const bool selects =
        !pans && m_plot->canZoom() && m_plot->plotArea().contains(event->position());
    m_plot->setSelectionRectMode(selects ? QCP::srmCustom : QCP::srmNone);
    m_plot->mousePressEvent(event);
}

void Chart::mouseMoveEvent(QMouseEvent* event)
{
    m_plot->mouseMoveEvent(event);
    const std::optional<Spot> spot = m_plot->spotAt(event->position());
    const bool canZoom = m_plot->canZoom() && m_plot->plotArea().contains(event->position());
    const Qt::CursorShape forZoom = m_plot->isZoomed() ? Qt::OpenHandCursor : Qt::CrossCursor;
    const bool picks = spot && isPickable(m_figure) && event->buttons() == Qt::NoButton;
    setCursor(picks ? Qt::PointingHandCursor : canZoom ? forZoom : Qt::ArrowCursor);
    emit arrayHovered(spot ? m_plot->scene.seriesOf(*spot).array : "");
}

void Chart::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return QWidget::mouseReleaseEvent(event);
    m_plot->mouseReleaseEvent(event);
    const bool isClick = (event->pos() - m_plot->pressedAt()).manhattanLength() < kLeastDragPx;
    const std::optional<Spot> spot = isClick ? m_plot->spotAt(event->pos()) : std::nullopt;
    // A click that seeks or sets a parameter leaves the keys with the animation or the editor.
    // The end of a double click on the title leaves them with the field that it has opened.
    if (m_plot->canZoom() && !(spot && isPickable(m_figure)) &&
        !(isAncestorOf(window()->focusWidget()) && !hasFocus())) {
        window()->setAttribute(Qt::WA_KeyboardFocusChange, false);
        setFocus(Qt::MouseFocusReason);
    }
    m_plot->replot(); // without the selection
    if (spot)
        emit pointPicked(spot->x, spot->y);
}

void Chart::mouseDoubleClickEvent(QMouseEvent* event)
{
    constexpr int kTitleHeightPx = 28;
    if (event->button() == Qt::LeftButton && event->position().y() < kTitleHeightPx)
        editTitle();
    else
        mousePressEvent(event);
}

void Chart::contextMenuEvent(QContextMenuEvent* event)
{
    popUpMenu(*this, event->globalPos(), [this](QMenu& menu) { addActionsTo(menu); });
}

void Chart::wheelEvent(QWheelEvent* event)
{
    // A chart that passes under the pointer must not stop its column from scrolling.
    const bool scrolls =
        isInScrollingColumn(this) && !event->modifiers().testFlag(Qt::ControlModifier);
    scrolls || !m_plot->canZoom() ? event->ignore() : m_plot->wheelEvent(event);
}

void Chart::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_F2)
        editTitle();
    else if (!zoomByKey(*event) && !moveRingByKey(event->key()))
        QWidget::keyPressEvent(event);
}

bool Chart::zoomByKey(const QKeyEvent& event)
{
    const int key = event.key() == Qt::Key_Equal ? Qt::Key_Plus : event.key();
    const QRectF area = m_plot->plotArea();
    const QPointF shift(stepOf(key, Qt::Key_Left, Qt::Key_Right) * area.width() / 4,
                        stepOf(key, Qt::Key_Up, Qt::Key_Down) * area.height() / 4);
    const bool isRinged = m_ring->isVisible() && m_ring->geometry() != rect();
    const QPointF centre = (isRinged ? QRectF(m_ring->geometry()) : area).center();
    if (const int power = stepOf(key, Qt::Key_Minus, Qt::Key_Plus); power != 0)
        zoomTo({centre + (area.topLeft() - centre) / std::exp2(power),
                area.size() / std::exp2(power)});
    else if (!shift.isNull() && event.modifiers().testFlag(Qt::ShiftModifier))
        zoomTo(area.translated(shift));
    else if ((key == Qt::Key_0 || key == Qt::Key_Escape) && m_plot->isZoomed())
        m_plot->resetZoom();
    else
        return false;
    return true;
}

bool Chart::moveRingByKey(int key)
{
    const Scene& scene = m_plot->scene;
    int along = stepOf(key, Qt::Key_Left, Qt::Key_Right);
    int across = stepOf(key, Qt::Key_Up, Qt::Key_Down);
    if (scene.is(Figure::Kind::Rows))
        std::swap(along, across);
    const int toEnd = stepOf(key, Qt::Key_Home, Qt::Key_End);
    const bool isPicking = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (along == 0 && across == 0 && toEnd == 0 && !isPicking)
        return false;

    constexpr int kPastAnyPoint = 1 << 24;
    const int lastSeries = std::max(static_cast<int>(m_figure.series.size()) - 1, 0);
    m_ringSeries = std::clamp(m_ringSeries + across, 0, lastSeries);
    const std::optional<Spot> spot =
        spotNear(scene, m_ringSeries, m_ringPoint + along + toEnd * kPastAnyPoint);
    if (!spot)
        return true;
    m_ringPoint = static_cast<int>(spot->point);
    window()->setAttribute(Qt::WA_KeyboardFocusChange); // as the Tab key does
    // A zoomed view follows the ring.
    const QRectF area = m_plot->plotArea();
    const QPointF centre = m_plot->rectOf(*spot).center();
    zoomTo(area.translated(area.contains(centre) ? QPointF() : centre - area.center()));
    const QString words = scene.describe(*spot);
    setAccessibleDescription(words);
    QToolTip::showText(mapToGlobal(m_ring->geometry().bottomRight()), asLiteralHtml(words), this);
    if (isPicking)
        emit pointPicked(spot->x, spot->y);
    return true;
}

} // namespace tilescope::inline widgets::inline charts
