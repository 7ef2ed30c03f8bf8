#pragma once

#include "app/export/page_export.h"

namespace tilescope::inline exporting {

/// Moments `first` to `last` of a page, and how long they take to play.
struct Clip {
    static constexpr int kLongestSeconds = 120;

    std::int64_t first = 0;
    std::int64_t last = 0;
    double seconds = 0;
};

/// The default end of a clip that starts at `first`: after two dozen moments if data moves within
/// them, and otherwise the last moment.
[[nodiscard]] std::int64_t usualLastMoment(const Moments& moments, std::int64_t first);
/// The default duration: half a second for each moment, within limits.
[[nodiscard]] double usualSeconds(std::int64_t first, std::int64_t last);

/// Writes a GIF, and puts the page back at the moment that it showed. If the moments outnumber the
/// frames, evenly spaced ones are shown.
[[nodiscard]] Result<void> exportClip(const QString& path, Page& page, const Study& study,
                                      const Clip& clip, ExportOptions options,
                                      const Progress& progress);

} // namespace tilescope::inline exporting
