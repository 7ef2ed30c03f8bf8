#include "core/base/os/process_tree.h"

#include <csignal>
#include <cstring>
#include <fstream>
#include <iterator>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tilescope::inline base::os {

void stopProcessTree(int processId, Stop how)
{
    const std::string id = std::to_string(processId);
    std::ifstream file("/proc/" + id + "/task/" + id + "/children");
    const std::vector<int> children(std::istream_iterator<int>(file), {});
    kill(processId, how == Stop::Force ? SIGKILL : SIGTERM);
    for (const int child : children)
        stopProcessTree(child, how);
}

void leadProcessGroup()
{
    if (setpgid(0, 0) != 0)
        return;
    // A parent that is killed outright cannot end the group, so the leader has to.
    static_cast<void>(std::signal(SIGUSR1, [](int) { kill(0, SIGKILL); }));
    prctl(PR_SET_PDEATHSIG, SIGUSR1);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
}

void adoptOrphans()
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void killProcessGroup(int leaderId)
{
    kill(-leaderId, SIGKILL);
    while (waitpid(-leaderId, nullptr, 0) > 0) {
    }
}

std::vector<std::string> shellCommand(const std::string& script,
                                      const std::filesystem::path& folder)
{
    // With the trap, a shell that is asked to end outlives what it has started.
    return {"/bin/sh", "-c", "PATH=\"$0:$PATH\"; trap exit TERM; " + script, folder};
}

std::string signalDescription(int signal)
{
    return strsignal(signal);
}

void withoutBrokenPipeSignal(const std::function<void()>& work)
{
    // Ignoring the signal for good would keep `tilescope ... | head` from ending quietly.
    sigset_t brokenPipe;
    sigset_t before;
    sigemptyset(&brokenPipe);
    sigaddset(&brokenPipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &brokenPipe, &before);
    work();
    const timespec noWait{};
    sigtimedwait(&brokenPipe, nullptr, &noWait);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

} // namespace tilescope::inline base::os
