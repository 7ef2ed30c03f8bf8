#include "app/window/arrow_clicks.h"

#include <QAbstractButton>
#include <QApplication>
#include <QKeyEvent>

namespace tilescope::inline window {

ArrowClicks::ArrowClicks(QObject* parent) : QObject(parent)
{
    qApp->installEventFilter(this);
}

bool ArrowClicks::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    const auto* from = qobject_cast<QAbstractButton*>(watched);
    if (key < Qt::Key_Left || key > Qt::Key_Down || from == nullptr || !from->isChecked() ||
        (from->group() == nullptr && !from->autoExclusive()))
        return false;
    watched->event(event);
    auto* to = qobject_cast<QAbstractButton*>(from->window()->focusWidget());
    if (to == nullptr || to == from)
        return false;
    to->click();
    return true;
}

} // namespace tilescope::inline window
