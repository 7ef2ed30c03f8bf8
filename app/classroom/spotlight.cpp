#include "app/classroom/spotlight.h"

#include "app/widgets/painting.h"

#include <QEvent>

namespace tilescope::inline classroom {

Spotlight::Spotlight(Kind kind, QWidget& target, Area area, QWidget& host)
    : QWidget(&host), m_kind(kind), m_target(target), m_area(std::move(area))
{
    // A veil also blocks the tool tips of what it covers.
    setAttribute(Qt::WA_TransparentForMouseEvents, kind == Kind::Ring);
    setAccessibleName(kind == Kind::Ring ? tr("Look here") : tr("Hidden until you have answered"));
    for (QWidget* widget = &target; widget != &host; widget = widget->parentWidget())
        widget->installEventFilter(this);
    follow();
}

bool Spotlight::eventFilter(QObject*, QEvent* event)
{
    constexpr std::array kChanges{QEvent::Move, QEvent::Resize, QEvent::Show, QEvent::ShowToParent,
                                  QEvent::HideToParent};
    if (std::ranges::count(kChanges, event->type()) > 0)
        follow();
    return false;
}

void Spotlight::follow()
{
    QRect box = m_area();
    for (const QWidget* widget = &m_target; widget != parent(); widget = widget->parentWidget()) {
        box.translate(widget->pos());
        // The target may be scrolled partly out of sight.
        if (widget->parentWidget()->parentWidget() != nullptr &&
            widget->parentWidget()->parentWidget()->inherits("QScrollArea"))
            box &= widget->parentWidget()->rect();
    }
    setGeometry(box);
    setVisible(m_target.isVisibleTo(parentWidget()));
    raise();
}

void Spotlight::paintEvent(QPaintEvent*)
{
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF box = QRectF(rect()).adjusted(2, 2, -2, -2);
    if (m_kind == Kind::Ring) {
        strokeRounded(painter, box, 10, theme.ink, 2.5);
        return;
    }
    fillRounded(painter, box, 8, theme.card);
    strokeRounded(painter, box, 8, theme.neutral, 1, Qt::DashLine);
    painter.setFont(uiFont(14));
    painter.setPen(theme.muted);
    painter.drawText(box, Qt::AlignCenter | Qt::TextWordWrap, accessibleName());
}

} // namespace tilescope::inline classroom
