#include "core/model/cpu/timing.h"

#include "core/ir/walk.h"
#include "core/model/cpu/core_time.h"
#include "core/model/cpu/execution_counts.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace tilescope::inline model::inline cpu {
namespace {

/// How many misses a core overlaps: for scattered accesses, and for sequential ones, which the
/// hardware prefetches.
constexpr double kScatteredMissesInFlight = 6;
constexpr double kStreamingMissesInFlight = 16;
/// The share of the shorter of compute time and transfer time that does not overlap the longer.
constexpr double kUnhiddenShare = 0.3;

struct Supplier {
    double latencyCycles = 0;
    double bytesPerCycle = 1;
    bool isPerCore = false;
};

/// The prefetch references, whose misses take bandwidth but stall nothing.
std::set<std::size_t> prefetchesOf(const Nest& nest)
{
    std::set<std::size_t> references;
    forEach<Statement>(nest.body, [&](const Statement& statement) {
        if (statement.role == Statement::Role::Prefetch)
            references.insert(statement.target.reference);
    });
    return references;
}

/// The cycles that the next level, or DRAM, needs to serve this level's misses and writes.
double transferCycles(const CacheLevel& level, const LevelCounts& counts, const Supplier& supplier,
                      const CoreTime& core, const std::set<std::size_t>& prefetches)
{
    const double lineCycles = static_cast<double>(level.lineBytes) / supplier.bytesPerCycle;
    const double elementCycles = sizeof(double) / supplier.bytesPerCycle;
    double busyCycles = lineCycles * counts.linesMoved() + elementCycles * counts.passedWrites;
    // The latency of a coherence miss overlaps with nothing.
    double waitCycles = supplier.latencyCycles * counts.invalidations;
    for (std::size_t reference = 0; reference < counts.missesByReference.size(); ++reference) {
        if (prefetches.contains(reference))
            continue;
        const double inFlight =
            core.isStreaming[reference] ? kStreamingMissesInFlight : kScatteredMissesInFlight;
        waitCycles += supplier.latencyCycles * counts.missesByReference[reference] / inFlight;
    }
    if (supplier.isPerCore)
        busyCycles /= core.speedup;
    return std::hypot(busyCycles, waitCycles / core.speedup);
}

} // namespace

PredictedTime predictTime(const Nest& nest, const Cpu& cpu, const CacheCounts& counts)
{
    Plan plan = planOf(nest, 1, DataBranches::First);
    if (counts.runs.sites.empty())
        computeExecutionCounts(plan);
    else
        takeExecutionCounts(plan, nest, counts);
    const CoreTime core = coreTimeOf(nest, plan, cpu);
    const std::set<std::size_t> prefetches = prefetchesOf(nest);
    const double cycleSeconds = 1e-9 / cpu.clockGhz;

    PredictedTime time{.coreSeconds = core.cycles * cycleSeconds, .limit = msg("arithmetic")};
    double largest = time.coreSeconds;
    for (std::size_t level = 0; level < cpu.levels.size(); ++level) {
        const CacheLevel* outer = level + 1 < cpu.levels.size() ? &cpu.levels[level + 1] : nullptr;
        const Supplier supplier = outer ? Supplier{outer->latencyCycles, outer->bytesPerCycle, true}
                                        : Supplier{cpu.dramLatencyCycles, cpu.dramBytesPerCycle};
        const double seconds =
            cycleSeconds *
            transferCycles(cpu.levels[level], counts.levels[level], supplier, core, prefetches);
        time.transferSeconds.push_back(seconds);
        if (seconds > largest) {
            largest = seconds;
            time.limit = verbatim(outer ? outer->name : "DRAM");
        }
    }
    const double transfers =
        std::accumulate(time.transferSeconds.begin(), time.transferSeconds.end(), 0.0);
    time.seconds = std::max(time.coreSeconds, transfers) +
                   kUnhiddenShare * std::min(time.coreSeconds, transfers);
    return time;
}

} // namespace tilescope::inline model::inline cpu
