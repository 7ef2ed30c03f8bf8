#include "app/cli/experiment_options.h"
#include "app/cli/simulate.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/model/gpu/gpu_model.h"

#include <fmt/format.h>

namespace tilescope::inline cli {
namespace {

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

/// The index in `gpuMemories` of the memory that the reference accesses.
std::size_t memoryOf(const ReferenceCounts& reference)
{
    return reference.kind == RequestKind::Constant ? 2 : reference.isShared ? 1 : 0;
}

std::int64_t costOf(const ReferenceCounts& reference)
{
    return reference.kind == RequestKind::Constant ? reference.constant.addresses
                                                   : reference.tally.cost();
}

Json referenceJson(const ReferenceCounts& reference)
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

Json kernelJson(const KernelCounts& kernel)
{
    return {{"grid", kernel.grid},
            {"block", kernel.block},
            {"estimated_occupancy", jsonOf(kernel.occupancy)}};
}

Json gpuDetails(const WarpCounts& counts)
{
    Json details{{"exact", counts.isExact},
                 {"references", jsonArray(counts.references, referenceJson)},
                 {"kernels", jsonArray(counts.kernels, kernelJson)}};
    for (const GpuMemory& memory : gpuMemories())
        details[memory.name] = Json{{"arrays", Json::object()}};
    return details;
}

void printReferences(const WarpCounts& counts, std::size_t place, Terminal& terminal)
{
    const GpuMemory memory = gpuMemories()[place];
    Terminal::Table table{{localText(memory.title), "", localText(msg("requests")),
                           localText(memory.costLabel), localText(msg("each"))}};
    for (const ReferenceCounts& reference : counts.references) {
        const std::int64_t requests = reference.tally.runs;
        if (memoryOf(reference) != place || requests == 0)
            continue;
        table.push_back({localText(reference.kind == RequestKind::Atomic  ? msg("  atomic")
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

void printGpuText(const Study& study, const Gpu& gpu, const WarpCounts& counts, Terminal& terminal)
{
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

Result<void> simulateOn(const Gpu& gpu, const Study& study, const CountOptions& options,
                        Terminal& terminal)
{
    const Result<WarpCounts> counts =
        GpuModel(study.input()).counts(options.effort, terminal.progress(msg("Simulating")));
    if (!counts)
        return failureOf(counts);
    if (terminal.wantsJson())
        return printMetricsJson(gpuDetails(*counts), study, options, terminal);
    printGpuText(study, gpu, *counts, terminal);
    return {};
}

} // namespace tilescope::inline cli
