#include "kernels/runner/computer.h"

#include "core/base/os/topology.h"

#include <cstdlib>
#include <fstream>
#include <sys/mman.h>
#include <unistd.h>

namespace tilescope::inline runner {
namespace {

std::string processorFact(std::string_view key)
{
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);)
        if (const std::size_t colon = line.find(": "); line.starts_with(key) && colon != line.npos)
            return line.substr(colon + 2);
    return {};
}

} // namespace

Computer describeComputer()
{
    const Topology& topology = hostTopology();
    const std::string name = processorFact("model name");
    const std::int64_t installedBytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return {.processor = name.empty() ? "CPU" : name,
            .cores = topology.kinds.front().cores,
            .vectorBytes = topology.vectorBytes,
            .memoryBytes =
                std::min(installedBytes, topology.memoryLimitBytes.value_or(installedBytes)),
            .otherCores = topology.otherCores()};
}

std::string processorSignature()
{
    return processorFact("model name") + processorFact("flags") + processorFact("Features");
}

std::vector<DataCache> dataCaches()
{
    std::vector<DataCache> caches;
    for (const CoreKind::Cache& cache : hostTopology().kinds.front().caches)
        caches.push_back({"L" + std::to_string(caches.size() + 1), cache.sizeBytes, cache.copies});
    return caches;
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

} // namespace tilescope::inline runner
