#include "kernels/runner/computer.h"

#include <fstream>
#include <sched.h>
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

} // namespace tilescope
