#include "app/cli/experiment_options.h"
#include "app/cli/json.h"
#include "app/cli/occupancy.h"
#include "app/cli/simulate.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/model/gpu/counts.h"

#include <fmt/format.h>

namespace tilescope::inline cli {
namespace {

Json jsonOf(const MemoryCounts& counts, bool isShared)
{
    Json result = Json::object();
    for (const auto& [prefix, tally] : {std::pair(std::string("load_"), counts.loads),
                                        std::pair(std::string("store_"), counts.stores),
                                        std::pair(std::string("atomic_"), counts.atomics)}) {
        result[prefix + "requests"] = tally.runs;
        if (isShared) {
            result[prefix + "wavefronts"] = tally.wavefronts;
            result[prefix + "conflicts"] = tally.conflicts;
        } else {
            result[prefix + "sectors"] = tally.sectors;
            result[prefix + "used_bytes"] = tally.usedBytes;
        }
    }
    return result;
}

Json jsonOfMemory(const Nest& nest, const WarpCounts& counts, bool isShared)
{
    Json result = jsonOf(isShared ? counts.shared : counts.global, isShared);
    // Buffers in different kernels may have one name.
    std::map<std::string, MemoryCounts> named;
    for (const ArrayCounts& array : counts.arrays) {
        if (array.isShared != isShared)
            continue;
        named[nest.arrays[array.array].name].add(array.counts);
    }
    Json arrays = Json::object();
    for (const auto& [name, memory] : named)
        arrays[name] = jsonOf(memory, isShared);
    result["arrays"] = arrays;
    return result;
}

Json jsonOf(const ConstantCounts& counts)
{
    return {{"load_requests", counts.requests}, {"load_addresses", counts.addresses}};
}

Json jsonOfConstants(const Nest& nest, const WarpCounts& counts)
{
    Json arrays = Json::object();
    for (const ArrayCounts& array : counts.arrays) {
        if (array.constant.requests > 0)
            arrays[nest.arrays[array.array].name] = jsonOf(array.constant);
    }
    Json result = jsonOf(counts.constant);
    result["arrays"] = arrays;
    return result;
}

/// A kind of memory, and what its requests cost.
struct GpuMemory {
    const char* name;
    const char* costName;
    Message title;
    Message costLabel;
};

std::array<GpuMemory, 3> gpuMemories()
{
    return {{{"global", "sectors", msg("Global memory"), msg("sectors")},
             {"shared", "wavefronts", msg("Shared memory"), msg("wavefronts")},
             {"constant", "addresses", msg("Constant memory"), msg("addresses")}}};
}

/// Its place in `gpuMemories`.
std::size_t memoryOf(const ReferenceCounts& reference)
{
    return reference.kind == RequestKind::Constant ? 2 : reference.isShared ? 1 : 0;
}

std::int64_t costOf(const ReferenceCounts& reference)
{
    return reference.kind == RequestKind::Constant ? reference.constant.addresses
                                                   : reference.tally.cost();
}

Json jsonOf(const ReferenceCounts& reference)
{
    const GpuMemory memory = gpuMemories()[memoryOf(reference)];
    return {{"reference", reference.text},
            {"statement", reference.statement},
            {"memory", memory.name},
            {"access", reference.kind == RequestKind::Atomic  ? "atomic"
                       : reference.kind == RequestKind::Store ? "store"
                                                              : "load"},
            {"requests", reference.tally.runs},
            {memory.costName, costOf(reference)}};
}

Json jsonOf(const KernelCounts& kernel)
{
    const auto triple = [](const Dim3& size) { return Json::array({size[0], size[1], size[2]}); };
    return {{"grid", triple(kernel.grid)},
            {"block", triple(kernel.block)},
            {"shared_bytes", kernel.needs.sharedBytes},
            {"barriers", kernel.barriers},
            {"estimated_registers", kernel.needs.registers},
            {"estimated_occupancy", jsonOf(kernel.occupancy)}};
}

void printGpuJson(const Study& study, const WarpCounts& counts, Terminal& terminal)
{
    Json references = Json::array();
    for (const ReferenceCounts& reference : counts.references)
        references.push_back(jsonOf(reference));
    Json kernels = Json::array();
    for (const KernelCounts& kernel : counts.kernels)
        kernels.push_back(jsonOf(kernel));
    terminal.printJson({{"exact", counts.isExact},
                        {"statements", counts.statements},
                        {"global", jsonOfMemory(study.nest(), counts, false)},
                        {"shared", jsonOfMemory(study.nest(), counts, true)},
                        {"constant", jsonOfConstants(study.nest(), counts)},
                        {"barriers", counts.barriers},
                        {"branches", counts.branches.runs},
                        {"divergent_branches", counts.branches.divergent},
                        {"active_lanes", counts.instructions.activeShare(*study.machine.as<Gpu>())},
                        {"estimated_l2_bytes", counts.traffic.l2Bytes},
                        {"estimated_dram_bytes", counts.traffic.dramBytes},
                        {"references", references},
                        {"kernels", kernels}});
}

void printReferences(const WarpCounts& counts, std::size_t place, Terminal& terminal)
{
    const GpuMemory memory = gpuMemories()[place];
    Terminal::Table table{
        {said(memory.title), "", said(msg("requests")), said(memory.costLabel), said(msg("each"))}};
    for (const ReferenceCounts& reference : counts.references) {
        const std::int64_t requests = reference.tally.runs;
        if (memoryOf(reference) != place || requests == 0)
            continue;
        table.push_back({said(reference.kind == RequestKind::Atomic  ? msg("  atomic")
                              : reference.kind == RequestKind::Store ? msg("  store")
                                                                     : msg("  load")),
                         reference.text, withCommas(requests), withCommas(costOf(reference)),
                         roundedText(shareOf(costOf(reference), requests))});
    }
    if (table.size() == 1)
        return;
    terminal.write("\n");
    terminal.printTable(table, 2);
}

void printGpuText(const Study& study, const WarpCounts& counts, Terminal& terminal)
{
    const Gpu& gpu = *study.machine.as<Gpu>();
    terminal.print(headingOf(study));
    const std::string statements = withCommas(counts.statements);
    const std::string sectors = withCommas(counts.global.sectors());
    const std::string wavefronts = withCommas(counts.shared.wavefronts());
    terminal.print(counts.isExact
                       ? msg("Simulated exactly: %1 statements, %2 sectors, %3 wavefronts.",
                             statements, sectors, wavefronts)
                       : msg("Estimated: %1 statements, %2 sectors, %3 wavefronts.", statements,
                             sectors, wavefronts));
    for (std::size_t place = 0; place < gpuMemories().size(); ++place)
        printReferences(counts, place, terminal);
    terminal.write("\n");
    terminal.print(msg("Active lanes: %1. Divergent branches: %2 of %3.",
                       fmt::format("{:.0f}%", 100 * counts.instructions.activeShare(gpu)),
                       withCommas(counts.branches.divergent), withCommas(counts.branches.runs)));
    terminal.print(msg("Estimated traffic: %1 to and from L2, %2 to and from DRAM.",
                       bytesText(counts.traffic.l2Bytes), bytesText(counts.traffic.dramBytes)));
    for (std::size_t at = 0; at < counts.kernels.size(); ++at) {
        const KernelCounts& kernel = counts.kernels[at];
        terminal.write("\n");
        terminal.print(
            msg("Kernel %1: grid %2, block %3, barriers %4. The registers are estimated.", at + 1,
                sizeText(kernel.grid), sizeText(kernel.block), withCommas(kernel.barriers)));
        printOccupancy(kernel.occupancy, kernel.needs, gpu, terminal);
    }
}

} // namespace

Result<void> simulateGpu(const Study& study, const SimulateOptions& options, Terminal& terminal)
{
    const Result<WarpCounts> counts = countWarps(study.nest(), *study.machine.as<Gpu>(),
                                                 {study.experiment.inputs, options.estimates},
                                                 terminal.progress(msg("Simulating")));
    if (!counts)
        return failureOf(counts);
    (terminal.wantsJson() ? printGpuJson : printGpuText)(study, *counts, terminal);
    return {};
}

} // namespace tilescope::inline cli
