#include "kernels/runner/server/probe_run.h"

#include "core/base/os/this_process.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/computer.h"
#include "kernels/runner/server/cpu.h"
#include "kernels/runner/server/cpu_ceilings.h"
#include "kernels/runner/server/device.h"
#include "kernels/runner/server/gpu_ceilings.h"
#include "kernels/runner/server/nvrtc.h"

#include <fmt/format.h>

namespace tilescope::inline runner::inline server {
namespace {

Attempt<Ceilings> probeProcessor(const Computer& computer, int threads,
                                 const CompileCache& compileCache)
{
    useThreads(threads);
    return loadC(probeSource(computer.vectorBytes), false, compileCache)
        .map([&](const os::SharedLibrary& library) {
            const auto loopNamed = [&](const char* name) { return library.find<ProbeLoop>(name); };
            Ceilings ceilings =
                measureCpuCeilings({threads, dataCaches(), loopNamed, os::hugePages});
            ceilings.device = computer.processor;
            return ceilings;
        });
}

Attempt<Ceilings> probeDevice(Device& gpu, const CompileCache& compileCache)
{
    const auto binary =
        compileCuda(gpuProbeSource(), gpu.target(), CudaOutput::Binary, compileCache);
    if (!binary)
        return faultOf(binary);
    void* module = nullptr;
    gpu.call("cuModuleLoadData", &module, binary->data());
    DeviceAddress memory = gpu.allocate(kGpuProbeBytes);

    const auto launch = [&](const char* kernel, int blocks, int threads, std::int64_t bytes,
                            long repeats) {
        void* function = nullptr;
        std::array<void*, 3> arguments{&memory, &bytes, &repeats};
        gpu.call("cuModuleGetFunction", &function, module, kernel);
        // After a failure, reporting a long time makes the probes end at once.
        return gpu
            .time(
                [&] { gpu.launch(function, {blocks, 1, 1}, {threads, 1, 1}, 0, arguments.data()); })
            .value_or(1);
    };
    Ceilings ceilings =
        measureGpuCeilings({gpu.device().attribute(os::CudaAttribute::Multiprocessors),
                            gpu.device().attribute(os::CudaAttribute::L2Bytes), launch});
    ceilings.device = gpu.device().name;
    return gpu.status().map([&] { return ceilings; });
}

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

Attempt<Ceilings> probe(const Probe& request, const CompileCache& compileCache,
                        const Announce& announce)
{
    announce(Status::Stage::Probing);
    if (request.isForGpu)
        return Device::open().and_then([&](const std::shared_ptr<Device>& gpu) {
            return nvrtcSignature(gpu->target()).and_then([&](const std::string& nvrtc) {
                return measureCached(request, gpu->device().name + nvrtc + gpuProbeSource(),
                                     compileCache, [&] { return probeDevice(*gpu, compileCache); });
            });
        });
    const Computer computer = describeComputer();
    const int threads = request.threads > 0 ? request.threads : computer.cores;
    // Another affinity mask or quota gives the same threads other cores and caches.
    std::string cacheKey =
        fmt::format("{}\n{} on {}\n", compilerSignature(), threads, computer.cores);
    for (const DataCache& cache : dataCaches())
        cacheKey += fmt::format("{} x {}\n", cache.copies, cache.sizeBytes);
    return measureCached(request, cacheKey + probeSource(computer.vectorBytes), compileCache,
                         [&] { return probeProcessor(computer, threads, compileCache); });
}

} // namespace tilescope::inline runner::inline server
