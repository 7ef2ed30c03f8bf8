#include "kernels/runner/server/ceilings.h"

#include "core/base/os/host_computer.h"
#include "core/base/os/this_process.h"
#include "core/base/resources.h"
#include "core/base/stopwatch.h"
#include "kernels/runner/server/capabilities.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/cpu.h"
#include "kernels/runner/server/rate.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <numeric>
#include <random>

namespace tilescope::inline runner::inline server {
namespace {

constexpr std::int64_t kMebibyte = 1 << 20;
constexpr std::int64_t kLineBytes = 64;
constexpr std::int64_t kPageBytes = 4096;
/// Each run is shorter than a time slice, so that some are undisturbed even on a busy computer.
constexpr TimingPlan kCpuTiming{0.0003, 40};

/// One of the probe's loops. Each thread works on `bytes` of `memory`, `repeats` times. Returns the
/// number of operations, bytes or loads done.
using ProbeLoop = double(char* memory, long bytes, long repeats);

double cpuRate(ProbeLoop* loop, char* memory, std::int64_t bytes, long firstRepeats)
{
    return bestRate(kCpuTiming, firstRepeats, [&](long repeats) {
        const Stopwatch clock;
        const double work = loop(memory, bytes, repeats);
        return TimedRun{work, clock.seconds()};
    });
}

/// Links the cache lines into a ring in random order, which no prefetcher can predict. The first
/// line also stores where the pointer chase resumes.
void linkAtRandom(char* memory, std::int64_t bytes)
{
    std::vector<std::int32_t> order(bytes / kLineBytes);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(1));
    char* previous = memory + order.back() * kLineBytes;
    for (const std::int32_t line : order) {
        char* next = memory + line * kLineBytes;
        std::memcpy(previous, static_cast<const void*>(&next), sizeof next);
        previous = next;
    }
    std::memcpy(memory + sizeof previous, static_cast<const void*>(&previous), sizeof previous);
}

double latencyNear(const Ceilings& ceilings, std::int64_t bytes)
{
    const auto found =
        std::ranges::lower_bound(ceilings.latencies, bytes, {}, &Ceilings::Latency::bytes);
    return (found == ceilings.latencies.end() ? ceilings.latencies.back() : *found).nanoseconds;
}

} // namespace

std::string probeSource(int vectorBytes)
{
    return "#define VECTOR_BYTES " + std::to_string(vectorBytes) + "\n" +
           std::string(resources().at("runtime/probes.c"));
}

Attempt<Ceilings> measureCpuCeilings(int threads, const CompileCache& compileCache)
{
    const Computer computer = describeComputer();
    useThreads(threads);
    const auto library = loadC(probeSource(computer.vectorBytes), false, compileCache);
    if (!library)
        return faultOf(library);
    const auto loopNamed = [&](const char* name) { return library->find<ProbeLoop>(name); };
    const std::vector<os::CoreKind::Cache>& caches = os::hostComputer().kinds.front().caches;
    const std::int64_t largest = caches.empty() ? 32 * kMebibyte : caches.back().sizeBytes;
    // Threads on different dies each have their own last-level cache to fill.
    const int dies = caches.empty() ? 1 : std::min(caches.back().copies, threads);
    const auto dramBytesFor = [&](int copies) {
        return std::clamp<std::int64_t>(std::bit_ceil<std::uint64_t>(4 * largest * copies),
                                        64 * kMebibyte, 1024 * kMebibyte * std::min(copies, 4));
    };
    const std::int64_t dramBytes = dramBytesFor(dies);
    // Huge pages keep TLB misses out of the measurements.
    const std::shared_ptr<char> owner = os::hugePages(dramBytes);
    char* memory = owner.get();
    if (!memory)
        throw std::bad_alloc();
    std::memset(memory, 0, dramBytes);

    Ceilings ceilings{.device = computer.processor, .threads = threads};
    ceilings.floatGflops = cpuRate(loopNamed("multiply_add_float"), memory, 0, 1000) / 1e9;
    ceilings.doubleGflops = cpuRate(loopNamed("multiply_add_double"), memory, 0, 1000) / 1e9;
    for (std::int64_t bytes = kPageBytes; bytes <= dramBytesFor(1); bytes *= 2) {
        linkAtRandom(memory, bytes);
        // Go once round the ring, to warm up the caches.
        loopNamed("chase")(memory, bytes, std::min(bytes, largest) / kLineBytes);
        ceilings.latencies.push_back(
            {bytes, 1e9 / cpuRate(loopNamed("chase"), memory, bytes, 1000)});
    }

    const auto addLevel = [&](const std::string& name, std::int64_t sizeBytes,
                              std::int64_t usedBytes, std::int64_t bytesEach) {
        const std::int64_t whole = std::max<std::int64_t>(bytesEach / kPageBytes, 1) * kPageBytes;
        ceilings.levels.push_back({name, sizeBytes,
                                   cpuRate(loopNamed("stream"), memory, whole, 1) / 1e9,
                                   latencyNear(ceilings, usedBytes)});
    };
    for (const os::CoreKind::Cache& cache : caches) {
        // The last-level cache is often shared with other programs.
        const std::int64_t usedBytes = cache.sizeBytes / (&cache == &caches.back() ? 4 : 2);
        addLevel("L" + std::to_string(ceilings.levels.size() + 1), cache.sizeBytes, usedBytes,
                 std::min(usedBytes * std::min(cache.copies, threads), dramBytes) / threads);
    }
    addLevel("DRAM", 0, dramBytes, dramBytes / threads);
    return ceilings;
}

} // namespace tilescope::inline runner::inline server
