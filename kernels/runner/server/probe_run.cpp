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

Attempt<Ceilings> probeProcessor(const Computer& computer, int threads, const Store& store)
{
    useThreads(threads);
    return loadC(probeSource(computer.vectorBytes), false, store)
        .map([&](const os::SharedLibrary& library) {
            const auto loopNamed = [&](const char* name) { return library.find<ProbeLoop>(name); };
            Ceilings ceilings =
                measureCpuCeilings({threads, dataCaches(), loopNamed, os::hugePages});
            ceilings.device = computer.processor;
            return ceilings;
        });
}

Attempt<Ceilings> probeCard(Card& card, const Store& store)
{
    const auto binary = compileCuda(gpuProbeSource(), card.target(), CudaOutput::Binary, store);
    if (!binary)
        return faultOf(binary);
    void* module = nullptr;
    card.call("cuModuleLoadData", &module, binary->data());
    DeviceAddress memory = card.allocate(kGpuProbeBytes);

    const auto launch = [&](const char* kernel, int blocks, int threads, std::int64_t bytes,
                            long repeats) {
        void* function = nullptr;
        std::array<void*, 3> arguments{&memory, &bytes, &repeats};
        card.call("cuModuleGetFunction", &function, module, kernel);
        // After a failure, a long time makes the probes end at once.
        return card
            .time([&] {
                card.launch(function, {blocks, 1, 1}, {threads, 1, 1}, 0, arguments.data());
            })
            .value_or(1);
    };
    Ceilings ceilings =
        measureGpuCeilings({card.device().attribute(os::CudaAttribute::Multiprocessors),
                            card.device().attribute(os::CudaAttribute::L2Bytes), launch});
    ceilings.device = card.device().name;
    return card.status().map([&] { return ceilings; });
}

Attempt<Ceilings> recallOrMeasure(const Probe& request, const std::string& recipe,
                                  const Store& store,
                                  const std::function<Attempt<Ceilings>()>& measure)
{
    const auto kept = request.isFresh ? std::nullopt : parseReply(store.read(recipe).value_or(""));
    if (kept && std::holds_alternative<Ceilings>(*kept))
        return std::get<Ceilings>(*kept);
    Attempt<Ceilings> ceilings = measure();
    if (ceilings)
        store.write(recipe, {replyLine(*ceilings)});
    return ceilings;
}

} // namespace

Attempt<Ceilings> probe(const Probe& request, const Store& store, const Announce& announce)
{
    announce(Status::Stage::Probing);
    if (request.isForGpu)
        return Card::open().and_then([&](const std::shared_ptr<Card>& card) {
            return nvrtcSignature(card->target()).and_then([&](const std::string& nvrtc) {
                return recallOrMeasure(request, card->device().name + nvrtc + gpuProbeSource(),
                                       store, [&] { return probeCard(*card, store); });
            });
        });
    const Computer computer = describeComputer();
    const int threads = request.threads > 0 ? request.threads : computer.cores;
    // Another affinity mask or quota gives the same threads other cores and caches.
    std::string recipe =
        fmt::format("{}\n{} on {}\n", compilerSignature(), threads, computer.cores);
    for (const DataCache& cache : dataCaches())
        recipe += fmt::format("{} x {}\n", cache.copies, cache.sizeBytes);
    return recallOrMeasure(request, recipe + probeSource(computer.vectorBytes), store,
                           [&] { return probeProcessor(computer, threads, store); });
}

} // namespace tilescope::inline runner::inline server
