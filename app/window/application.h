#pragma once

#include <string>

class QString;

namespace tilescope::inline window {

class MainWindow;

/// Shows the file, or the start page if there is none. Work that was left unsaved goes first.
void openAtLaunch(MainWindow& window, const QString& file);

/// Runs the application with one window, which opens as `openAtLaunch` says.
[[nodiscard]] int runWindow(const std::string& file);

} // namespace tilescope::inline window
