#include "core/lesson/counts.h"

#include "core/analysis/work.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/locality_table.h"
#include "core/model/accelerator/constraints.h"
#include "core/model/accelerator/counts.h"
#include "core/model/accelerator/dataflow.h"
#include "core/model/accelerator/flatten.h"
#include "core/model/cpu/playback/tile_fit.h"
#include "core/model/cpu/timing.h"
#include "core/model/gpu/counts.h"
#include "core/model/locality/work_shares.h"

#include <algorithm>

namespace tilescope::inline lesson {
namespace {

/// Writes counts under a prefix. A name that is given twice holds the sum.
struct CountSheet {
    NamedCounts& counts;
    std::string prefix;

    template <typename Number>
    void add(const std::string& name, Number value) const
    {
        counts[prefix + name] += static_cast<double>(value);
    }
    [[nodiscard]] CountSheet under(const std::string& name) const
    {
        return {counts, prefix + name + "."};
    }
};

void addMachine(const Cpu& cpu, const CountSheet& sheet)
{
    sheet.add("cores", cpu.cores);
    sheet.add("vector_bytes", cpu.vectorBytes);
    sheet.add("clock_ghz", cpu.clockGhz);
    sheet.add("DRAM.latency", cpu.dramLatencyCycles);
    sheet.add("DRAM.bytes_per_cycle", cpu.dramBytesPerCycle);
    for (const CacheLevel& level : cpu.levels) {
        const CountSheet own = sheet.under(level.name);
        own.add("size", level.sizeBytes);
        own.add("line", level.lineBytes);
        own.add("lines", level.lineCount());
        own.add("ways", level.ways);
        own.add("sets", level.setCount());
        own.add("latency", level.latencyCycles);
    }
}

void addMachine(const Gpu& gpu, const CountSheet& sheet)
{
    sheet.add("warp_lanes", gpu.warpLanes);
    sheet.add("sector", gpu.sectorBytes);
    sheet.add("banks", gpu.banks);
    sheet.add("sms", gpu.multiprocessors);
    sheet.add("threads_per_block", gpu.threadsPerBlock);
    sheet.add("warp_slots", gpu.warpsPerSm);
    sheet.add("block_slots", gpu.blocksPerSm);
    sheet.add("registers_per_sm", gpu.registersPerSm);
    sheet.add("shared_per_sm", gpu.sharedBytesPerSm);
    sheet.add("L2.size", gpu.l2Bytes);
}

void addMachine(const Accelerator& machine, const CountSheet& sheet)
{
    std::int64_t pes = 1;
    for (const BufferLevel& level : machine.levels) {
        pes *= level.fanoutX * level.fanoutY;
        if (level.words)
            sheet.under(level.name).add("size", *level.words);
        sheet.under(level.name).add("pj_per_word", level.energyPj);
    }
    sheet.add("pes", pes);
}

void addSetting(const Study& study, const CountSheet& sheet)
{
    std::visit([&](const auto& hardware) { addMachine(hardware, sheet); }, study.machine.hardware);
    sheet.add("legal", std::ranges::none_of(study.scheduled.steps, [](const StepOutcome& step) {
                  return step.problem.has_value();
              }));
    sheet.add("operations", countWork(*study.original).operations);
    for (const StepHelp& step : stepCatalogue())
        sheet.add("steps." + step.keyword, 0);
    for (const std::string& step : appliedSteps(study))
        sheet.add("steps." + keywordOf(step), 1);
    for (const Array& array : study.nest().arrays) {
        if (array.isScalar())
            continue;
        sheet.under(array.name).add("elements", array.elementCount());
        sheet.under(array.name).add("bytes", array.elementCount() * sizeBytes(array.type));
    }
    for (const auto& [line, share] : workSharesByLine(*study.original))
        sheet.add("line" + std::to_string(line) + ".work", share);
    for (const Parameter& parameter : study.parameters)
        sheet.counts[parameter.name] = static_cast<double>(parameter.value);
}

void addLevel(const Nest& nest, const LevelCounts& level, bool hasCauses, const CountSheet& sheet)
{
    sheet.add("accesses", level.accesses);
    sheet.add("misses", level.misses);
    sheet.add("writebacks", level.writebacks);
    sheet.add("useful_prefetches", level.usefulPrefetches);
    sheet.add("wasted_prefetches", level.wastedPrefetches());
    sheet.add("invalidations", level.invalidations);
    for (std::size_t cause = 0; hasCauses && cause < kMissCauseNames.size(); ++cause)
        sheet.add(kMissCauseNames[cause], level.causes[cause]);
    for (std::size_t id = 0; id < nest.arrays.size(); ++id) {
        if (nest.arrays[id].space != Space::Register)
            sheet.under(nest.arrays[id].name).add("misses", level.missesByArray[id]);
    }
}

Result<void> addModel(const Cpu& cpu, const FigureRequest& request, const CountSheet& sheet)
{
    const Nest& nest = request.study.nest();
    const Result<CacheCounts> counts =
        (request.effort == Effort::Exact ? countCaches : estimateCaches)(
            nest, cpu, {.inputs = request.study.experiment.inputs}, request.progress);
    if (!counts)
        return failureOf(counts);
    sheet.add("statements", counts->statements);
    sheet.add("accesses", counts->accesses);
    sheet.add("cores_used", counts->coresUsed);
    for (const LevelCounts& level : counts->levels)
        addLevel(nest, level, counts->hasCauses, sheet.under(level.name));
    sheet.add("dram_bytes", static_cast<double>(counts->levels.back().linesMoved()) *
                                cpu.levels.back().lineBytes);
    const PredictedTime time = predictTime(nest, cpu, *counts);
    sheet.add("predicted_seconds", time.seconds);
    sheet.add("core_seconds", time.coreSeconds);
    if (const std::optional<TileFit> fit = tileFit(nest, cpu, request.progress))
        sheet.add("tile_lines", fit->lines);
    return {};
}

void addRequests(const MemoryCounts& counts, bool isShared, const CountSheet& sheet)
{
    for (const auto& [kind, tally] : {std::pair<std::string, WarpTally>("load_", counts.loads),
                                      {"store_", counts.stores},
                                      {"atomic_", counts.atomics}}) {
        for (const std::string& prefix : {kind, std::string()}) {
            sheet.add(prefix + "requests", tally.runs);
            sheet.add(prefix + (isShared ? "wavefronts" : "sectors"),
                      isShared ? tally.wavefronts : tally.sectors);
            sheet.add(prefix + (isShared ? "conflicts" : "used_bytes"),
                      isShared ? tally.conflicts : tally.usedBytes);
        }
    }
}

void addConstantReads(const ConstantCounts& counts, const CountSheet& sheet)
{
    sheet.add("requests", counts.requests);
    sheet.add("addresses", counts.addresses);
}

void addKernel(const KernelCounts& kernel, const CountSheet& sheet)
{
    sheet.add("blocks", kernel.grid[0] * kernel.grid[1] * kernel.grid[2]);
    sheet.add("threads", kernel.needs.threads);
    sheet.add("warps", kernel.occupancy.warpsPerBlock);
    sheet.add("registers", kernel.needs.registers);
    sheet.add("shared_bytes", kernel.needs.sharedBytes);
    sheet.add("blocks_per_sm", kernel.occupancy.blocksPerSm());
    sheet.add("warps_per_sm", kernel.occupancy.warpsPerSm());
    sheet.add("occupancy", kernel.occupancy.share());
}

Result<void> addModel(const Gpu& gpu, const FigureRequest& request, const CountSheet& sheet)
{
    const Nest& nest = request.study.nest();
    const Result<WarpCounts> counts =
        countWarps(nest, gpu, {request.study.experiment.inputs, request.effort == Effort::Estimate},
                   request.progress);
    if (!counts)
        return failureOf(counts);
    sheet.add("statements", counts->statements);
    addRequests(counts->global, false, sheet.under("global"));
    addRequests(counts->shared, true, sheet.under("shared"));
    for (const ArrayCounts& array : counts->arrays)
        addRequests(
            array.counts, array.isShared,
            sheet.under(array.isShared ? "shared" : "global").under(nest.arrays[array.array].name));
    addConstantReads(counts->constant, sheet.under("constant"));
    for (const ArrayCounts& array : counts->arrays)
        addConstantReads(array.constant,
                         sheet.under("constant").under(nest.arrays[array.array].name));
    sheet.add("barriers", counts->barriers);
    sheet.add("branches", counts->branches.runs);
    sheet.add("divergent_branches", counts->branches.divergent);
    sheet.add("instructions", counts->instructions.runs);
    sheet.add("active_lanes", counts->instructions.activeShare(gpu));
    sheet.add("l2_bytes", counts->traffic.l2Bytes);
    sheet.add("dram_bytes", counts->traffic.dramBytes);
    sheet.add("kernels", counts->kernels.size());
    for (std::size_t at = 0; at < counts->kernels.size(); ++at)
        addKernel(counts->kernels[at], sheet.under("kernel" + std::to_string(at + 1)));
    return {};
}

Result<void> addModel(const Accelerator& machine, const FigureRequest& request,
                      const CountSheet& sheet)
{
    const Result<Mapping> mapping = flatten(request.study.nest(), machine);
    if (!mapping)
        return failureOf(mapping);
    const Tiling tiling(*mapping, machine);
    const AcceleratorCounts counts = countAccelerator(*mapping, machine);
    for (int level = 0; level < mapping->levelCount(); ++level) {
        const CountSheet whole = sheet.under(machine.levels[level].name);
        whole.add("words_used", wordsNeeded(tiling, level));
        for (int operand = 0; operand < tiling.operandCount(); ++operand) {
            const OperandCounts& own = counts.levels[level].arrays[operand];
            const CountSheet array = whole.under(tiling.operand(operand).name);
            for (const CountSheet& each : {whole, array}) {
                each.add("reads", own.reads);
                each.add("fills", own.fills);
                each.add("updates", own.updates);
                each.add("traffic", own.accesses());
                each.add("energy_pj", own.energyPj);
            }
            array.add("tile", own.tile);
            array.add("temporal_reuse", own.temporalReuse);
            array.add("spatial_reuse", own.spatialReuse);
        }
    }
    for (const Dataflow dataflow : kStationaryDataflows) {
        std::string name(keyOf(dataflow));
        std::ranges::replace(name, '-', '_');
        sheet.add(name, dataflowOf(tiling) == dataflow);
    }
    sheet.add("macs", counts.macs);
    sheet.add("cycles", counts.cycles);
    sheet.add("fill_drain_cycles", counts.fillAndDrainCycles);
    sheet.add("stall_cycles", counts.stallCycles);
    sheet.add("utilization", counts.utilization);
    sheet.add("mac_energy_pj", counts.macEnergyPj);
    sheet.add("energy_pj", counts.energyPj);
    return {};
}

/// An array's first reference speaks for it.
void addLocalityRow(const LocalityRow& row, const LocalityTable& table, const CountSheet& sheet)
{
    const auto addOnce = [&](const std::string& name, double value) {
        sheet.counts.emplace(sheet.prefix + name, value);
    };
    if (const auto* reuse = std::get_if<LocalityRow::Reuse>(&row.facts)) {
        addOnce(row.array + ".hit_share", reuse->levelShares.front());
    } else if (const auto* profile = std::get_if<ReferenceProfile>(&row.facts)) {
        if (table.topic == LocalityTopic::Spatial)
            addOnce(row.array + ".used_share", profile->lineUse.usedShare());
        else
            addOnce(row.array + ".stride", static_cast<double>(profile->commonestStride().bytes));
    } else if (const auto* branch = std::get_if<BranchProfile>(&row.facts)) {
        const CountSheet own = sheet.under(branch->loop ? "loops" : "ifs");
        own.add("runs", branch->runs);
        own.add("taken", branch->taken);
        own.add("predicted", branch->predicted);
    } else if (const auto* set = std::get_if<LoopFootprint>(&row.facts)) {
        addOnce("working_set." + (set->loop.empty() ? "all" : set->loop),
                static_cast<double>(set->bytes));
    }
}

Result<void> addLocality(const FigureRequest& request, const CountSheet& sheet)
{
    if (request.study.machine.as<Cpu>() == nullptr)
        return {};
    for (const LocalityTopic topic : kLocalityTopics) {
        const Result<LocalityTable> table = localityTable(topic, request);
        if (!table)
            return failureOf(table);
        for (const LocalityRow& row : table->rows)
            addLocalityRow(row, *table, sheet);
    }
    return {};
}

} // namespace

Result<NamedCounts> namedCounts(const Study& study, CountGroup group, Effort effort,
                                const Progress& progress)
{
    NamedCounts counts;
    const CountSheet sheet{counts};
    Memo memo;
    const std::vector<Trial> trials;
    const FigureRequest request{study, trials, effort, memo, progress};
    Result<void> done;
    if (group == CountGroup::Setting)
        addSetting(study, sheet);
    else if (group == CountGroup::Model)
        done = std::visit([&](const auto& hardware) { return addModel(hardware, request, sheet); },
                          study.machine.hardware);
    else
        done = addLocality(request, sheet.under("locality"));
    return done.map([&] { return counts; });
}

} // namespace tilescope::inline lesson
