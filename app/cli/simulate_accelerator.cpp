#include "app/cli/experiment_options.h"
#include "app/cli/simulate.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/model/accelerator/playback/run.h"

namespace tilescope::inline cli {
namespace {

Json acceleratorDetails(const AcceleratorRun& run)
{
    Json levels = Json::array();
    for (int level = 0; level < run.mapping.levelCount(); ++level) {
        Json arrays = Json::object();
        for (int operand = 0; operand < run.tiling.operandCount(); ++operand)
            arrays[run.tiling.operand(operand).name] =
                Json{{"bypasses", !run.counts.levels[level].arrays[operand].isKept}};
        levels.push_back(Json{{"name", run.machine.levels[level].name}, {"arrays", arrays}});
    }
    return {{"exact", true}, {"dataflow", keyOf(dataflowOf(run.tiling))}, {"levels", levels}};
}

Terminal::Table buffersTable(const AcceleratorRun& run)
{
    Terminal::Table table{
        localTexts({msg("level"), msg("array"), msg("tile"), msg("reads"), msg("fills"),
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

Result<void> simulateOn(const Accelerator& machine, const Study& study, const CountOptions& options,
                        Terminal& terminal)
{
    const auto run = prepareAcceleratorRun(study.scheduled.nest, machine);
    if (!run)
        return failureOf(run);
    if (terminal.wantsJson())
        return printMetricsJson(acceleratorDetails(**run), study, options, terminal);
    terminal.print(headingOf(study));
    printAcceleratorText(**run, terminal);
    return {};
}

} // namespace tilescope::inline cli
