#pragma once

#include <QRect>

class QWidget;

namespace tilescope::inline window {

/// Shrinks and moves a window's inside, so that it lies within `screen` with a frame of this size.
[[nodiscard]] QRect fittedInto(const QRect& screen, QRect inside, const QMargins& frame);

/// Keeps a window that is not shown yet clear of task bars, with room for its title bar. If it has
/// to shrink both ways, it is maximised, which gives it all the room that there is.
void fitToScreen(QWidget& window);

} // namespace tilescope::inline window
