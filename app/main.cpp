#include "app/cli/command_line.h"

#include <iostream>
#include <unistd.h>

int main(int argc, char** argv)
{
    tilescope::Terminal terminal(std::cout, std::cerr, isatty(STDERR_FILENO) != 0);
    return tilescope::runCommandLine({argv + 1, argv + argc}, terminal);
}
