#include "core/base/os/this_process.h"
#include "kernels/runner/server/server.h"

#include <cstdio>
#include <ios>

int main(int argc, char** argv)
{
    using namespace tilescope;
    os::prepareThisProcess();
    // Otherwise a request is read a character at a time.
    std::ios::sync_with_stdio(false);
    if (argc == 4 && argv[1] == kChildFlag) {
        serveOneRequest(argv[2], argv[3]);
        return 0;
    }
    if (argc > 1) {
        std::fputs("tilescope-runner compiles and runs kernels for tilescope, which starts it.\n"
                   "It takes no arguments, and speaks JSON lines on standard input and output.\n",
                   stderr);
        return 2;
    }
    serve();
}
