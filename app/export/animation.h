#pragma once

#include "app/export/page_export.h"

namespace tilescope::inline exporting {

/// Moments `first` to `last` of a page, and how long they take to watch.
struct Clip {
    static constexpr int kLongestSeconds = 120;

    std::int64_t first = 0;
    std::int64_t last = 0;
    double seconds = 0;
};

/// Where a clip that starts at `first` ends unless the user says: after two dozen moments if data
/// travels within them, and otherwise at the end.
[[nodiscard]] std::int64_t usualLastMoment(const Moments& moments, std::int64_t first);
/// Half a second for each moment, within reason.
[[nodiscard]] double usualSeconds(std::int64_t first, std::int64_t last);

/// Writes a GIF, and puts the page back at the moment that it showed. If the moments outnumber the
/// frames, evenly spaced ones are shown.
[[nodiscard]] Result<void> exportClip(const QString& path, Page& page, const Study& study,
                                      const Clip& clip, ExportOptions options,
                                      const Progress& progress);

} // namespace tilescope::inline exporting
