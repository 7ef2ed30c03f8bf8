#pragma once

#include "tests/window/support.h"

#include <QApplication>
#include <QMouseEvent>

namespace tilescope {

/// Moves the pointer over a widget, with the left button down or with none.
inline void movePointer(QWidget& widget, const QPoint& point, Qt::MouseButtons buttons)
{
    QMouseEvent move(QEvent::MouseMove, point, widget.mapToGlobal(point), Qt::NoButton, buttons,
                     {});
    QApplication::sendEvent(&widget, &move);
}

/// What the card of a gesture says, once all is counted. Empty if there is no card.
inline QString previewText(const Workbench& bench)
{
    bench.settle();
    const QString name = "Preview of the change";
    return bench.says(name) ? bench.find(name).accessibleDescription() : QString();
}

inline QString scheduleIn(const Workbench& bench)
{
    return QString::fromStdString(bench.document().experiment().schedule);
}

} // namespace tilescope
