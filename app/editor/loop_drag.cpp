#include "app/editor/loop_drag.h"

#include "app/editor/drop_palette.h"
#include "app/editor/loop_gutter.h"
#include "app/editor/running_code.h"
#include "app/widgets/painting.h"
#include "core/experiment/gestures/loop_moves.h"

#include <QApplication>
#include <QKeyEvent>
#include <QScrollBar>
#include <QtMath>

namespace tilescope::inline editor {
namespace {

/// How far outside the code the pointer may be, and still mean one of its loops.
constexpr int kLoopReach = 24;

class LoopTag : public QWidget {
public:
    LoopTag(const std::string& loop, QWidget& window)
        : QWidget(&window), m_text("for " + QString::fromStdString(loop))
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(qCeil(textWidth(m_text, codeFont(kSmallPx, QFont::Bold))) + 18, 22);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        fillRounded(painter, rect(), 6, currentTheme().ink);
        drawLabel(painter, rect(), m_text, codeFont(kSmallPx, QFont::Bold), currentTheme().stage,
                  Qt::AlignHCenter);
    }

private:
    QString m_text;
};

bool isArrowKey(int key)
{
    return key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Left || key == Qt::Key_Right;
}

Message titleOfDrop(const DropTarget& target, const MessageArgument& loop)
{
    switch (target.kind) {
    case DropTarget::Kind::Sequential:
        return msg("Run %1 sequentially", loop);
    case DropTarget::Kind::Level:
        return msg("Stage at %1 in %2", loop, code(target.place));
    default:
        return msg("Run %1 on %2", loop, target.label);
    }
}

} // namespace

LoopDrag::LoopDrag(Document& document, RunningCode& code)
    : QWidget(&code),
      m_document(document),
      m_code(code),
      m_session(new GestureSession(document, *code.viewport()))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    code.installEventFilter(this);
    code.viewport()->installEventFilter(this);
    connect(m_session, &GestureSession::ended, this, &LoopDrag::finish);
    connect(m_session, &GestureSession::judged, this, [this] {
        if (m_session->isRefused())
            m_waitingMoves.clear();
        if (m_palette)
            m_palette->setRefused(m_session->isRefused());
        update();
    });
    connect(&code, &GeneratedView::refreshed, this, [this] {
        hover(std::nullopt);
        moveByKey();
    });
    connect(code.verticalScrollBar(), &QScrollBar::valueChanged, this,
            qOverload<>(&QWidget::update));
}

LoopDrag::~LoopDrag()
{
    for (QWidget* floating : std::array<QWidget*, 2>{m_palette, m_tag})
        if (floating)
            floating->deleteLater();
}

std::shared_ptr<const Study> LoopDrag::studyFor(std::optional<LoopId> loop) const
{
    std::shared_ptr<const Study> study = m_session->currentStudy();
    const std::shared_ptr<const Study>& listed = m_code.gutter().study();
    const bool isReady = loop && study && listed && isSameRun(*listed, *study);
    return isReady && m_document.editable().schedule && canMoveLoop(*study, *loop) ? study
                                                                                   : nullptr;
}

void LoopDrag::hover(std::optional<LoopId> loop)
{
    if (loop != m_hovered && !studyFor(loop))
        loop.reset();
    if (std::exchange(m_hovered, loop) == loop || m_study)
        return;
    m_code.viewport()->setCursor(loop ? Qt::OpenHandCursor : Qt::ArrowCursor);
    setGeometry(m_code.viewport()->geometry());
    setVisible(loop.has_value());
    update();
}

bool LoopDrag::begin(std::optional<LoopId> loop)
{
    if (m_session->isApplying())
        return false;
    m_session->cancel();
    m_study = studyFor(loop);
    if (!m_study)
        return false;
    m_loop = *loop;
    setGeometry(m_code.viewport()->geometry());
    show();
    update();
    return true;
}

void LoopDrag::showPalette()
{
    const std::vector<DropRow> rows = dropTargetsFor(*m_study, m_loop);
    if (rows.empty())
        return;
    QWidget& top = *window();
    m_palette = new DropPalette(rows, m_document.hues(), top);
    const QRect code(m_code.mapTo(&top, QPoint()), m_code.size());
    const bool fitsRight = code.right() + m_palette->width() < top.width();
    m_palette->move(
        fitsRight ? code.right() + 2 : code.left() - m_palette->width() - 2,
        std::clamp(code.top() - kShadowPixels, 0, std::max(top.height() - m_palette->height(), 0)));
    m_palette->show();
}

std::optional<LoopId> LoopDrag::loopNear(const QPoint& point) const
{
    if (!m_code.viewport()
             ->rect()
             .adjusted(-kLoopReach, -kLoopReach, 0, kLoopReach)
             .contains(point))
        return std::nullopt;
    const auto distanceOf = [&](LoopId loop) {
        return std::pair(std::abs(m_code.rowOf(loop).center().y() - point.y()), loop != m_loop);
    };
    const LoopId nearest = std::ranges::min(m_code.loops(), {}, distanceOf);
    return nearest == m_loop ? std::nullopt : std::optional(nearest);
}

void LoopDrag::dragTo(const QPoint& point)
{
    const QWidget& viewport = *m_code.viewport();
    const QPoint inWindow = viewport.mapTo(window(), point);
    if (m_palette)
        m_palette->chooseAt(inWindow - m_palette->pos());
    const bool isOnPalette = m_palette && m_palette->geometry().contains(inWindow);
    m_target = isOnPalette ? std::nullopt : loopNear(point);
    if (m_target) {
        QScrollBar& bar = *m_code.verticalScrollBar();
        bar.setValue(bar.value() + (point.y() - std::clamp(point.y(), 0, viewport.height())) / 2);
    }
    propose({});
    if (m_tag) {
        m_tag->move(inWindow + QPoint(14, 14));
        m_tag->raise();
        m_tag->show();
    }
}

void LoopDrag::propose(const Message& keys)
{
    const Nest& nest = m_study->nest();
    const MessageArgument loop = code(loopLabel(nest, m_loop));
    const QWidget& viewport = *m_code.viewport();
    const QRect wholeCode = m_code.rect().translated(-viewport.pos());
    const DropTarget* drop = m_palette ? m_palette->chosen() : nullptr;
    if (drop) {
        const QRect palette = m_palette->geometry().translated(-viewport.mapTo(window(), QPoint()));
        m_session->propose(dropLoop(*m_study, m_loop, *drop), titleOfDrop(*drop, loop),
                           palette.adjusted(kShadowPixels, 0, 0, -kShadowPixels), keys);
    } else if (m_target) {
        const bool isOutwards = m_code.rowOf(*m_target).top() < m_code.rowOf(m_loop).top();
        const MessageArgument other = code(loopLabel(nest, *m_target));
        m_session->propose(moveLoop(*m_study, m_loop, *m_target),
                           isOutwards ? msg("Move %1 outside %2", loop, other)
                                      : msg("Move %1 inside %2", loop, other),
                           wholeCode, keys);
    } else {
        m_session->propose(
            Rewrites{m_study->experiment}, msg("Loop %1 is where it was", loop), wholeCode,
            msg("Drop it on another loop to reorder them, or on a part of the machine."));
    }
    if (m_palette)
        m_palette->setRefused(m_session->isRefused());
    update();
}

void LoopDrag::finish()
{
    delete m_palette;
    delete m_tag;
    m_study.reset();
    m_target.reset();
    m_hovered.reset();
    m_pressPoint.reset();
    m_isChoosingByKey = false;
    m_code.viewport()->setCursor(Qt::ArrowCursor);
    hide();
}

bool LoopDrag::takeMouse(const QMouseEvent& event)
{
    const QPoint point = event.position().toPoint();
    if (event.type() == QEvent::MouseMove) {
        if (m_tag) {
            dragTo(point);
            return true;
        }
        if (!m_pressPoint) {
            hover(m_code.loopAt(point));
        } else if ((point - *m_pressPoint).manhattanLength() >=
                       QApplication::startDragDistance() / 2 &&
                   begin(m_code.loopAt(*std::exchange(m_pressPoint, std::nullopt)))) {
            showPalette();
            m_tag = new LoopTag(loopLabel(m_study->nest(), m_loop), *window());
            m_code.viewport()->setCursor(Qt::ClosedHandCursor);
            dragTo(point);
        }
        return false;
    }
    if (event.button() != Qt::LeftButton)
        return m_tag != nullptr;
    if (event.type() != QEvent::MouseButtonRelease) {
        if (!m_session->isApplying())
            m_session->cancel();
        m_pressPoint = point;
        return false;
    }
    m_pressPoint.reset();
    if (!m_tag)
        return false;
    delete m_tag;
    m_code.viewport()->setCursor(Qt::ArrowCursor);
    m_session->apply(tr("Move a loop"));
    return true;
}

void LoopDrag::moveByKey()
{
    while (!m_waitingMoves.empty() && !m_session->isApplying() && studyFor(m_code.currentLoop())) {
        const bool isOutwards = m_waitingMoves.front();
        m_waitingMoves.pop_front();
        const LoopId loop = *m_code.currentLoop();
        const std::optional<LoopId> target = neighbourOf(studyFor(loop)->nest(), loop, isOutwards);
        if (target && begin(loop)) {
            m_target = target;
            propose({});
            m_session->apply(tr("Move a loop"));
        }
    }
}

bool LoopDrag::wantsKey(const QKeyEvent& event) const
{
    if (m_isChoosingByKey)
        return isArrowKey(event.key()) || event.key() == Qt::Key_Return ||
               event.key() == Qt::Key_Enter;
    return (event.modifiers() & Qt::AltModifier) && isArrowKey(event.key()) &&
           event.key() != Qt::Key_Left && m_code.currentLoop() && !m_tag;
}

bool LoopDrag::takeKey(const QKeyEvent& event)
{
    if (!wantsKey(event))
        return false;
    if (m_session->isApplying() && (m_isChoosingByKey || event.key() == Qt::Key_Right))
        return true;
    if (!isArrowKey(event.key())) {
        m_session->apply(tr("Move a loop"));
        return true;
    }
    if (!m_isChoosingByKey && event.key() != Qt::Key_Right) {
        if (!m_document.problem() && m_document.editable().schedule)
            m_waitingMoves.push_back(event.key() == Qt::Key_Up);
        moveByKey();
        return true;
    }
    if (!m_isChoosingByKey && begin(m_code.currentLoop())) {
        showPalette();
        m_isChoosingByKey = m_palette != nullptr;
    }
    if (m_isChoosingByKey) {
        m_palette->chooseByKey(event.key());
        propose(msg("The arrow keys choose. Enter applies, and Esc cancels."));
    } else {
        finish();
    }
    return true;
}

bool LoopDrag::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (watched != &m_code) {
        if (type == QEvent::Leave)
            hover(std::nullopt);
        const bool isMouse = type == QEvent::MouseButtonPress ||
                             type == QEvent::MouseButtonDblClick || type == QEvent::MouseMove ||
                             type == QEvent::MouseButtonRelease;
        return isMouse && takeMouse(*static_cast<QMouseEvent*>(event));
    }
    if (type == QEvent::FocusOut) {
        m_waitingMoves.clear();
        if (!m_session->isApplying())
            m_session->cancel();
    }
    if (type == QEvent::ShortcutOverride && wantsKey(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return type == QEvent::KeyPress && takeKey(*static_cast<QKeyEvent*>(event));
}

void LoopDrag::paintEvent(QPaintEvent*)
{
    const std::optional<LoopId> loop = m_study ? m_loop : m_hovered;
    if (!loop)
        return;
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto rowOf = [this](LoopId id) {
        return QRectF(m_code.rowOf(id)).adjusted(m_code.gutter().bandWidth() + 2, 0.5, -2, -0.5);
    };
    const QRectF row = rowOf(*loop);
    fillRounded(painter, row, 4, m_study ? faded(theme.stage, 0.55) : faded(theme.ink, 0.05));
    strokeRounded(painter, row, 4, theme.neutral, 1, m_study ? Qt::DashLine : Qt::SolidLine);
    if (!m_target)
        return;
    const QRectF target = rowOf(*m_target);
    const qreal y = target.top() < row.top() ? target.top() : target.bottom();
    const QColor colour = m_session->isRefused() ? theme.refusal : theme.ink;
    fillRounded(painter, {target.left() + 4, y - 1.25, target.width() - 4, 2.5}, 1, colour);
    drawDisc(painter, {target.left() + 3, y}, 3.5, theme.stage, QPen(colour, 2));
}

} // namespace tilescope::inline editor
