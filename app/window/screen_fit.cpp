#include "app/window/screen_fit.h"

#include <QScreen>
#include <QWidget>

namespace tilescope::inline window {

QRect fittedInto(const QRect& screen, QRect inside, const QMargins& frame)
{
    const QRect room = screen.marginsRemoved(frame);
    inside.setSize(inside.size().boundedTo(room.size()));
    inside.moveTo(std::clamp(inside.left(), room.left(), room.right() + 1 - inside.width()),
                  std::clamp(inside.top(), room.top(), room.bottom() + 1 - inside.height()));
    return inside;
}

void fitToScreen(QWidget& window)
{
    // The frame is not known until the window is shown. The common desktops' are within this one.
    constexpr QMargins kUsualFrame(4, 38, 4, 6);
    if (window.isMaximized())
        return;
    const QRect screen = window.screen()->availableGeometry();
    const QRect wanted = window.geometry();
    const QRect fitted = fittedInto(screen, wanted, kUsualFrame);
    // A window that has no place yet gets one from the desktop.
    if (window.testAttribute(Qt::WA_Moved))
        window.setGeometry(fitted);
    else
        window.resize(fitted.size());
    if (wanted.width() >= screen.width() && wanted.height() > fitted.height())
        window.setWindowState(window.windowState() | Qt::WindowMaximized);
}

} // namespace tilescope::inline window
