#pragma once

#include <string>

namespace tilescope::inline window {

/// Runs the application with one window, on a file or on the first example if that is empty.
[[nodiscard]] int runWindow(const std::string& file);

} // namespace tilescope::inline window
