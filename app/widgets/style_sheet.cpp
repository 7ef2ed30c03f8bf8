#include "app/widgets/style_sheet.h"

#include <QFile>

// A static library's resources must be asked for by name, and outside any namespace.
static void loadThemeFiles()
{
    Q_INIT_RESOURCE(theme);
}

namespace tilescope::inline widgets {

QString styleSheetOf(const Theme& theme)
{
    loadThemeFiles();
    QFile file(":/theme/widgets.qss");
    file.open(QIODevice::ReadOnly);
    return QString::fromUtf8(file.readAll())
        .replace("@mode", theme.isDark ? "dark" : "light")
        .replace("@stage", theme.stage.name())
        .replace("@pane", theme.pane.name())
        .replace("@rule", theme.rule.name())
        .replace("@untouched", theme.untouched.name())
        .replace("@neutral", theme.neutral.name())
        .replace("@ink", theme.ink.name())
        .replace("@muted", theme.muted.name())
        .replace("@refusal", theme.refusal.name());
}

} // namespace tilescope::inline widgets
