#include "core/model/cpu/slot_counts.h"

namespace tilescope::inline model::inline cpu {

std::vector<std::int64_t> SlotCounts::byArray(std::span<const std::int64_t> bySlot) const
{
    std::vector<std::int64_t> sums(m_nest.arrays.size());
    for (std::size_t slot = 0; slot < bySlot.size(); ++slot) {
        if (const std::optional<ArrayId> array = m_plan.slotOwners[slot].array)
            sums[*array] = saturatedSum(sums[*array], bySlot[slot]);
    }
    return sums;
}

std::vector<std::int64_t> SlotCounts::byReference(std::span<const std::int64_t> bySlot) const
{
    std::vector<std::int64_t> sums(m_nest.referenceCount);
    for (std::size_t slot = 0; slot < bySlot.size(); ++slot)
        sums[m_plan.slotOwners[slot].reference] += bySlot[slot];
    return sums;
}

LevelCounts SlotCounts::levelCounts(const CacheLevel& level, const LevelTally& tally,
                                    std::span<const std::int64_t> missesBySlot) const
{
    return {tally, level.name, byArray(missesBySlot), byReference(missesBySlot)};
}

} // namespace tilescope::inline model::inline cpu
