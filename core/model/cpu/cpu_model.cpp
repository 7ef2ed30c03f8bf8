#include "core/model/cpu/cpu_model.h"

#include "core/ir/rewriting.h"
#include "core/model/cpu/access_time.h"
#include "core/model/cpu/count.h"
#include "core/model/cpu/count_trace.h"
#include "core/model/cpu/playback/tile_fit.h"
#include "core/model/cpu/timing.h"

namespace tilescope::inline model::inline cpu {
namespace {

/// The bytes that the loads and stores access, not rounded up to lines.
double accessedBytes(const Nest& nest, const CacheCounts& counts)
{
    std::map<ReferenceId, int> sizes;
    forEachExpr(nest.body, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            sizes[expr.reference] = sizeBytes(expr.type);
    });
    double bytes = 0;
    for (const auto& [reference, size] : sizes)
        bytes += static_cast<double>(counts.accessesByReference[reference]) * size;
    return bytes;
}

void addCacheMetrics(const Nest& nest, const LevelCounts& level, bool hasCauses,
                     const MetricScope& scope)
{
    using enum Metric::Unit;
    scope.add("accesses", level.accesses);
    scope.add("hits", level.hits());
    scope.add("misses", level.misses, Misses)
        .asScore(level.name + "_misses", msg("%1 misses", level.name));
    scope.add("miss_rate", missRateOf(level)); // not a Share, of which more would be better
    scope.add("evictions", level.evictions);
    scope.add("writebacks", level.writebacks);
    scope.add("passed_writes", level.passedWrites);
    scope.add("useful_prefetches", level.usefulPrefetches);
    scope.add("wasted_prefetches", level.wastedPrefetches());
    scope.add("invalidations", level.invalidations);
    for (std::size_t cause = 0; hasCauses && cause < kMissCauseNames.size(); ++cause)
        scope.add(kMissCauseNames[cause], level.causes[cause], Misses);
    for (std::size_t id = 0; id < nest.arrays.size(); ++id) {
        if (const Array& array = nest.arrays[id]; array.space != Space::Register)
            scope.under(array.name, "arrays/" + array.name)
                .add("misses", level.missesByArray[id], Misses);
    }
}

/// A trace tells nothing of the arithmetic between its accesses, so it has no statements or time.
Metrics cpuMetrics(const Nest& nest, const Cpu& cpu, const CacheCounts& counts,
                   const RecordedAccesses* trace)
{
    using enum Metric::Unit;
    Metrics metrics;
    const MetricScope scope(metrics, sourceOfCount(counts.isExact));
    if (!trace)
        scope.add("statements", counts.statements);
    scope.add("accesses", counts.accesses);
    scope.add("cores_used", counts.coresUsed).notInJson();
    double servedBytes =
        trace ? static_cast<double>(trace->accessedBytes()) : accessedBytes(nest, counts);
    for (std::size_t at = 0; at < counts.levels.size(); ++at) {
        const LevelCounts& level = counts.levels[at];
        const MetricScope cache = scope.under(level.name, "levels/" + std::to_string(at));
        addCacheMetrics(nest, level, counts.hasCauses, cache);
        cache.add("served_bytes", servedBytes, Bytes)
            .servedBy("L" + std::to_string(at + 1))
            .notInJson();
        servedBytes = static_cast<double>(level.linesMoved()) * cpu.levels[at].lineBytes;
    }
    scope.add("dram_bytes", servedBytes, Bytes)
        .asScore("dram_bytes", msg("DRAM traffic in bytes"), msg("DRAM traffic"))
        .servedBy("DRAM")
        .notInJson();
    scope.add("amat_cycles", averageAccessCycles(cpu, counts), Cycles);
    if (trace)
        return metrics;
    const PredictedTime time = predictTime(nest, cpu, counts);
    scope.add("predicted_seconds", time.seconds, Seconds)
        .estimated()
        .asScore("predicted_ms", msg("predicted time in ms"), msg("the time"));
    scope.add("core_seconds", time.coreSeconds, Seconds).estimated().notInJson();
    return metrics;
}

/// A nest without a parallel loop runs on one core, so its counts hold for any number of cores.
ModelInput withCoresInUse(ModelInput input)
{
    const auto isParallel = [](const Loop& loop) { return loop.mode == Loop::Mode::Parallel; };
    if (!anyNode<Loop>(input.nest->body, isParallel))
        std::get<Cpu>(input.machine.hardware).cores = 1;
    return input;
}

} // namespace

Result<CacheCounts> CpuModel::counts(const CountOptions& options, const Progress& progress) const
{
    constexpr int kBuckets = 64;
    const ModelInput run = withCoresInUse(input());
    // A trace has no loops to estimate from, and is never too long to count.
    const bool needsExact = options.effort == Effort::Exact || run.trace;
    const Result<bool> findsCauses =
        options.causes ? *options.causes : isShortEnoughForCauses(nest(), run.inputs, progress);
    if (!findsCauses)
        return failureOf(findsCauses);
    const bool needsCauses = *findsCauses;

    // A count with causes serves where none are needed, and an estimate serves if it is exact.
    for (const bool isExact : {true, false}) {
        for (const bool hasCauses : {true, false}) {
            if ((isExact && options.effort == Effort::Estimate) || (needsCauses && !hasCauses))
                continue;
            auto known = run.results->find<CacheCounts>(run.key(isExact, hasCauses));
            if (known && (!needsExact || (known->isExact && (known->hasCauses || !needsCauses))))
                return std::move(*known);
        }
    }
    return run.results->get<CacheCounts>(
        run.key(needsExact, needsCauses), progress, [&](const Progress& own) {
            const CacheOptions wanted{needsCauses, run.inputs, kBuckets};
            if (run.trace)
                return countTrace(nest(), *run.trace, cpu(), wanted, own);
            return (needsExact ? countCaches : estimateCaches)(nest(), cpu(), wanted, own);
        });
}

bool CpuModel::has(Feature feature) const
{
    return feature == Feature::Caches || (feature == Feature::RealRuns && !input().trace);
}

void CpuModel::addSizes(const MetricScope& scope) const
{
    using enum Metric::Unit;
    scope.add("cores", cpu().cores);
    scope.add("vector_bytes", cpu().vectorBytes, Bytes);
    scope.add("clock_ghz", cpu().clockGhz, Gigahertz);
    scope.add("DRAM.latency", cpu().dramLatencyCycles, Cycles);
    scope.add("DRAM.bytes_per_cycle", cpu().dramBytesPerCycle, BytesPerCycle);
    for (const CacheLevel& level : cpu().levels) {
        const MetricScope cache = scope.under(level.name);
        cache.add("size", level.sizeBytes, Bytes);
        cache.add("line", level.lineBytes, Bytes);
        cache.add("lines", level.lineCount());
        cache.add("ways", level.ways);
        cache.add("sets", level.setCount());
        cache.add("latency", level.latencyCycles, Cycles);
    }
}

Result<Metrics> CpuModel::metrics(const CountOptions& options, const Progress& progress) const
{
    return counts(options, progress).map([&](const CacheCounts& counted) {
        Metrics all = cpuMetrics(nest(), cpu(), counted, input().trace.get());
        if (const auto lines = options.fitsTile && !cpu().levels.empty()
                                   ? tileLines(nest(), cpu().levels.front().lineBytes)
                                   : std::nullopt)
            MetricScope(all).add("tile_lines", *lines);
        return all;
    });
}

} // namespace tilescope::inline model::inline cpu
