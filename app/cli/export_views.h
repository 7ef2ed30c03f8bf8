#pragma once

#include "app/cli/terminal.h"
#include "core/experiment/study.h"

// What `export` can write. A null study stands for any.

namespace tilescope::inline cli {

constexpr std::string_view kWindowView = "window";
constexpr std::string_view kReportView = "report";

void printViews(const Study* study, Terminal& terminal);
/// Fails unless there is such a view, and it suits the study.
[[nodiscard]] Result<void> checkView(const std::string& name, const Study* study);

} // namespace tilescope::inline cli
