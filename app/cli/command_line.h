#pragma once

#include "app/cli/terminal.h"

namespace tilescope::inline cli {

/// Opens the window on a file, or on its start page if that is empty. Returns the exit status.
using OpenWindow = std::function<int(const std::string& file)>;

/// Does what the arguments (without the program's name) ask, and returns the exit status.
/// `openWindow` is empty where there is no display.
[[nodiscard]] int runCommandLine(std::vector<std::string> arguments, Terminal& terminal,
                                 const OpenWindow& openWindow = {});

} // namespace tilescope::inline cli
