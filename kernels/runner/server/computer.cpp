#include "kernels/runner/server/computer.h"

#include "core/base/os/host_computer.h"

namespace tilescope::inline runner::inline server {

Computer describeComputer()
{
    const os::HostComputer& host = os::hostComputer();
    return {.processor = host.processorName.empty() ? "CPU" : host.processorName,
            .cores = host.kinds.front().cores,
            .vectorBytes = host.vectorBytes,
            .memoryBytes = host.memoryBytes,
            .otherCores = host.otherCores()};
}

std::vector<DataCache> dataCaches()
{
    std::vector<DataCache> caches;
    for (const os::CoreKind::Cache& cache : os::hostComputer().kinds.front().caches)
        caches.push_back({"L" + std::to_string(caches.size() + 1), cache.sizeBytes, cache.copies});
    return caches;
}

} // namespace tilescope::inline runner::inline server
