#pragma once

#include "app/widgets/hues.h"
#include "app/widgets/theme.h"
#include "core/base/diagnostic.h"
#include "core/base/figure.h"

#include <QImage>
#include <QStringList>

class QMenu;
class QPainter;
class QWidget;

namespace tilescope::inline widgets::inline charts {

/// Draws into an area that is already filled with the theme's stage colour.
using Drawing = std::function<void(QPainter&, const QRectF& area, const Theme&)>;

struct ExportOptions {
    QSize size; ///< In pixels of the screen. If empty, what suits the figure.
    const Theme* theme = &Theme::light();
    int pixelRatio = 2; ///< A PNG has this many pixels along each of those.
};

/// In lower case, without the dot.
[[nodiscard]] QString suffixOf(const QString& path);
/// "png", "svg", "pdf" and, where there is a table, "csv".
[[nodiscard]] QStringList pictureSuffixes(bool hasTable);
[[nodiscard]] Result<void> checkExportSuffix(const QString& path, const QStringList& suffixes);

/// Short of memory, this and the functions that export throw `std::bad_alloc`, and write nothing.
[[nodiscard]] QImage imageOf(const Drawing& drawing, const ExportOptions& options);

/// The suffix picks the format. The file is replaced in one step.
[[nodiscard]] Result<void> exportDrawing(const QString& path, const Drawing& drawing,
                                         const QString& title, const ExportOptions& options);

[[nodiscard]] Result<void> exportFigure(const QString& path, const Figure& figure, const Hues& hues,
                                        ExportOptions options = {});

using WriteFile = std::function<Result<void>(const QString& path)>;

/// Asks for a file, offering one called `name`, and writes it. A failure is told in a dialog.
void askAndExport(QWidget* parent, const QString& name, const QString& suffix,
                  const WriteFile& write);

/// Adds an item for each suffix, which asks for a file, and one for the clipboard.
void addExportActions(QMenu& menu, const QString& name, const QStringList& suffixes,
                      const WriteFile& write, const std::function<QImage()>& picture);
void addExportActions(QMenu& menu, const Figure& figure, const Hues& hues);

} // namespace tilescope::inline widgets::inline charts
