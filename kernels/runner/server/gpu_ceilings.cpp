#include "kernels/runner/server/ceilings.h"

#include "core/base/resources.h"
#include "kernels/runner/server/nvrtc.h"
#include "kernels/runner/server/rate.h"

#include <bit>
#include <fmt/format.h>

namespace tilescope::inline runner::inline server {
namespace {

constexpr int kBlockThreads = 256;
constexpr int kBlocksPerSm = 8;
constexpr int kChains = 16;
constexpr std::int64_t kGpuLineBytes = 128;
constexpr std::int64_t kSmallestRingBytes = 4096;
/// Each run is long compared with the cost of a launch, which also empties L1.
constexpr TimingPlan kGpuTiming{0.008, 4};

/// The device memory that the probe's kernels work on.
constexpr std::int64_t kGpuProbeBytes = std::int64_t{1} << 30;

/// A GPU on which those kernels are loaded.
struct ProbedDevice {
    Device& device;
    void* module = nullptr;
    DeviceAddress memory = device.allocate(kGpuProbeBytes);
    int multiprocessors = device.device().attribute(os::CudaAttribute::Multiprocessors);
    int l2Bytes = device.device().attribute(os::CudaAttribute::L2Bytes);

    /// Runs a kernel on the first `bytes` of the memory, and gives its seconds.
    double launch(const char* kernel, int blocks, int threads, std::int64_t bytes, long repeats)
    {
        void* function = nullptr;
        std::array<void*, 3> arguments{&memory, &bytes, &repeats};
        device.call("cuModuleGetFunction", &function, module, kernel);
        const auto enqueue = [&] {
            device.launch(function, {blocks, 1, 1}, {threads, 1, 1}, 0, arguments.data());
        };
        // After a failure, reporting a long time makes the probes end at once.
        return device.time(enqueue).value_or(1);
    }
};

/// `work` is what one repeat does.
double gpuRate(ProbedDevice& gpu, const char* kernel, std::int64_t bytes, double work)
{
    return bestRate(kGpuTiming, 1, [&](long repeats) {
        return TimedRun{
            work * static_cast<double>(repeats),
            gpu.launch(kernel, kBlocksPerSm * gpu.multiprocessors, kBlockThreads, bytes, repeats)};
    });
}

double chaseNanoseconds(ProbedDevice& gpu, const char* kernel, std::int64_t bytes)
{
    return 1e9 / bestRate(kGpuTiming, 4096, [&](long repeats) {
               return TimedRun{static_cast<double>(repeats),
                               gpu.launch(kernel, 1, 1, bytes, repeats)};
           });
}

double globalLatency(ProbedDevice& gpu, std::int64_t bytes)
{
    gpu.launch("link", gpu.multiprocessors, kBlockThreads, bytes, 1);
    // Go once round the ring, to warm up the caches.
    gpu.launch("chase", 1, 1, bytes,
               std::min(bytes, std::int64_t{2} * gpu.l2Bytes) / kGpuLineBytes);
    return chaseNanoseconds(gpu, "chase", bytes);
}

} // namespace

std::string gpuProbeSource()
{
    return fmt::format("#define CHAINS {}\n#define LINE_BYTES {}\n{}", kChains, kGpuLineBytes,
                       resources().at("runtime/probes.cu"));
}

Attempt<Ceilings> measureGpuCeilings(Device& device, const CompileCache& compileCache)
{
    const auto binary =
        compileCuda(gpuProbeSource(), device.target(), CudaOutput::Binary, compileCache);
    if (!binary)
        return faultOf(binary);
    void* module = nullptr;
    device.call("cuModuleLoadData", &module, binary->data());
    ProbedDevice gpu{device, module};

    const double threads = 1.0 * kBlocksPerSm * kBlockThreads * gpu.multiprocessors;
    Ceilings ceilings{.device = device.device().name, .isGpu = true};
    ceilings.floatGflops = gpuRate(gpu, "multiply_add_float", 0, 2 * kChains * threads) / 1e9;
    ceilings.doubleGflops = gpuRate(gpu, "multiply_add_double", 0, 2 * kChains * threads) / 1e9;
    for (std::int64_t bytes = kSmallestRingBytes; bytes <= kGpuProbeBytes; bytes *= 2)
        ceilings.latencies.push_back({bytes, globalLatency(gpu, bytes)});

    const auto streamed = [&](std::int64_t bytes) {
        return gpuRate(gpu, "stream", bytes, static_cast<double>(bytes)) / 1e9;
    };
    // A large L2 has two halves, and each keeps its own copy of what both read.
    const auto inL2 = static_cast<std::int64_t>(std::bit_floor<unsigned>(gpu.l2Bytes / 3));
    ceilings.levels = {
        {"Shared", 0, gpuRate(gpu, "stream_shared", 0, sizeof(float) * kChains * threads) / 1e9,
         chaseNanoseconds(gpu, "chase_shared", 0)},
        {"L2", gpu.l2Bytes, streamed(inL2), globalLatency(gpu, inL2)},
        {"DRAM", 0, streamed(kGpuProbeBytes), ceilings.latencies.back().nanoseconds}};
    return device.status().map([&] { return ceilings; });
}

} // namespace tilescope::inline runner::inline server
