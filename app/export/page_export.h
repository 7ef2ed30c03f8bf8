#pragma once

#include "app/pages/page.h"
#include "app/widgets/charts/export_file.h"

namespace tilescope::inline exporting {

/// The page's picture under a caption that names the experiment and its machine. Both must outlive
/// the drawing.
[[nodiscard]] Drawing captioned(const Page& page, const Study& study);

/// The suffixes of `pictureSuffixes`, and "gif" if the page is animated.
[[nodiscard]] QStringList suffixesFor(const Page& page);

/// Writes the picture or, to a .csv, the numbers in it.
[[nodiscard]] Result<void> exportPage(const QString& path, const Page& page, const Study& study,
                                      const ExportOptions& options);

} // namespace tilescope::inline exporting
