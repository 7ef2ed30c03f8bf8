#pragma once

#include <map>
#include <string_view>

namespace tilescope::inline help {

/// The Markdown files under docs/, built into the program, by name: "window.md".
[[nodiscard]] const std::map<std::string_view, std::string_view>& manualFiles();

} // namespace tilescope::inline help
