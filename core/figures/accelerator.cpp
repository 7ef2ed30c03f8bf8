// An accelerator's tiles, energy, traffic, reuse and cycles, and the mapper's alternatives.

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/catalogue.h"
#include "core/model/accelerator/accelerator_model.h"
#include "core/model/accelerator/constraints.h"
#include "core/search/plans/plan_figures.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline figures {
namespace {

/// The levels, outermost first as in the picture.
std::vector<int> levelsInward(const Tiling& tiling)
{
    std::vector<int> levels(tiling.mapping().levelCount());
    std::iota(levels.rbegin(), levels.rend(), 0);
    return levels;
}

/// A bar for each of the levels, with a series for each array.
Figure levelBars(const Tiling& tiling, const std::vector<int>& levels,
                 const std::function<double(int level, int operand)>& amountOf)
{
    Figure figure{.x = {msg("level")}};
    for (const int level : levels)
        figure.x.categories.push_back(verbatim(tiling.machine().levels[level].name));
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        const std::string& name = tiling.operand(operand).name;
        Series& series = figure.series.emplace_back(Series{verbatim(name), name});
        for (const int level : levels) {
            series.x.push_back(static_cast<double>(series.x.size()));
            series.y.push_back(amountOf(level, operand));
        }
    }
    return figure;
}

Figure capacityOf(const Tiling& tiling, const AcceleratorCounts& /*counts*/)
{
    const std::vector<BufferLevel>& buffers = tiling.machine().levels;
    std::vector<int> levels = levelsInward(tiling);
    std::erase_if(levels, [&](int level) { return !buffers[level].words; });
    if (levels.empty())
        return {.title = msg("Every tile fits"), .subtitle = msg("no level has a size")};
    const auto fullness = [&](int level, std::int64_t words) {
        return words / static_cast<double>(*buffers[level].words);
    };
    Figure figure = levelBars(tiling, levels, [&](int level, int operand) {
        return 100 * fullness(level, wordsNeeded(tiling, level, operand));
    });
    Series second{msg("next tiles")};
    for (const int level : levels) {
        const double percent = 100 * fullness(level, wordsNeeded(tiling, level));
        const bool isDoubled =
            buffers[level].isDoubleBuffered && &buffers[level] != &buffers.back();
        second.x.push_back(static_cast<double>(second.x.size()));
        second.y.push_back(isDoubled ? percent / 2 : 0);
    }
    if (std::ranges::max(second.y) > 0)
        figure.series.push_back(std::move(second));
    const int fullest = std::ranges::max(
        levels, {}, [&](int level) { return fullness(level, wordsNeeded(tiling, level)); });
    const std::int64_t needed = wordsNeeded(tiling, fullest);
    const BufferLevel& buffer = buffers[fullest];
    if (needed == 0)
        figure.title = msg("Nothing is staged yet");
    else if (needed > *buffer.words)
        figure.title = msg("%1 words do not fit %2's %3", withCommas(needed), buffer.name,
                           withCommas(*buffer.words));
    else if (*buffer.words == 1)
        figure.title = msg("The tile fills %1's only word", buffer.name);
    else
        figure.title = msg("Tiles take %1 of %2's %3 words", withCommas(needed), buffer.name,
                           withCommas(*buffer.words));
    figure.subtitle = figure.y.label = msg("% of the capacity in use");
    figure.markers = {{msg("full"), 100}};
    return figure;
}

Figure energyOf(const Tiling& tiling, const AcceleratorCounts& counts)
{
    const EnergyUnit unit = energyUnitFor(counts.energyPj);
    Figure figure = levelBars(tiling, levelsInward(tiling), [&](int level, int operand) {
        return counts.levels[level].arrays[operand].energyPj / unit.picojoules;
    });
    figure.series.push_back({.name = msg("multiply-adds"),
                             .x = {static_cast<double>(counts.levels.size())},
                             .y = {counts.macEnergyPj / unit.picojoules}});
    figure.x.categories.push_back(msg("Arithmetic"));
    const auto costliest = std::ranges::max_element(counts.levels, {}, &BufferCounts::energyPj);
    const Message& name = costliest->energyPj >= counts.macEnergyPj
                              ? figure.x.categories[counts.levels.end() - costliest - 1]
                              : figure.x.categories.back();
    const double most = std::max(costliest->energyPj, counts.macEnergyPj);
    figure.title = most > 0 ? msg("%1 takes %2 of %3", name, percentText(most / counts.energyPj),
                                  energyText(counts.energyPj))
                            : msg("This machine uses no energy");
    figure.subtitle = figure.y.label = msg("energy in %1", unit.name);
    return figure;
}

Figure trafficOf(const Tiling& tiling, const AcceleratorCounts& counts)
{
    Figure figure = levelBars(tiling, levelsInward(tiling), [&](int level, int operand) {
        return static_cast<double>(counts.levels[level].arrays[operand].accesses());
    });
    double words = 0;
    for (const OperandCounts& array : counts.levels.back().arrays)
        words += static_cast<double>(array.tile);
    const double ratio = counts.levels.back().accesses() / words;
    const std::string& last = tiling.machine().levels.back().name;
    figure.title = ratio < 1.05 ? msg("%1 moves each word about once", last)
                                : msg("%1 moves each word %2 times", last, roundedText(ratio));
    // On a linear scale, the registers' traffic would often dwarf the bar that the title is about.
    constexpr double kWidestSpread = 10;
    figure.y.isLogarithmic = std::ranges::any_of(counts.levels, [&](const BufferCounts& level) {
        return level.accesses() > kWidestSpread * counts.levels.back().accesses();
    });
    figure.subtitle = msg("words read, filled and updated");
    if (figure.y.isLogarithmic)
        figure.subtitle = msg("%1, on a log scale", figure.subtitle);
    figure.y.label = msg("words");
    return figure;
}

Figure reuseOf(const Tiling& tiling, const AcceleratorCounts& counts)
{
    Figure figure{.title = msg("No word is reused"),
                  .subtitle = msg("reuse factors above 1"),
                  .x = {msg("array, level and kind")},
                  .y = {msg("reuse factor")}};
    double most = 1;
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        const std::string& name = tiling.operand(operand).name;
        const auto offer = [&](double factor, const Message& label, const Message& title) {
            if (factor <= 1)
                return;
            addRow(figure, label, name, factor);
            figure.title = factor > most ? title : figure.title;
            most = std::max(most, factor);
        };
        for (const int level : levelsInward(tiling)) {
            const OperandCounts& own = counts.levels[level].arrays[operand];
            const std::string& place = tiling.machine().levels[level].name;
            offer(own.temporalReuse, msg("%1 in time", place),
                  msg("%1 serves each word of %2 %3 times", place, code(name),
                      roundedText(own.temporalReuse)));
            offer(own.spatialReuse, msg("%1 in space", place),
                  msg("%1 PEs share each word of %2", roundedText(own.spatialReuse), code(name)));
        }
    }
    return figure;
}

Figure cyclesOf(const Tiling& /*tiling*/, const AcceleratorCounts& counts)
{
    const double working = counts.utilization * counts.cycles;
    return {.title = msg("The PEs work %1 of the time", percentText(counts.utilization)),
            .subtitle = msg("the %1 cycles of an average PE", withCommas(counts.cycles)),
            .x = {.label = msg("activity"),
                  .categories = {msg("Working"), msg("Idle"), msg("Fill and drain"),
                                 msg("Waiting for data")}},
            .y = {msg("cycles")},
            .series = {{.name = msg("cycles"),
                        .x = {0, 1, 2, 3},
                        .y = {working, std::max(0.0, counts.steps - working),
                              static_cast<double>(counts.fillAndDrainCycles),
                              static_cast<double>(counts.stallCycles)}}},
            .currentX = 0};
}

auto ofCounts(Figure (*make)(const Tiling&, const AcceleratorCounts&))
{
    return [make](const FigureRequest& request) {
        const Accelerator& machine = *request.study.machine.as<Accelerator>();
        return AcceleratorModel(request.study.input())
            .counts()
            .map([&](const CountedMapping& counted) {
                return make(Tiling(counted.mapping, machine), counted.counts);
            });
    };
}

auto ofDataflows(bool showsEnergy)
{
    return [showsEnergy](const FigureRequest& request) {
        const Study& study = request.study;
        const Accelerator& machine = *study.machine.as<Accelerator>();
        return planDataflows(*study.original, machine, Objective::Product, request.progress)
            .map([&](const std::vector<DataflowPlan>& plans) {
                return showsEnergy ? dataflowEnergyFigure(plans, currentPlan(study))
                                   : dataflowTrafficFigure(plans, currentPlan(study), machine);
            });
    };
}

Result<Figure> paretoFront(const FigureRequest& request)
{
    const Study& study = request.study;
    const Result<MapperResult> found =
        searchMappings(*study.original, *study.machine.as<Accelerator>(), {}, request.progress);
    if (!found)
        return failureOf(found);
    if (found->wasStopped)
        return cancelled();
    return frontFigure(*found, found->best.cost, Objective::Product, currentPlan(study));
}

} // namespace

std::vector<FigureKind> acceleratorFigures()
{
    const auto featured = fitWith(Feature::Mappings, FigureKind::Fit::Featured);
    const auto offered = fitWith(Feature::Mappings, FigureKind::Fit::Offered);
    return {
        {"capacity", msg("Tiles against capacity"), featured, ofCounts(capacityOf)},
        {"energy", msg("Energy by level and array"), featured, ofCounts(energyOf)},
        {"reuse-factors", msg("Temporal and spatial reuse"), offered, ofCounts(reuseOf)},
        {"traffic", msg("Traffic by level and array"), featured, ofCounts(trafficOf)},
        {"cycles", msg("Where the cycles go"), offered, ofCounts(cyclesOf)},
        {"dataflow-energy", msg("Energy by dataflow"), offered, ofDataflows(true)},
        {"dataflow-traffic", msg("Traffic by dataflow"), offered, ofDataflows(false)},
        {"pareto-front", msg("The mapper's Pareto front"), offered, paretoFront},
    };
}

} // namespace tilescope::inline figures
