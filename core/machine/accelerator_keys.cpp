#include "core/machine/keys.h"

namespace tilescope::inline machine {
namespace {

constexpr std::int64_t kWidestFanout = 1 << 16;
constexpr double kUnstated = -1;

BufferLevel defaultLevel(std::size_t /*position*/)
{
    return {.energyPj = kUnstated};
}

/// Fills in missing energies with Eyeriss's, relative to a multiply-add: 1 for a register file, 6
/// for a buffer and 200 for DRAM.
void assumeEnergies(std::vector<BufferLevel>& levels)
{
    for (BufferLevel& level : levels) {
        const double onChip = &level == &levels.front() ? 1 : 6;
        if (level.energyPj == kUnstated)
            level.energyPj = &level == &levels.back() ? 200 : onChip;
    }
}

Result<void> checkLevel(const std::vector<BufferLevel>& levels, const Yaml& map)
{
    const std::string& name = levels.back().name;
    if (name.find_first_of(" \t\n.,;#") != std::string::npos)
        return badInput(map.find("name")->span,
                        msg("A schedule could not name the level %1.", code(name)),
                        msg("Use one word of letters, digits and underscores."));
    return {};
}

} // namespace

Keys keysOf(BufferLevel& level)
{
    const std::vector<std::string> deliveries{"unicast", "multicast", "broadcast"};
    return {
        required(textKey("name", level.name)),
        optionalKey("words", level.words),
        numberKey("energy_pj", level.energyPj, 0),
        groupKey("fanout", {integerKey("x", level.fanoutX, 1, kWidestFanout),
                            integerKey("y", level.fanoutY, 1, kWidestFanout)}),
        flagKey("systolic", level.isSystolic),
        groupKey("network", {choiceKey("x", level.networkX.delivery, deliveries),
                             choiceKey("y", level.networkY.delivery, deliveries)}),
        groupKey("reduce",
                 {flagKey("x", level.networkX.reduces), flagKey("y", level.networkY.reduces)}),
        optionalKey("word_bits", level.wordBits),
        optionalKey("bandwidth", level.wordsPerCycle),
        flagKey("double_buffer", level.isDoubleBuffered),
    };
}

Keys keysOf(Accelerator& accelerator)
{
    Key levels = levelsKey(accelerator.levels, {defaultLevel, keysOf, checkLevel});
    levels.read = [read = levels.read, &accelerator](const Yaml& list) {
        return read(list).map([&] { assumeEnergies(accelerator.levels); });
    };
    return {numberKey("mac_energy_pj", accelerator.macEnergyPj, 0), levels};
}

} // namespace tilescope::inline machine
