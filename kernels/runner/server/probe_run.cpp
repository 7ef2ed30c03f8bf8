#include "core/base/os/host_computer.h"
#include "kernels/runner/server/answer.h"
#include "kernels/runner/server/capabilities.h"
#include "kernels/runner/server/ceilings.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/nvrtc.h"

#include <fmt/format.h>

namespace tilescope::inline runner::inline server {
namespace {

Attempt<Ceilings> measureCached(const Probe& request, const std::string& cacheKey,
                                const CompileCache& compileCache,
                                const std::function<Attempt<Ceilings>()>& measure)
{
    const auto kept =
        request.isFresh ? std::nullopt : parseReply(compileCache.read(cacheKey).value_or(""));
    if (kept && std::holds_alternative<Ceilings>(*kept))
        return std::get<Ceilings>(*kept);
    Attempt<Ceilings> ceilings = measure();
    if (ceilings)
        compileCache.write(cacheKey, {replyLine(*ceilings)});
    return ceilings;
}

} // namespace

Attempt<Ceilings> answerTo(const Probe& request, const CompileCache& compileCache,
                           const Announce& announce)
{
    announce(Status::Stage::Probing);
    if (request.isForGpu)
        return Device::open().and_then([&](const std::shared_ptr<Device>& gpu) {
            return nvrtcSignature(gpu->target()).and_then([&](const std::string& nvrtc) {
                return measureCached(request, gpu->device().name + nvrtc + gpuProbeSource(),
                                     compileCache,
                                     [&] { return measureGpuCeilings(*gpu, compileCache); });
            });
        });
    const Computer computer = describeComputer();
    const int threads = request.threads > 0 ? request.threads : computer.cores;
    // Another affinity mask or quota gives the same threads other cores and caches.
    std::string cacheKey =
        fmt::format("{}\n{} on {}\n", compilerSignature(), threads, computer.cores);
    for (const os::CoreKind::Cache& cache : os::hostComputer().kinds.front().caches)
        cacheKey += fmt::format("{} x {}\n", cache.copies, cache.sizeBytes);
    return measureCached(request, cacheKey + probeSource(computer.vectorBytes), compileCache,
                         [&] { return measureCpuCeilings(threads, compileCache); });
}

} // namespace tilescope::inline runner::inline server
