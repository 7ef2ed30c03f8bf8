#pragma once

#include "app/theme/hues.h"
#include "app/theme/theme.h"
#include "core/base/diagnostic.h"
#include "core/figure/figure.h"

#include <QSize>

class QMenu;
class QPainter;

namespace tilescope {

/// Draws into an area that is already filled with the theme's stage colour.
using Drawing = std::function<void(QPainter&, const QRectF& area, const Theme&)>;

struct ExportOptions {
    QSize size; ///< In pixels of the screen. If empty, what suits the figure.
    const Theme* theme = &Theme::light();
    int pixelRatio = 2; ///< A PNG has this many pixels along each of those.
};

/// Fails unless the suffix is .png, .svg or .pdf or, where there is a table, .csv.
[[nodiscard]] Result<void> checkExportSuffix(const QString& path, bool hasTable);

/// The suffix picks the format. The file is replaced in one step.
[[nodiscard]] Result<void> exportDrawing(const QString& path, const Drawing& drawing,
                                         const QString& title, const ExportOptions& options);

[[nodiscard]] Result<void> exportFigure(const QString& path, const Figure& figure, const Hues& hues,
                                        ExportOptions options = {});

/// Adds an item for each format, and one for the clipboard. Each asks for a file and reports a
/// failure in a dialog over the menu's parent.
void addExportActions(QMenu& menu, const Figure& figure, const Hues& hues);

} // namespace tilescope
