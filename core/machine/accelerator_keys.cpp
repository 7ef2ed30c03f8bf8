#include "core/machine/keys.h"

namespace tilescope {
namespace {

constexpr std::int64_t kWidestFanout = 1 << 16;

BufferLevel defaultLevel(std::size_t /*position*/)
{
    return {};
}

Keys levelKeys(BufferLevel& level)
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

Keys keysOf(Accelerator& accelerator)
{
    return {
        numberKey("mac_energy_pj", accelerator.macEnergyPj, 0),
        levelsKey(accelerator.levels, {defaultLevel, levelKeys, checkLevel}),
    };
}

} // namespace tilescope
