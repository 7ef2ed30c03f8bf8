#include "core/model/gpu/gpu_model.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

void addTallyMetrics(const std::string& kind, const WarpTally& tally, bool isShared,
                     const MetricScope& scope)
{
    scope.add(kind + "requests", tally.runs);
    if (isShared) {
        scope.add(kind + "wavefronts", tally.wavefronts);
        scope.add(kind + "conflicts", tally.conflicts);
    } else {
        scope.add(kind + "sectors", tally.sectors);
        scope.add(kind + "used_bytes", tally.usedBytes, Metric::Unit::Bytes);
    }
}

void addMemoryMetrics(const MemoryCounts& counts, bool isShared, const MetricScope& scope)
{
    addTallyMetrics("load_", counts.loads, isShared, scope);
    addTallyMetrics("store_", counts.stores, isShared, scope);
    addTallyMetrics("atomic_", counts.atomics, isShared, scope);
    addTallyMetrics("", counts.all(), isShared, scope.notInJson());
}

void addConstantMetrics(const ConstantCounts& counts, const MetricScope& scope)
{
    scope.add("requests", counts.requests).inJsonAs("load_requests");
    scope.add("addresses", counts.addresses).inJsonAs("load_addresses");
}

void addKernelMetrics(const KernelCounts& kernel, const MetricScope& scope)
{
    using enum Metric::Unit;
    const Occupancy& occupancy = kernel.occupancy;
    scope.add("blocks", countOf(kernel.grid)).notInJson();
    scope.add("threads", kernel.needs.threads).notInJson();
    scope.add("warps", occupancy.warpsPerBlock).notInJson();
    scope.add("shared_bytes", kernel.needs.sharedBytes, Bytes);
    scope.add("barriers", kernel.barriers);
    scope.add("registers", kernel.needs.registers).estimated().inJsonAs("estimated_registers");
    // JSON has these in the form that the `occupancy` command prints.
    scope.add("blocks_per_sm", occupancy.blocksPerSm()).estimated().notInJson();
    scope.add("warps_per_sm", occupancy.warpsPerSm()).estimated().notInJson();
    scope.add("occupancy", occupancy.share(), Share).estimated().notInJson();
}

Metrics gpuMetrics(const Nest& nest, const Gpu& gpu, const WarpCounts& counts)
{
    using enum Metric::Unit;
    Metrics metrics;
    const MetricScope scope(metrics, sourceOfCount(counts.isExact));
    const MetricScope global = scope.under("global");
    const MetricScope shared = scope.under("shared");
    const MetricScope constant = scope.under("constant");
    scope.add("statements", counts.statements);
    addMemoryMetrics(counts.global, false, global);
    addMemoryMetrics(counts.shared, true, shared);
    addConstantMetrics(counts.constant, constant);
    global["sectors"].asScore("sectors", msg("global sectors"));
    shared["wavefronts"].asScore("wavefronts", msg("shared wavefronts"));
    for (const ArrayCounts& array : counts.arrays) {
        const std::string& name = nest.arrays[array.array].name;
        const std::string path = "arrays/" + name;
        addMemoryMetrics(array.counts, array.isShared,
                         (array.isShared ? shared : global).under(name, path));
        addConstantMetrics(
            array.constant,
            (array.constant.requests > 0 ? constant : constant.notInJson()).under(name, path));
    }
    scope.add("barriers", counts.barriers);
    scope.add("branches", counts.branches.runs);
    scope.add("divergent_branches", counts.branches.divergent);
    scope.add("instructions", counts.instructions.runs).notInJson();
    scope.add("active_lanes", counts.instructions.activeShare(gpu), Share);
    // A wavefront takes the banks' whole width, however few of them it uses.
    const auto wavefronts = static_cast<double>(counts.shared.wavefronts());
    shared.add("served_bytes", wavefronts * gpu.banks * gpu.bankBytes, Bytes)
        .servedBy("Shared")
        .notInJson();
    scope.add("l2_bytes", counts.traffic.l2Bytes, Bytes)
        .estimated()
        .servedBy("L2")
        .inJsonAs("estimated_l2_bytes");
    scope.add("dram_bytes", counts.traffic.dramBytes, Bytes)
        .estimated()
        .asScore("dram_bytes", msg("DRAM traffic in bytes"), msg("DRAM traffic"))
        .servedBy("DRAM")
        .inJsonAs("estimated_dram_bytes");
    scope.add("kernels", counts.kernels.size()).notInJson();
    for (std::size_t at = 0; at < counts.kernels.size(); ++at)
        addKernelMetrics(counts.kernels[at], scope.under("kernel" + std::to_string(at + 1),
                                                         "kernels/" + std::to_string(at)));
    return metrics;
}

std::vector<int> programLinesOf(const Nest& nest)
{
    std::vector<int> lines;
    const auto add = [&](const auto& part) {
        if (part.span.text == Span::Text::Program)
            lines.push_back(part.span.line);
    };
    forEach<Statement>(nest.body, add);
    forEach<If>(nest.body, add);
    forEachExpr(nest.body, add);
    return lines;
}

} // namespace

Result<WarpCounts> GpuModel::counts(Effort effort, const Progress& progress) const
{
    // The counts name lines, which the usual key leaves out.
    const auto keyFor = [this, lines = programLinesOf(nest())](bool isExact) {
        return input().key(isExact, lines);
    };
    ResultCache& results = *input().results;
    // The quick count is exact for most nests, and then it serves for every effort.
    if (auto quick = results.find<WarpCounts>(keyFor(false)); quick && quick->isExact)
        return std::move(*quick);
    if (effort == Effort::BestKnown)
        if (std::optional<WarpCounts> exact = results.find<WarpCounts>(keyFor(true)))
            return std::move(*exact);
    const bool isQuick = effort != Effort::Exact;
    return results.get<WarpCounts>(keyFor(!isQuick), progress, [&](const Progress& own) {
        return countWarps(nest(), gpu(), {input().inputs, isQuick}, own);
    });
}

bool GpuModel::has(Feature feature) const
{
    return feature == Feature::Warps || feature == Feature::RealRuns;
}

void GpuModel::addSizes(const MetricScope& scope) const
{
    using enum Metric::Unit;
    scope.add("warp_lanes", gpu().warpLanes);
    scope.add("sector", gpu().sectorBytes, Bytes);
    scope.add("banks", gpu().banks);
    scope.add("sms", gpu().multiprocessors);
    scope.add("threads_per_block", gpu().threadsPerBlock);
    scope.add("warp_slots", gpu().warpsPerSm);
    scope.add("block_slots", gpu().blocksPerSm);
    scope.add("registers_per_sm", gpu().registersPerSm);
    scope.add("shared_per_sm", gpu().sharedBytesPerSm, Bytes);
    scope.add("L2.size", gpu().l2Bytes, Bytes);
}

Result<Metrics> GpuModel::metrics(const CountOptions& options, const Progress& progress) const
{
    return counts(options.effort, progress).map([&](const WarpCounts& counted) {
        return gpuMetrics(nest(), gpu(), counted);
    });
}

Result<double> GpuModel::cost(const Progress& progress) const
{
    constexpr double kL2BytesPerCycle = 24;
    constexpr double kDramBytesPerCycle = 13;
    constexpr double kWarpsToFillAnSm = 8;
    return counts(Effort::Estimate, progress).map([&](const WarpCounts& counted) {
        const auto real = [](std::int64_t count) { return static_cast<double>(count); };
        double warps = kWarpsToFillAnSm * gpu().multiprocessors;
        for (const KernelCounts& kernel : counted.kernels)
            warps = std::min(warps, real(countOf(kernel.grid) * kernel.occupancy.warpsPerBlock));
        return std::max({real(counted.instructions.runs) / gpu().schedulersPerSm,
                         real(counted.shared.wavefronts()) + real(counted.global.sectors()) / 4,
                         real(counted.traffic.l2Bytes) / kL2BytesPerCycle,
                         real(counted.traffic.dramBytes) / kDramBytesPerCycle}) /
               warps;
    });
}

} // namespace tilescope::inline model::inline gpu
