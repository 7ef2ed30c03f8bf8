#include "app/cli/command_line.h"
#include "app/window/application.h"
#include "core/base/os/this_process.h"

#include <QByteArray>
#include <iostream>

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
    os::prepareThisProcess();
    // The pool's threads need no GLib event loop, and GLib aborts where memory runs out.
    qputenv("QT_NO_THREADED_GLIB", "1");
    Terminal terminal(std::cout, std::cerr, os::isErrorStreamATerminal());
    const int status = runCommandLine({argv + 1, argv + argc}, terminal,
                                      os::hasDisplay() ? runWindow : OpenWindow());
    return std::cout ? status : reportLostOutput(terminal);
}
