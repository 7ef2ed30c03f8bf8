#include "app/cli/experiment_options.h"
#include "app/cli/kernel_faults.h"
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

int lineInFile(int line, const Terminal& terminal)
{
    return line == 0 ? 0 : terminal.placeOf({Span::Text::Program, line, 1}).span.line;
}

Json referenceJson(const ReferenceCounts& reference, const Terminal& terminal)
{
    const GpuMemory memory = gpuMemories()[memoryOf(reference)];
    return {{"reference", reference.text},
            {"statement", reference.statement},
            {"line", lineInFile(reference.line, terminal)},
            {"memory", memory.name},
            {"access", reference.kind == RequestKind::Atomic  ? "atomic"
                       : reference.kind == RequestKind::Store ? "store"
                                                              : "load"},
            {"requests", reference.tally.runs},
            {memory.costName, costOf(reference)}};
}

Json kernelJson(const KernelCounts& kernel)
{
    Json json{{"grid", kernel.grid},
              {"block", kernel.block},
              {"estimated_occupancy", jsonOf(kernel.occupancy)}};
    if (!kernel.name.empty())
        json["name"] = kernel.name;
    return json;
}

Json lineJson(const LineCounts& line, const Terminal& terminal)
{
    Json json{{"line", lineInFile(line.line, terminal)},
              {"instructions", line.instructions.runs},
              {"active_lanes", line.activeLanes()},
              {"divergent_branches", line.instructions.divergent},
              {"global_requests", line.global.all().runs},
              {"sectors", line.global.sectors()},
              {"shared_requests", line.shared.all().runs},
              {"wavefronts", line.shared.wavefronts()},
              {"bank_conflicts", line.bankConflicts()}};
    if (const std::optional<double> sectors = line.sectorsPerRequest())
        json["sectors_per_request"] = *sectors;
    return json;
}

Json gpuDetails(const WarpCounts& counts, const Terminal& terminal)
{
    const auto ofLine = [&](const LineCounts& line) { return lineJson(line, terminal); };
    const auto ofReference = [&](const auto& each) { return referenceJson(each, terminal); };
    Json details{{"exact", counts.isExact},
                 {"lines", jsonArray(counts.lines, ofLine)},
                 {"references", jsonArray(counts.references, ofReference)},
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

void printLines(const WarpCounts& counts, Terminal& terminal)
{
    Terminal::Table table{localTexts({msg("Source line"), msg("sectors a request"),
                                      msg("bank conflicts"), msg("active lanes")})};
    for (const LineCounts& line : counts.lines) {
        const std::optional<double> sectors = line.sectorsPerRequest();
        table.push_back({"  " + std::to_string(lineInFile(line.line, terminal)),
                         sectors ? roundedText(*sectors) : "",
                         line.wavefrontsPerRequest() ? withCommas(line.bankConflicts()) : "",
                         roundedText(line.activeLanes())});
    }
    terminal.write("\n");
    terminal.printTable(table);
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
    if (hasLaunch(study.nest().body))
        printLines(counts, terminal);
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
    const Result<KernelCheck> check = checkKernelsOf(study, Effort::Estimate, terminal);
    if (!check)
        return failureOf(check);
    if (check->fault)
        terminal.report(check->fault->problem);
    const Result<WarpCounts> counts =
        GpuModel(study.input()).counts(options.effort, terminal.progress(msg("Simulating")));
    if (!counts)
        return failureOf(counts);
    if (terminal.wantsJson()) {
        Json details = gpuDetails(*counts, terminal);
        details.update(kernelCheckJson(*check, study));
        return printMetricsJson(details, study, options, terminal);
    }
    printGpuText(study, gpu, *counts, terminal);
    if (check->fault)
        terminal.print(msg("These are the counts of a kernel that has a fault: %1.",
                           titleOf(check->fault->kind)));
    else if (check->coverage == KernelCheck::Coverage::Partial)
        terminal.print(msg("Only a part of the run was checked for faults. %1 checks more of it.",
                           code("tilescope check")));
    return {};
}

} // namespace tilescope::inline cli
