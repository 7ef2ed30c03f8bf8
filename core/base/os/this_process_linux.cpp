#include "core/base/os/this_process.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace tilescope::inline base::os {
namespace {

/// One `cpu_set_t` holds 1,024 CPUs, and Linux allows 8,192.
using AffinityMask = std::array<cpu_set_t, 8>;

AffinityMask affinityAtStart;

void noteAffinity(int /*argc*/, char** /*argv*/, char** /*environment*/)
{
    sched_getaffinity(0, sizeof affinityAtStart, affinityAtStart.data());
}

/// The loader calls what is in this section before it starts any shared library.
[[gnu::used, gnu::section(".preinit_array")]] const auto kBeforeLibraries = &noteAffinity;

} // namespace

void prepareThisProcess()
{
    // If OMP_PROC_BIND, OMP_PLACES or GOMP_CPU_AFFINITY is set, OpenMP's library binds the first
    // thread to one core as it is loaded, and every later thread and process would inherit that.
    sched_setaffinity(0, sizeof affinityAtStart, affinityAtStart.data());
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    // libuv aborts if a file of its own gets one of these numbers. Writing to them still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

bool isSuperuser()
{
    return geteuid() == 0;
}

bool hasDisplay()
{
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* variable) {
                                   const char* value = std::getenv(variable);
                                   return value != nullptr && *value != '\0';
                               });
}

bool isInputClosed()
{
    pollfd input{STDIN_FILENO, POLLRDHUP, 0};
    return poll(&input, 1, 0) > 0;
}

double threadCpuSeconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

void setAffinity(const std::vector<int>& cpus)
{
    AffinityMask mask{};
    for (const int cpu : cpus)
        CPU_SET_S(cpu, sizeof mask, mask.data());
    sched_setaffinity(0, sizeof mask, mask.data());
}

void limitMemory(std::int64_t bytes)
{
    const rlimit limit{static_cast<rlim_t>(bytes), static_cast<rlim_t>(bytes)};
    setrlimit(RLIMIT_DATA, &limit);
}

std::shared_ptr<char> hugePages(std::int64_t bytes)
{
    constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
    const std::size_t whole = (bytes / kHugePageBytes + 1) * kHugePageBytes;
    auto* memory = static_cast<char*>(std::aligned_alloc(kHugePageBytes, whole));
    if (memory == nullptr)
        return nullptr;
    madvise(memory, whole, MADV_HUGEPAGE);
    // libuv starts a compiler by forking. That would write-protect these pages, and the faults of
    // the next writes would be timed as the kernel's work.
    madvise(memory, whole, MADV_DONTFORK);
    return {memory, [whole](char* pages) {
                madvise(pages, whole, MADV_DOFORK);
                std::free(pages);
            }};
}

} // namespace tilescope::inline base::os
