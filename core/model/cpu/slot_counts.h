#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// Sums counts that were kept by slot, by array or by reference, for a CacheCounts. The nest and
/// the plan must outlive it.
class SlotCounts {
public:
    SlotCounts(const Nest& nest, const Plan& plan) : m_nest(nest), m_plan(plan) {}

    [[nodiscard]] std::vector<std::int64_t> byArray(std::span<const std::int64_t> bySlot) const;
    [[nodiscard]] std::vector<std::int64_t> byReference(std::span<const std::int64_t> bySlot) const;
    [[nodiscard]] LevelCounts levelCounts(const CacheLevel& level, const LevelTally& tally,
                                          std::span<const std::int64_t> missesBySlot) const;

private:
    const Nest& m_nest;
    const Plan& m_plan;
};

} // namespace tilescope::inline model::inline cpu
