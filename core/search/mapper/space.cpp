#include "core/search/mapper/space.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tilescope::inline search::inline mapper {
namespace {

/// Whether each operand is either shared by all PEs along an axis, or by none.
bool sharesWholeLines(const Tiling& tiling, int level)
{
    for (const int axis : {0, 1}) {
        const LoopSet loops = tiling.loopsOn(level, axis);
        for (int operand = 0; operand < tiling.operandCount(); ++operand) {
            const LoopSet moving = loops & tiling.loopsMoving(operand);
            if (moving != 0 && moving != loops)
                return false;
        }
    }
    return true;
}

/// Whether the writes to each element of the output happen in the same order as in the program.
bool keepsOrderOfWrites(const Mapping& mapping, const Operand& output)
{
    int latest = 0;
    return std::ranges::all_of(mapping.loops, [&](const MappedLoop& loop) {
        return output.dependsOn(loop.dimension) ||
               (!loop.isSpatial() && std::exchange(latest, loop.dimension) <= loop.dimension);
    });
}

} // namespace

MappingSpace::MappingSpace(std::shared_ptr<const Workload> workload, const Accelerator& machine,
                           std::optional<Dataflow> dataflow)
    : m_workload(std::move(workload)),
      m_machine(machine),
      m_dataflow(dataflow),
      m_windows(windowsOf(*m_workload))
{
    for (int level = 0; level < std::ssize(machine.levels); ++level) {
        for (const int axis : {1, 0}) {
            if (machine.levels[level].fanout(axis) > 1)
                m_slots.push_back({level, axis, machine.levels[level].fanout(axis)});
        }
        m_slots.push_back({level});
        for (int operand = 0; operand < std::ssize(m_workload->operands); ++operand) {
            const bool isFixed = dataflow && level < levelsInPe(machine) &&
                                 (level == 0 || !staysInPe(m_workload->operands[operand]));
            if (!isFixed && level + 1 < std::ssize(machine.levels))
                m_optionalKeeps.emplace_back(level, operand);
        }
    }
}

bool MappingSpace::wantsRows() const
{
    return m_dataflow == Dataflow::RowStationary && m_windows.size() >= 2;
}

bool MappingSpace::staysInPe(const Operand& operand) const
{
    using enum Operand::Role;
    return m_dataflow == Dataflow::RowStationary ||
           (m_dataflow == Dataflow::WeightStationary && operand.role == Weight) ||
           (m_dataflow == Dataflow::OutputStationary && operand.role == Output) ||
           (m_dataflow == Dataflow::InputStationary && operand.role == Input);
}

void MappingSpace::spreadRows(Choice& choice) const
{
    const Window rows = m_windows[m_windows.size() - 2];
    const int columns = m_windows.back().filterDimension;
    choice.trips.front()[columns] = m_workload->sizes[columns];
    const auto down =
        std::ranges::find_if(m_slots, [](const Slot& slot) { return slot.axis.has_value(); });
    if (down == m_slots.end())
        return;
    // A one-dimensional PE array has to hold both the filter rows and the output rows.
    const auto across = down[1].axis ? down + 1 : down;
    choice.trips[down - m_slots.begin()][rows.filterDimension] = 2;
    choice.trips[across - m_slots.begin()][rows.outputDimension] =
        across != down || down->room >= 4 ? 2 : 1;
}

Choice MappingSpace::smallest() const
{
    const std::vector<Operand>& operands = m_workload->operands;
    std::vector<int> order(dimensionCount());
    std::iota(order.begin(), order.end(), 0);
    const auto stationary =
        std::ranges::find_if(operands, [&](const Operand& each) { return staysInPe(each); });
    if (stationary != operands.end())
        std::ranges::stable_partition(order, [&](int each) { return stationary->dependsOn(each); });

    Choice choice{{m_slots.size(), std::vector<std::int64_t>(dimensionCount(), 1)},
                  {m_slots.size(), order},
                  {m_machine.levels.size(), std::vector<char>(operands.size())}};
    for (std::size_t operand = 0; operand < operands.size(); ++operand) {
        const bool isSystolic = std::ranges::any_of(m_machine.levels, &BufferLevel::isSystolic);
        const bool isNeeded = !m_dataflow && isSystolic && operands[operand].isOutput();
        if (levelsInPe(m_machine) > 0)
            choice.keeps.front()[operand] = staysInPe(operands[operand]) || isNeeded ? 1 : 0;
        choice.keeps.back()[operand] = 1;
    }
    if (wantsRows())
        spreadRows(choice);
    normalize(choice);
    return choice;
}

std::int64_t MappingSpace::fanoutLeft(const Choice& choice, int slot) const
{
    std::int64_t room = m_slots[slot].room;
    if (m_slots[slot].axis) {
        for (const std::int64_t trips : choice.trips[slot])
            room = trips > 1 ? room / trips : room;
    }
    return room;
}

void MappingSpace::normalize(Choice& choice) const
{
    for (int dimension = 0; dimension < dimensionCount(); ++dimension) {
        std::int64_t rest = m_workload->sizes[dimension];
        for (int slot = 0; slot + 1 < slotCount(); ++slot) {
            std::int64_t& trips = choice.trips[slot][dimension];
            if (trips > 1) {
                const std::int64_t tiles = ceilDiv(rest, trips);
                trips = ceilDiv(rest, tiles);
                rest = tiles;
            }
        }
        choice.trips.back()[dimension] = rest;
    }
}

bool MappingSpace::forEach(const Visit& visit) const
{
    Choice choice = smallest();
    for (std::vector<std::int64_t>& trips : choice.trips)
        std::ranges::fill(trips, 1);
    return forEachTrips(choice, -1, slotCount() - 1, 1, visit);
}

bool MappingSpace::forEachTrips(Choice& choice, int dimension, int slot, std::int64_t rest,
                                const Visit& visit) const
{
    if (slot + 1 == slotCount()) {
        if (dimension >= 0)
            choice.trips[slot][dimension] = rest;
        if (dimension + 1 == dimensionCount())
            return forEachOrder(choice, 0, visit);
        return forEachTrips(choice, dimension + 1, 0, m_workload->sizes[dimension + 1], visit);
    }
    const std::int64_t room = fanoutLeft(choice, slot);
    for (std::int64_t trips = 1; trips <= room;) {
        const std::int64_t tiles = ceilDiv(rest, trips);
        choice.trips[slot][dimension] = trips;
        if (!forEachTrips(choice, dimension, slot + 1, tiles, visit))
            return false;
        if (tiles == 1)
            break;
        trips = ceilDiv(rest, tiles - 1);
    }
    choice.trips[slot][dimension] = 1;
    return true;
}

bool MappingSpace::forEachOrder(Choice& choice, int slot, const Visit& visit) const
{
    if (slot == slotCount())
        return forEachBypass(choice, 0, visit);
    // No count depends on the order of spatial loops, or of the loops inside the innermost tile.
    if (m_slots[slot].axis || m_slots[slot].level == 0)
        return forEachOrder(choice, slot + 1, visit);
    std::vector<int>& order = choice.orders[slot];
    std::ranges::sort(order);
    const auto running = std::ranges::stable_partition(
        order, [&](int dimension) { return choice.trips[slot][dimension] == 1; });
    do {
        if (!forEachOrder(choice, slot + 1, visit))
            return false;
    } while (std::ranges::next_permutation(running).found);
    return true;
}

bool MappingSpace::forEachBypass(Choice& choice, std::size_t next, const Visit& visit) const
{
    if (next == m_optionalKeeps.size())
        return visit(choice);
    const auto [level, operand] = m_optionalKeeps[next];
    for (const char keeps : {char{0}, char{1}}) {
        choice.keeps[level][operand] = keeps;
        if (!forEachBypass(choice, next + 1, visit))
            return false;
    }
    return true;
}

void MappingSpace::build(const Choice& choice, Mapping& mapping) const
{
    if (mapping.workload != m_workload)
        mapping = {m_workload, {}, {choice.keeps.size(), std::vector<int>(choice.keeps[0].size())}};
    mapping.loops.clear();
    for (int slot = slotCount() - 1; slot >= 0; --slot) {
        const Slot& place = m_slots[slot];
        for (std::size_t operand = 0; !place.axis && operand < choice.keeps[0].size(); ++operand)
            mapping.depths[place.level][operand] = choice.keeps[place.level][operand]
                                                       ? static_cast<int>(mapping.loops.size())
                                                       : Mapping::kBypass;
        for (const int dimension : choice.orders[slot]) {
            if (choice.trips[slot][dimension] == 1)
                continue;
            std::int64_t stride = 1;
            for (int inner = 0; inner < slot; ++inner)
                stride *= choice.trips[inner][dimension];
            mapping.loops.push_back({dimension, stride,
                                     place.axis ? place.level : MappedLoop::kTemporal,
                                     place.axis.value_or(0)});
        }
    }
}

bool MappingSpace::hasRowsAcross(const Tiling& tiling) const
{
    const int array = levelsInPe(m_machine);
    const auto loopsOf = [&](const Window& window) {
        return std::pair(tiling.loopsOf(window.filterDimension),
                         tiling.loopsOf(window.outputDimension));
    };
    const auto [filterRows, outputRows] = loopsOf(m_windows[m_windows.size() - 2]);
    const auto [filterColumns, outputColumns] = loopsOf(m_windows.back());
    const LoopSet across = tiling.loopsOn(array, 0);
    const LoopSet down = tiling.loopsOn(array, 1);
    const bool isLine =
        m_machine.levels[array].fanoutX == 1 || m_machine.levels[array].fanoutY == 1;
    return ((across | down) & (filterColumns | outputColumns)) == 0 &&
           (isLine || ((across & filterRows) | (down & outputRows)) == 0);
}

bool MappingSpace::admits(const Tiling& tiling) const
{
    const Operand& output = tiling.operand(m_workload->output());
    if (!output.isReduced && !keepsOrderOfWrites(tiling.mapping(), output))
        return false;
    const int array = levelsInPe(m_machine);
    if (array == 0)
        return !m_dataflow;
    if (m_machine.levels[array].isSystolic &&
        !(sharesWholeLines(tiling, array) && stationaryOperand(tiling)))
        return false;
    // In a layer without sliding windows the rows have length 1, so any tiling is row-stationary.
    if (!m_dataflow || (m_dataflow == Dataflow::RowStationary && !wantsRows()))
        return true;
    if (wantsRows())
        return hasRowsAcross(tiling) && nominalDataflowOf(tiling) == m_dataflow;
    // As the textbook draws it, each PE keeps a different part of the stationary array.
    const LoopSet spatial = tiling.loopsOn(array, 0) | tiling.loopsOn(array, 1);
    return sharesWholeLines(tiling, array) && nominalDataflowOf(tiling) == m_dataflow &&
           (spatial & ~tiling.loopsMoving(*stationaryOperand(tiling))) == 0;
}

} // namespace tilescope::inline search::inline mapper
