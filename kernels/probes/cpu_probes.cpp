#include "kernels/probes/cpu_probes.h"

#include "core/base/resources.h"
#include "kernels/probes/rate.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <memory>
#include <numeric>
#include <random>
#include <sys/mman.h>

namespace tilescope {
namespace {

constexpr std::int64_t kMebibyte = 1 << 20;
constexpr std::int64_t kLineBytes = 64;
constexpr std::int64_t kPageBytes = 4096;
/// Shorter than a time slice, so that on a busy computer some still run undisturbed.
constexpr Laps kCpuLaps{0.0003, 40};

struct Cache {
    std::string name;
    std::int64_t sizeBytes = 0;
};

/// The data caches of the first core, innermost first.
std::vector<Cache> dataCaches()
{
    std::vector<Cache> caches;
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

double cpuRate(ProbeLoop* loop, char* memory, std::int64_t bytes, long firstRepeats)
{
    return bestRate(kCpuLaps, firstRepeats, [&](long repeats) {
        const auto start = std::chrono::steady_clock::now();
        const double work = loop(memory, bytes, repeats);
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        return Lap{work, elapsed.count()};
    });
}

/// Makes each line point to the next in a random ring, which no prefetcher can foresee. The first
/// line also holds the place where the chase goes on.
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

Ceilings measureCeilings(const std::function<ProbeLoop*(const char*)>& loopNamed, int threads)
{
    const std::vector<Cache> caches = dataCaches();
    const std::int64_t largest = caches.empty() ? 32 * kMebibyte : caches.back().sizeBytes;
    const auto dramBytes = std::clamp<std::int64_t>(std::bit_ceil<std::uint64_t>(4 * largest),
                                                    64 * kMebibyte, 1024 * kMebibyte);
    const std::unique_ptr<char, void (*)(void*)> owner(
        static_cast<char*>(std::aligned_alloc(2 * kMebibyte, dramBytes)), std::free);
    char* memory = owner.get();
    if (!memory)
        throw std::bad_alloc();
    // Huge pages keep the misses of the address translation out of the figures.
    madvise(memory, dramBytes, MADV_HUGEPAGE);
    std::memset(memory, 0, dramBytes);

    Ceilings ceilings{.threads = threads};
    ceilings.floatGflops = cpuRate(loopNamed("multiply_add_float"), memory, 0, 1000) / 1e9;
    ceilings.doubleGflops = cpuRate(loopNamed("multiply_add_double"), memory, 0, 1000) / 1e9;
    for (std::int64_t bytes = kPageBytes; bytes <= dramBytes; bytes *= 2) {
        linkAtRandom(memory, bytes);
        // Once round the ring, to bring in whatever fits.
        loopNamed("chase")(memory, bytes, std::min(bytes, largest) / kLineBytes);
        ceilings.latencies.push_back(
            {bytes, 1e9 / cpuRate(loopNamed("chase"), memory, bytes, 1000)});
    }

    const auto addLevel = [&](const Cache& cache, std::int64_t usedBytes, std::int64_t bytesEach) {
        const std::int64_t whole = std::max<std::int64_t>(bytesEach / kPageBytes, 1) * kPageBytes;
        ceilings.levels.push_back({cache.name, cache.sizeBytes,
                                   cpuRate(loopNamed("stream"), memory, whole, 1) / 1e9,
                                   latencyNear(ceilings, usedBytes)});
    };
    for (const Cache& cache : caches) {
        // The last cache is shared between cores, and often with other programs.
        const bool isLast = &cache == &caches.back();
        const std::int64_t usedBytes = cache.sizeBytes / (isLast ? 4 : 2);
        addLevel(cache, usedBytes,
                 std::min(usedBytes / (isLast ? threads : 1), dramBytes / threads));
    }
    addLevel({"DRAM"}, dramBytes, dramBytes / threads);
    return ceilings;
}

} // namespace tilescope
