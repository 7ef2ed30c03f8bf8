#include "kernels/runner/server/server.h"

#include <cstdio>

int main(int argc, char** /*argv*/)
{
    if (argc > 1) {
        std::fputs("tilescope-runner compiles and runs kernels for tilescope, which starts it.\n"
                   "It takes no arguments, and speaks JSON lines on standard input and output.\n",
                   stderr);
        return 2;
    }
    tilescope::serve();
}
