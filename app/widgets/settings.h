#pragma once

#include <QSettings>

namespace tilescope::inline widgets {

/// What the window remembers for this user: the language, the theme, its layout, recent files.
[[nodiscard]] inline QSettings userSettings()
{
    return QSettings("tilescope", "window");
}

} // namespace tilescope::inline widgets
