#include "app/classroom/cards.h"

#include "app/widgets/painting.h"

#include "app/widgets/parts.h"
#include <QBoxLayout>
#include <QMouseEvent>

namespace tilescope::inline classroom {
namespace {

void drawMark(QPainter& painter, TextCard::Mark mark, bool isChecked, const Theme& theme)
{
    const bool isOpen = mark == TextCard::Mark::Open;
    const QColor colour = mark == TextCard::Mark::Wrong ? theme.refusal
                          : isOpen && !isChecked        ? theme.muted
                                                        : theme.ink;
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(isOpen ? QBrush() : QBrush(colour));
    painter.drawEllipse(QPointF(), 8, 8);
    painter.setBrush(colour);
    if (isOpen && isChecked)
        painter.drawEllipse(QPointF(), 3.5, 3.5);
    painter.setPen(QPen(theme.stage, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (mark == TextCard::Mark::Right)
        painter.drawPolyline(QPolygonF{{-4, 0}, {-1, 3}, {4, -3}});
    if (mark == TextCard::Mark::Wrong)
        painter.drawLines(QList<QLineF>{{-3, -3, 3, 3}, {-3, 3, 3, -3}});
}

} // namespace

TextCard::TextCard(Mark mark) : m_column(stackIn(this, 4, {}))
{
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setMark(mark);
}

void TextCard::add(QWidget* widget, int stretch)
{
    widget->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_column->addWidget(widget, stretch);
}

void TextCard::setMark(Mark mark)
{
    m_mark = mark;
    m_column->setContentsMargins(mark == Mark::None ? 16 : 40, 9, 14, 11);
    update();
}

void TextCard::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF box = QRectF(rect()).adjusted(1, 1, -1, -1);
    const bool isPicked = isEnabled() && (isChecked() || hasFocus());
    fillRounded(painter, box, 8,
                isEnabled() && (isDown() || isChecked()) ? theme.card : theme.stage);
    strokeRounded(painter, box, 8,
                  isPicked                      ? theme.ink
                  : isEnabled() && underMouse() ? theme.neutral
                                                : theme.rule,
                  isPicked ? 2 : 1);
    painter.translate(21, height() / 2.0);
    if (m_mark != Mark::None)
        drawMark(painter, m_mark, isChecked(), theme);
}

StepDashes::StepDashes()
{
    setFixedHeight(16);
    setCursor(Qt::PointingHandCursor);
}

void StepDashes::setSteps(std::vector<bool> done, int current)
{
    m_done = std::move(done);
    m_current = current;
    update();
}

void StepDashes::paintEvent(QPaintEvent*)
{
    constexpr qreal kGap = 5;
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const qreal pitch = (width() + kGap) / static_cast<qreal>(m_done.size());
    for (int place = 0; place < std::ssize(m_done); ++place) {
        const qreal thickness = place == m_current ? 8 : 4;
        const QColor done = m_current < 0 ? theme.ink : theme.muted;
        fillRounded(painter, {place * pitch, (height() - thickness) / 2, pitch - kGap, thickness},
                    thickness / 2,
                    place == m_current ? theme.ink
                    : m_done[place]    ? done
                                       : theme.rule);
    }
}

void StepDashes::mousePressEvent(QMouseEvent* event)
{
    emit picked(event->pos().x() * static_cast<int>(m_done.size()) / (width() + 1));
}

} // namespace tilescope::inline classroom
