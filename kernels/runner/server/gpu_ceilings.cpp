#include "kernels/runner/server/gpu_ceilings.h"

#include "core/base/resources.h"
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
/// Long beside a launch, which also empties L1.
constexpr Laps kGpuLaps{0.008, 4};

/// `work` is what one repeat does.
double gpuRate(const ProbedCard& card, const char* kernel, std::int64_t bytes, double work)
{
    return bestRate(kGpuLaps, 1, [&](long repeats) {
        return Lap{work * static_cast<double>(repeats),
                   card.launch(kernel, kBlocksPerSm * card.multiprocessors, kBlockThreads, bytes,
                               repeats)};
    });
}

double chaseNanoseconds(const ProbedCard& card, const char* kernel, std::int64_t bytes)
{
    return 1e9 / bestRate(kGpuLaps, 4096, [&](long repeats) {
               return Lap{static_cast<double>(repeats), card.launch(kernel, 1, 1, bytes, repeats)};
           });
}

double globalLatency(const ProbedCard& card, std::int64_t bytes)
{
    card.launch("link", card.multiprocessors, kBlockThreads, bytes, 1);
    // Once round the ring, to bring in whatever fits.
    card.launch("chase", 1, 1, bytes,
                std::min(bytes, std::int64_t{2} * card.l2Bytes) / kGpuLineBytes);
    return chaseNanoseconds(card, "chase", bytes);
}

} // namespace

std::string gpuProbeSource()
{
    return fmt::format("#define CHAINS {}\n#define LINE_BYTES {}\n{}", kChains, kGpuLineBytes,
                       resources().at("runtime/probes.cu"));
}

Ceilings measureGpuCeilings(const ProbedCard& card)
{
    const double threads = 1.0 * kBlocksPerSm * kBlockThreads * card.multiprocessors;
    Ceilings ceilings{.isGpu = true};
    ceilings.floatGflops = gpuRate(card, "multiply_add_float", 0, 2 * kChains * threads) / 1e9;
    ceilings.doubleGflops = gpuRate(card, "multiply_add_double", 0, 2 * kChains * threads) / 1e9;
    for (std::int64_t bytes = kSmallestRingBytes; bytes <= kGpuProbeBytes; bytes *= 2)
        ceilings.latencies.push_back({bytes, globalLatency(card, bytes)});

    const auto streamed = [&](std::int64_t bytes) {
        return gpuRate(card, "stream", bytes, static_cast<double>(bytes)) / 1e9;
    };
    // A large L2 has two halves, and each keeps its own copy of what both read.
    const auto inL2 = static_cast<std::int64_t>(std::bit_floor<unsigned>(card.l2Bytes / 3));
    ceilings.levels = {
        {"Shared", 0, gpuRate(card, "stream_shared", 0, sizeof(float) * kChains * threads) / 1e9,
         chaseNanoseconds(card, "chase_shared", 0)},
        {"L2", card.l2Bytes, streamed(inL2), globalLatency(card, inL2)},
        {"DRAM", 0, streamed(kGpuProbeBytes), ceilings.latencies.back().nanoseconds}};
    return ceilings;
}

} // namespace tilescope::inline runner::inline server
