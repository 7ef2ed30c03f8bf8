#include "core/base/os/this_process.h"

#include <array>
#include <uv.h>

namespace tilescope::inline base::os {

std::filesystem::path thisProgram()
{
    std::array<char, 4096> path{};
    std::size_t size = path.size();
    uv_exepath(path.data(), &size);
    return path.data();
}

int thisProcessId()
{
    return uv_os_getpid();
}

bool isProcessRunning(int processId)
{
    return uv_kill(processId, 0) != UV_ESRCH;
}

void setEnvironmentVariable(const char* name, const std::string& value)
{
    uv_os_setenv(name, value.c_str());
}

void unsetEnvironmentVariable(const char* name)
{
    uv_os_unsetenv(name);
}

bool isErrorStreamATerminal()
{
    constexpr uv_file kErrorStream = 2;
    return uv_guess_handle(kErrorStream) == UV_TTY;
}

} // namespace tilescope::inline base::os
