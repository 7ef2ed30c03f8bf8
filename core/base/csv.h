#pragma once

#include "core/base/figure.h"

namespace tilescope::inline base {

/// One row for each point, under a header. Every row names the source. Text that a spreadsheet
/// would take for a formula gets a leading apostrophe.
[[nodiscard]] std::string csvOf(const Figure& figure);

/// One cell of text, quoted and guarded as `csvOf` does it.
[[nodiscard]] std::string csvText(std::string_view text);

/// Several figures in one table. Each row also names its figure and that figure's axes.
[[nodiscard]] std::string csvOfAll(const std::vector<Figure>& figures);

} // namespace tilescope::inline base
