#include "app/cli/command_line.h"
#include "app/window/application.h"
#include "kernels/runner/affinity.h"

#include <csignal>
#include <iostream>
#include <unistd.h>

namespace tilescope {
namespace {

int reportLostOutput(Terminal& terminal)
{
    terminal.report({.message = msg("Cannot write the output."),
                     .hint = msg("Check that the disk is not full.")});
    return static_cast<int>(Diagnostic::Kind::BadInput);
}

} // namespace
} // namespace tilescope

int main(int argc, char** argv)
{
    using namespace tilescope;
    // Past a limit on the size of files, a write then fails as on a full disk, and is cleared up.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    restoreAffinity();
    const bool hasDisplay = std::ranges::any_of(
        std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
        [](const char* variable) { return !qEnvironmentVariableIsEmpty(variable); });
    Terminal terminal(std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
    const int status =
        runCommandLine({argv + 1, argv + argc}, terminal, hasDisplay ? runWindow : OpenWindow());
    return std::cout ? status : reportLostOutput(terminal);
}
