#include "core/search/plans/plan_figures.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"

#include <algorithm>
#include <set>

namespace tilescope::inline search::inline plans {
namespace {

/// Cost ratios below this are too small to mention in a title.
constexpr double kNotable = 1.02;

struct PlanBar {
    Message label;
    const MapperPlan* plan = nullptr;
    double total = 0;
};

using ArrayAmount = std::function<double(const OperandCounts&, int level)>;

std::vector<PlanBar> barsOf(const std::vector<DataflowPlan>& plans,
                            const std::optional<MapperPlan>& current)
{
    std::vector<PlanBar> bars;
    for (const auto& [dataflow, plan] : plans) {
        if (plan)
            bars.push_back({titleOf(dataflow), &*plan});
    }
    if (current)
        bars.push_back({msg("Your schedule"), &*current});
    return bars;
}

/// A figure with a series for each array. Also adds each bar's amounts to its `total`.
Figure stackedByArray(std::vector<PlanBar>& bars, const ArrayAmount& amountOf)
{
    Figure figure{.x = {msg("dataflow")}};
    for (PlanBar& bar : bars) {
        const std::vector<Operand>& operands = bar.plan->mapping.workload->operands;
        for (std::size_t operand = 0; operand < operands.size(); ++operand) {
            double amount = 0;
            for (int level = 0; level < bar.plan->mapping.levelCount(); ++level)
                amount += amountOf(bar.plan->counts.levels[level].arrays[operand], level);
            stackOnBar(figure, static_cast<double>(figure.x.categories.size()),
                       operands[operand].name, amount);
            bar.total += amount;
        }
        figure.x.categories.push_back(bar.label);
    }
    return figure;
}

/// The dataflow with the lowest bar, or null if all are about equal.
const PlanBar* clearWinner(std::span<const PlanBar> bars, bool lastIsCurrent)
{
    bars = bars.first(bars.size() - (lastIsCurrent ? 1 : 0));
    if (bars.empty())
        return nullptr;
    const auto [least, most] = std::ranges::minmax_element(bars, {}, &PlanBar::total);
    return most->total > kNotable * least->total ? &*least : nullptr;
}

Message frontTitle(const MapperResult& result, Objective objective,
                   const std::optional<MapperPlan>& current)
{
    const MappingCost& best = result.best.cost;
    if (!current || best.valueFor(objective) <= 0)
        return msg("The best takes %1 cycles and %2", withCommas(best.cycles),
                   energyText(best.energyPj));
    const double ratio = current->cost().valueFor(objective) / best.valueFor(objective);
    if (ratio >= 1.5)
        return msg("The mapper beats your schedule %2 in %1", titleOf(objective), timesText(ratio));
    if (ratio > 1.001)
        return msg("The mapper cuts %1 by %2", titleOf(objective), percentText(1 - 1 / ratio));
    return msg("Nothing found beats your schedule in %1", titleOf(objective));
}

Message winnersTitle(const NetworkPlans& plans)
{
    std::set<std::size_t> winners;
    for (const LayerPlans& layer : plans.layers) {
        if (const auto winner = layer.winner(plans.objective))
            winners.insert(*winner);
    }
    if (winners.empty())
        return msg("No dataflow fits this machine");
    if (winners.size() == 1)
        return msg("%1 suits these layers best", titleOf(kStationaryDataflows[*winners.begin()]));
    return msg("No one dataflow suits every layer: %1 take turns to win", winners.size());
}

} // namespace

Figure dataflowEnergyFigure(const std::vector<DataflowPlan>& plans,
                            const std::optional<MapperPlan>& current)
{
    std::vector<PlanBar> bars = barsOf(plans, current);
    double most = 0;
    for (const PlanBar& bar : bars)
        most = std::max(most, bar.plan->counts.energyPj);
    const EnergyUnit unit = energyUnitFor(most);
    Figure figure = stackedByArray(
        bars, [&](const OperandCounts& counts, int) { return counts.energyPj / unit.picojoules; });
    if (!bars.empty()) {
        Series arithmetic{.name = msg("multiply-adds"), .x = figure.series.front().x};
        arithmetic.y.assign(bars.size(), bars.front().plan->counts.macEnergyPj / unit.picojoules);
        figure.series.push_back(std::move(arithmetic));
    }
    const PlanBar* winner = clearWinner(bars, current.has_value());
    figure.title = winner ? msg("%1 takes the least energy", winner->label)
                          : msg("The dataflow hardly changes the energy");
    figure.subtitle = msg("%1 in all levels and the arithmetic", unit.name);
    figure.y.label = msg("energy in %1", unit.name);
    return figure;
}

Figure dataflowTrafficFigure(const std::vector<DataflowPlan>& plans,
                             const std::optional<MapperPlan>& current, const Accelerator& machine)
{
    std::vector<PlanBar> bars = barsOf(plans, current);
    Figure figure = stackedByArray(bars, [&](const OperandCounts& counts, int level) {
        return level < levelsInPe(machine) ? 0 : static_cast<double>(counts.reads + counts.updates);
    });
    const PlanBar* winner = clearWinner(bars, current.has_value());
    figure.title = winner ? msg("%1 moves the fewest words", winner->label)
                          : msg("The dataflow hardly changes the traffic");
    figure.subtitle = msg("words read or updated outside the PEs");
    figure.y.label = msg("words");
    return figure;
}

Figure frontFigure(const MapperResult& result, const MappingCost& chosen, Objective objective,
                   const std::optional<MapperPlan>& current)
{
    const EnergyUnit unit = energyUnitFor(result.front.front().cost.energyPj);
    const auto addPoint = [&](Series& series, const MappingCost& cost) {
        series.x.push_back(static_cast<double>(cost.cycles));
        series.y.push_back(cost.energyPj / unit.picojoules);
    };
    Series front{.name = msg("Pareto front")};
    for (const CostedMapping& each : result.front)
        addPoint(front, each.cost);
    // The first tries are worse by orders of magnitude, and would squeeze the front into a corner.
    constexpr double kFarthestShown = 2.2;
    Series tried{.name = msg("some of those tried"), .isJoined = false};
    for (const MappingCost& cost : result.samples) {
        if (cost.cycles <= kFarthestShown * front.x.back() &&
            cost.energyPj <= kFarthestShown * result.front.front().cost.energyPj &&
            std::ranges::count(result.front, cost, &CostedMapping::cost) == 0)
            addPoint(tried, cost);
    }
    const std::string count = withCommas(result.evaluated);
    Figure figure{.kind = Figure::Kind::Lines,
                  .title = frontTitle(result, objective, current),
                  .subtitle = result.isExhaustive ? msg("all %1 valid mappings", count)
                                                  : msg("%1 valid mappings tried", count),
                  .x = {msg("cycles")},
                  .y = {msg("energy in %1", unit.name)},
                  .series = {std::move(tried), std::move(front)},
                  .currentX = chosen.cycles,
                  .currentY = chosen.energyPj / unit.picojoules};
    if (current)
        figure.markers = {{msg("your energy"), current->counts.energyPj / unit.picojoules},
                          {msg("your cycles"), static_cast<double>(current->counts.cycles), true}};
    return figure;
}

Figure layerFigure(const NetworkPlans& plans, const Network& network)
{
    Figure figure{
        .kind = Figure::Kind::Heat,
        .title = winnersTitle(plans),
        .subtitle = msg("%1, as a multiple of the layer's best mapping", titleOf(plans.objective)),
        .x = {msg("layer")},
        .y = {msg("dataflow")}};
    for (const Layer& layer : network.layers)
        figure.x.categories.push_back(verbatim(layer.name));
    for (const Dataflow dataflow : kStationaryDataflows)
        figure.y.categories.push_back(titleOf(dataflow));
    Series cells{.name = msg("cost beside the best")};
    for (std::size_t x = 0; x < plans.layers.size(); ++x) {
        const LayerPlans& layer = plans.layers[x];
        for (std::size_t y = 0; y < layer.byDataflow.size(); ++y) {
            if (const std::optional<double> price = layer.relativeCostOf(y, plans.objective)) {
                cells.x.push_back(static_cast<double>(x));
                cells.y.push_back(static_cast<double>(y));
                cells.z.push_back(*price);
            }
        }
    }
    if (!cells.z.empty())
        figure.series.push_back(std::move(cells));
    return figure;
}

Figure fixedDataflowFigure(const NetworkPlans& plans)
{
    const MappingCost total = plans.total();
    Figure figure{.subtitle =
                      msg("%1 summed over the layers, beside the best for each (%2, %3 cycles)",
                          titleOf(plans.objective), energyText(total.energyPj),
                          withCommas(total.cycles)),
                  .x = {msg("dataflow")},
                  .y = {msg("cost beside the best")}};
    for (std::size_t at = 0; at < kStationaryDataflows.size(); ++at) {
        if (const std::optional<double> price = plans.relativeCostOf(at))
            addRow(figure, titleOf(kStationaryDataflows[at]), *price);
    }
    if (figure.series.empty()) {
        figure.title = msg("No one dataflow fits every layer");
    } else if (const double least = std::ranges::min(figure.series.front().y); least > kNotable) {
        figure.title =
            msg("One dataflow for all layers costs at least %1 more", percentText(least - 1));
    } else {
        figure.title = msg("The best fixed dataflow costs next to nothing here");
    }
    figure.currentX = figure.x.categories.size();
    addRow(figure, msg("Best for each layer"), 1);
    return figure;
}

} // namespace tilescope::inline search::inline plans
