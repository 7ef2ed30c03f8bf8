#pragma once

#include "app/widgets/theme.h"

namespace tilescope::inline widgets {

/// How standard widgets look in a theme.
[[nodiscard]] QString styleSheetOf(const Theme& theme);

/// Picks one of the style sheet's looks for a widget, and returns the widget.
///   buttons: "primary", "quiet" (no border), "tab" (checkable), "title"
///   labels:  "heading", "muted", "refusal"
///   frames:  "pane", "stage", "card" (a rounded field), "rule" (a thin line)
template <typename Widget>
Widget* styled(const char* look, Widget* widget)
{
    widget->setProperty("look", QString(look));
    return widget;
}

} // namespace tilescope::inline widgets
