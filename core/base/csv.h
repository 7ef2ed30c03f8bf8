#pragma once

#include "core/base/figure.h"

namespace tilescope::inline base {

/// One row for each point, under a header. Every row names the source and, in a last column, the
/// figure's device or machine if it has one. Text that a spreadsheet
/// would take for a formula gets a leading apostrophe.
[[nodiscard]] std::string csvOf(const Figure& figure);

/// One cell of text, quoted and guarded as `csvOf` does it.
[[nodiscard]] std::string csvText(std::string_view text);

/// Several figures in one table. Each row also names its figure and that figure's axes.
[[nodiscard]] std::string csvOfAll(const std::vector<Figure>& figures);

/// Adds a last column `machine` to a table, unless it has one or the text is empty.
[[nodiscard]] std::string withMachineColumn(const std::string& csv, std::string_view machine);

} // namespace tilescope::inline base
