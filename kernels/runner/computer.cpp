#include "kernels/runner/computer.h"

#include <cstdlib>
#include <fstream>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

namespace tilescope {
namespace {

std::string processorFact(std::string_view key)
{
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);)
        if (const std::size_t colon = line.find(": "); line.starts_with(key) && colon != line.npos)
            return line.substr(colon + 2);
    return {};
}

int vectorBytes()
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return 64;
    if (__builtin_cpu_supports("avx"))
        return 32;
#endif
    return 16;
}

} // namespace

Computer describeComputer()
{
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    const std::string name = processorFact("model name");
    return {.processor = name.empty() ? "CPU" : name,
            .cores = std::max(CPU_COUNT(&cores), 1),
            .vectorBytes = vectorBytes(),
            .memoryBytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)};
}

std::string processorSignature()
{
    return processorFact("model name") + processorFact("flags") + processorFact("Features");
}

std::vector<DataCache> dataCaches()
{
    std::vector<DataCache> caches;
    for (int index = 0;; ++index) {
        const std::string folder =
            "/sys/devices/system/cpu/cpu0/cache/index" + std::to_string(index);
        std::string type;
        std::int64_t kibibytes = 0;
        if (!(std::ifstream(folder + "/type") >> type) ||
            !(std::ifstream(folder + "/size") >> kibibytes))
            return caches;
        if (type != "Instruction")
            caches.push_back({"L" + std::to_string(caches.size() + 1), kibibytes * 1024});
    }
}

std::shared_ptr<char> hugePages(std::int64_t bytes)
{
    constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
    const std::size_t whole = (bytes / kHugePageBytes + 1) * kHugePageBytes;
    std::shared_ptr<char> memory(static_cast<char*>(std::aligned_alloc(kHugePageBytes, whole)),
                                 std::free);
    if (memory)
        madvise(memory.get(), whole, MADV_HUGEPAGE);
    return memory;
}

} // namespace tilescope
