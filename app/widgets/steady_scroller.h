#pragma once

class QScrollArea;
class QWidget;

namespace tilescope::inline widgets {

/// What a steady scroller keeps for its bar. Its content's right margin may be that much less.
constexpr int kScrollBarPx = 10;

/// Scrolls up and down, and gives its content the same width whether it scrolls or not. Use it for
/// content that sets its own height from its width, as an editor does. In an ordinary scroll area,
/// such content and the scroll bar can change each other without end.
[[nodiscard]] QScrollArea* steadyScrollerOf(QWidget* content);

} // namespace tilescope::inline widgets
