#include "app/cli/experiment_options.h"
#include "app/cli/json.h"
#include "app/cli/simulate.h"
#include "app/pages/accelerator/transfer_file.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/model/accelerator/constraints.h"
#include "core/model/accelerator/playback/run.h"

namespace tilescope::inline cli {
namespace {

Json bufferJson(const AcceleratorRun& run, int level)
{
    const BufferCounts& counts = run.counts.levels[level];
    Json arrays = Json::object();
    for (int operand = 0; operand < run.tiling.operandCount(); ++operand) {
        const OperandCounts& own = counts.arrays[operand];
        arrays[run.tiling.operand(operand).name] = Json{{"bypasses", !own.isKept},
                                                        {"tile", own.tile},
                                                        {"reads", own.reads},
                                                        {"fills", own.fills},
                                                        {"updates", own.updates},
                                                        {"energy_pj", own.energyPj},
                                                        {"temporal_reuse", own.temporalReuse},
                                                        {"spatial_reuse", own.spatialReuse}};
    }
    return {{"name", run.machine.levels[level].name},
            {"words_used", wordsNeeded(run.tiling, level)},
            {"energy_pj", counts.energyPj},
            {"arrays", arrays}};
}

Json acceleratorJson(const AcceleratorRun& run)
{
    const AcceleratorCounts& counts = run.counts;
    Json levels = Json::array();
    for (int level = 0; level < run.mapping.levelCount(); ++level)
        levels.push_back(bufferJson(run, level));
    return {{"exact", true},
            {"statements", counts.macs},
            {"dataflow", keyOf(dataflowOf(run.tiling))},
            {"levels", levels},
            {"macs", counts.macs},
            {"cycles", counts.cycles},
            {"fill_drain_cycles", counts.fillAndDrainCycles},
            {"stall_cycles", counts.stallCycles},
            {"utilization", counts.utilization},
            {"mac_energy_pj", counts.macEnergyPj},
            {"energy_pj", counts.energyPj}};
}

Terminal::Table buffersTable(const AcceleratorRun& run)
{
    Terminal::Table table{
        saidEach({msg("level"), msg("array"), msg("tile"), msg("reads"), msg("fills"),
                  msg("updates"), msg("reuse in time"), msg("in space"), msg("energy")})};
    for (const LevelLink& link : run.mapping.links()) {
        const OperandCounts& own = run.counts.levels[link.parent].arrays[link.operand];
        table.push_back({run.machine.levels[link.parent].name,
                         run.tiling.operand(link.operand).name, withCommas(own.tile),
                         withCommas(own.reads), withCommas(own.fills), withCommas(own.updates),
                         timesText(own.temporalReuse), timesText(own.spatialReuse),
                         energyText(own.energyPj)});
    }
    return table;
}

void printAcceleratorText(const AcceleratorRun& run, Terminal& terminal)
{
    const AcceleratorCounts& counts = run.counts;
    terminal.print(
        msg("Simulated exactly: %1 multiply-adds in %2 cycles, with the PEs busy %3 of the time.",
            withCommas(counts.macs), withCommas(counts.cycles), percentText(counts.utilization)));
    if (counts.cycles > counts.steps)
        terminal.print(msg("Of those cycles, %1 fill and drain the array, and %2 wait for data.",
                           withCommas(counts.fillAndDrainCycles), withCommas(counts.stallCycles)));
    terminal.print(dataflowSentence(run.tiling));
    terminal.write("\n");
    terminal.printTable(buffersTable(run), 2);
    terminal.write("\n");
    for (const NestBand& band : run.bands)
        terminal.print(msg("%1: %2", band.title, band.remark));
    terminal.print(msg("Energy: %1, of which %2 is arithmetic.", energyText(counts.energyPj),
                       energyText(counts.macEnergyPj)));
}

} // namespace

Result<void> simulateAccelerator(const Study& study, const SimulateOptions& options,
                                 Terminal& terminal)
{
    const auto run = prepareAcceleratorRun(study.scheduled.nest, *study.machine.as<Accelerator>());
    if (!run)
        return failureOf(run);
    if (terminal.wantsJson()) {
        terminal.printJson(acceleratorJson(**run));
    } else {
        terminal.print(headingOf(study));
        printAcceleratorText(**run, terminal);
    }
    if (options.transfersFile.empty())
        return {};
    return saveTransfers(study, QString::fromStdString(options.transfersFile),
                         terminal.progress(msg("Listing transfers")));
}

} // namespace tilescope::inline cli
