#include "core/model/accelerator/counts.h"

#include <cmath>
#include <fmt/format.h>

namespace tilescope::inline model::inline accelerator {

std::int64_t BufferCounts::accesses() const
{
    std::int64_t sum = 0;
    for (const OperandCounts& array : arrays)
        sum += array.accesses();
    return sum;
}

Folding foldingOf(const Tiling& tiling, int level)
{
    Folding folding;
    const BufferLevel& array = tiling.machine().levels[level];
    folding.skewCycles = array.fanoutX + array.fanoutY - 2;
    for (int operand = 0; operand < tiling.operandCount(); ++operand) {
        const int cell = tiling.mapping().innerLevelKeeping(level, operand);
        if (cell == kMultipliers)
            continue;
        const LoopSet loops = tiling.residencyLoops(cell, operand);
        const bool isOutput = tiling.operand(operand).isOutput();
        if (!folding.stationary || loops < folding.loops || (loops == folding.loops && isOutput)) {
            folding.stationary = operand;
            folding.loops = loops;
            folding.preloadCycles = isOutput ? 0 : array.fanoutY;
        }
    }
    return folding;
}

double wordsPerElement(const BufferLevel& level, const Operand& operand)
{
    return level.wordBits ? operand.elementBits / static_cast<double>(*level.wordBits) : 1;
}

void AcceleratorCounter::countOperand(const Tiling& tiling, int operand)
{
    const Mapping& mapping = tiling.mapping();
    const Operand& moved = tiling.operand(operand);
    // An output's initial value is never loaded: a sum starts from zero, and a plain assignment
    // does not read it.
    const auto travelsIn = [&](std::int64_t words, std::int64_t firstVisits) {
        return moved.isOutput() && !moved.accumulates ? 0 : words - firstVisits;
    };
    std::optional<Traffic> outside;
    for (int level = mapping.levelCount() - 1; level != kMultipliers;) {
        const BufferLevel& buffer = tiling.machine().levels[level];
        const int child = mapping.innerLevelKeeping(level, operand);
        const Traffic inside = m_traffic.count({operand, level, child});
        OperandCounts& counts = m_counts.levels[level].arrays[operand];
        counts.isKept = true;
        counts.tile = tiling.tileWords(level, operand);
        counts.fills = outside ? travelsIn(outside->received, outside->firstReceived) : 0;
        counts.reads = travelsIn(inside.sent, inside.firstSent);
        counts.updates = moved.isOutput() ? inside.sent : 0;
        counts.energyPj = counts.accesses() * buffer.energyPj * wordsPerElement(buffer, moved);
        const auto takenIn = static_cast<double>(outside ? outside->received : counts.tile);
        counts.temporalReuse = inside.sent / takenIn;
        counts.usesPerWord = m_counts.macs / takenIn * moved.wordsPerStep;
        counts.spatialReuse = inside.received / static_cast<double>(inside.sent);
        m_counts.levels[level].energyPj += counts.energyPj;
        m_counts.energyPj += counts.energyPj;
        outside = inside;
        level = child;
    }
}

void AcceleratorCounter::countCycles(const Tiling& tiling)
{
    const std::vector<BufferLevel>& levels = tiling.machine().levels;
    const auto wholeCycles = [](double cycles) {
        return static_cast<std::int64_t>(std::ceil(std::min<double>(cycles, kIndexLimit)));
    };
    m_counts.steps = tiling.count(tiling.temporal());
    m_counts.fillAndDrainCycles = 0;
    std::int64_t waiting = 0;
    std::int64_t slowest = 0;
    double multipliers = 1;
    for (int level = 0; level < std::ssize(levels); ++level) {
        const BufferLevel& buffer = levels[level];
        multipliers *= static_cast<double>(buffer.fanoutX) * buffer.fanoutY;
        if (buffer.isSystolic) {
            const Folding folding = foldingOf(tiling, level);
            m_counts.fillAndDrainCycles =
                saturatedSum(m_counts.fillAndDrainCycles,
                             saturatedProduct(tiling.count(folding.loops),
                                              folding.preloadCycles + folding.skewCycles));
        }
        if (!buffer.wordsPerCycle)
            continue;
        double words = 0;
        double wordsWaitedFor = 0;
        for (int operand = 0; operand < tiling.operandCount(); ++operand) {
            const OperandCounts& counts = m_counts.levels[level].arrays[operand];
            const int child = tiling.mapping().innerLevelKeeping(level, operand);
            const double moved =
                (counts.reads + counts.updates) * wordsPerElement(buffer, tiling.operand(operand));
            words += moved;
            wordsWaitedFor += child == kMultipliers || levels[child].isDoubleBuffered ? 0 : moved;
        }
        const double rate = *buffer.wordsPerCycle * tiling.count(tiling.copyLoops(level));
        slowest = std::max(slowest, wholeCycles(words / rate));
        waiting = saturatedSum(waiting, wholeCycles(wordsWaitedFor / rate));
    }
    const std::int64_t busy = m_counts.steps + m_counts.fillAndDrainCycles;
    m_counts.cycles = std::max(busy + waiting, slowest);
    m_counts.stallCycles = m_counts.cycles - busy;
    m_counts.utilization = m_counts.macs / (m_counts.cycles * multipliers);
}

const AcceleratorCounts& AcceleratorCounter::count(const Tiling& tiling)
{
    m_traffic.reset(tiling);
    m_counts.levels.resize(tiling.machine().levels.size());
    for (BufferCounts& level : m_counts.levels) {
        level.arrays.assign(tiling.operandCount(), {});
        level.energyPj = 0;
    }
    m_counts.macs = tiling.count(tiling.all());
    m_counts.macEnergyPj = m_counts.macs * tiling.machine().macEnergyPj;
    m_counts.energyPj = m_counts.macEnergyPj;
    for (int operand = 0; operand < tiling.operandCount(); ++operand)
        countOperand(tiling, operand);
    countCycles(tiling);
    return m_counts;
}

AcceleratorCounts countAccelerator(const Mapping& mapping, const Accelerator& machine)
{
    return AcceleratorCounter().count(Tiling(mapping, machine));
}

EnergyUnit energyUnitFor(double picojoules)
{
    EnergyUnit unit;
    for (const char* name : {"nJ", "µJ", "mJ", "J"}) {
        if (picojoules >= 999.95 * unit.picojoules)
            unit = {name, 1000 * unit.picojoules};
    }
    return unit;
}

std::string energyText(double picojoules)
{
    const EnergyUnit unit = energyUnitFor(picojoules);
    return fmt::format("{:.1f} {}", picojoules / unit.picojoules, unit.name);
}

} // namespace tilescope::inline model::inline accelerator
