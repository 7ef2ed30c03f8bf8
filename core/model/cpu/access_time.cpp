#include "core/model/cpu/access_time.h"

namespace tilescope::inline model::inline cpu {

double missRateOf(const LevelTally& level)
{
    // An estimate may have more misses than accesses.
    return level.accesses == 0 ? 0
                               : std::min(1.0, static_cast<double>(level.misses) /
                                                   static_cast<double>(level.accesses));
}

double averageAccessCycles(const Cpu& cpu, const CacheCounts& counts, std::size_t level)
{
    if (level == cpu.levels.size())
        return cpu.dramLatencyCycles;
    return cpu.levels[level].latencyCycles +
           missRateOf(counts.levels[level]) * averageAccessCycles(cpu, counts, level + 1);
}

} // namespace tilescope::inline model::inline cpu
