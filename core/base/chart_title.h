#pragma once

#include "core/base/figure.h"

namespace tilescope::inline base {

/// A title that the user has given a chart. It may state a result, so it is tied to the numbers for
/// which it was written, and gives way to the chart's own heading while they are different.
struct ChartTitle {
    std::string chart; ///< The figure's name.
    /// As `axesOf` gives them, since one chart can plot several things. If empty, any.
    std::string axes;
    std::string text;
    std::string numbers; ///< Their `checksumOf`. If empty, the title holds for any numbers.

    [[nodiscard]] bool holdsFor(const Figure& figure) const;
    bool operator==(const ChartTitle&) const = default;
};

using ChartTitles = std::vector<ChartTitle>;

/// "L1 misses by tile size T", in English.
[[nodiscard]] std::string axesOf(const Figure& figure);
/// Eight hex digits that change with the figure's points, its labels and its subtitle.
[[nodiscard]] std::string checksumOf(const Figure& figure);

/// The title that was written for this chart, whether or not it still holds; or null.
[[nodiscard]] const ChartTitle* findTitle(const ChartTitles& titles, const Figure& figure);
/// Replaces the chart's title. Empty text removes it.
void setTitle(ChartTitles& titles, const Figure& figure, const std::string& text,
              bool holdsForAnyNumbers);

/// The figure with the user's title, if one holds. A warning such as "(wrong result)" stays.
[[nodiscard]] Figure retitled(Figure figure, const ChartTitles& titles);

} // namespace tilescope::inline base
