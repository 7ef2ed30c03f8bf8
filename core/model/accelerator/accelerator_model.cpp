#include "core/model/accelerator/accelerator_model.h"

#include "core/model/accelerator/constraints.h"
#include "core/model/accelerator/dataflow.h"
#include "core/model/accelerator/flatten.h"

#include <algorithm>

namespace tilescope::inline model::inline accelerator {
namespace {

void addBufferMetrics(const Tiling& tiling, int level, const BufferCounts& counts,
                      const MetricScope& scope)
{
    using enum Metric::Unit;
    const std::string& name = tiling.machine().levels[level].name;
    scope.add("words_used", wordsNeeded(tiling, level), Words);
    scope.add("energy_pj", counts.energyPj, Picojoules);
    scope.add("traffic", counts.accesses(), Words)
        .asScore(name + "_words", msg("%1 traffic in words", name), msg("%1 traffic", name))
        .notInJson();
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        const OperandCounts& own = counts.arrays[operand];
        const std::string& arrayName = tiling.operand(operand).name;
        const MetricScope array = scope.under(arrayName, "arrays/" + arrayName);
        // These are also added up for the whole level.
        for (const MetricScope& each : {array, scope.notInJson()}) {
            each.add("reads", own.reads, Words);
            each.add("fills", own.fills, Words);
            each.add("updates", own.updates, Words);
        }
        array.add("traffic", own.accesses(), Words).notInJson();
        array.add("energy_pj", own.energyPj, Picojoules);
        array.add("tile", own.tile, Words);
        array.add("temporal_reuse", own.temporalReuse, Ratio);
        array.add("spatial_reuse", own.spatialReuse, Ratio);
    }
}

Metrics acceleratorMetrics(const Tiling& tiling, const AcceleratorCounts& counts)
{
    using enum Metric::Unit;
    Metrics metrics;
    const MetricScope scope(metrics);
    for (int level = static_cast<int>(counts.levels.size()); level-- > 0;)
        addBufferMetrics(
            tiling, level, counts.levels[level],
            scope.under(tiling.machine().levels[level].name, "levels/" + std::to_string(level)));
    const Dataflow used = dataflowOf(tiling);
    for (const Dataflow dataflow : kStationaryDataflows) {
        std::string name(keyOf(dataflow));
        std::ranges::replace(name, '-', '_');
        scope.add(name, dataflow == used).notInJson();
    }
    scope.add("statements", counts.macs);
    scope.add("macs", counts.macs);
    scope.add("energy_pj", counts.energyPj, Picojoules)
        .asScore("energy_pj", msg("energy in pJ"), msg("energy"));
    scope.add("mac_energy_pj", counts.macEnergyPj, Picojoules);
    scope.add("cycles", counts.cycles, Cycles).asScore("cycles", msg("cycles"));
    scope.add("fill_drain_cycles", counts.fillAndDrainCycles, Cycles);
    scope.add("stall_cycles", counts.stallCycles, Cycles);
    scope.add("utilization", counts.utilization, Share);
    return metrics;
}

} // namespace

Result<CountedMapping> AcceleratorModel::counts() const
{
    return input().cached<CountedMapping>(Effort::Exact, {}, [&](const Progress&) {
        return flatten(nest(), machine()).map([&](const Mapping& mapping) {
            return CountedMapping{mapping, countAccelerator(mapping, machine())};
        });
    });
}

void AcceleratorModel::addSizes(const MetricScope& scope) const
{
    std::int64_t pes = 1;
    for (const BufferLevel& level : machine().levels) {
        pes *= level.fanoutX * level.fanoutY;
        if (level.words)
            scope.under(level.name).add("size", *level.words, Metric::Unit::Words);
        scope.under(level.name).add("pj_per_word", level.energyPj, Metric::Unit::Picojoules);
    }
    scope.add("pes", pes);
}

Result<Metrics> AcceleratorModel::metrics(const CountOptions&, const Progress&) const
{
    return counts().map([&](const CountedMapping& counted) {
        return acceleratorMetrics(Tiling(counted.mapping, machine()), counted.counts);
    });
}

std::vector<LimitViolation> AcceleratorModel::violations() const
{
    const Result<Mapping> mapping = flatten(nest(), machine());
    if (!mapping)
        return {}; // `counts` says why
    const Tiling tiling(*mapping, machine());
    std::vector<LimitViolation> found;
    for (const Violation& violation : violationsOf(tiling))
        found.push_back({{static_cast<int>(violation.kind), violation.level, violation.operand},
                         explain(violation, tiling, nest()).value()});
    return found;
}

} // namespace tilescope::inline model::inline accelerator
