#pragma once

#include "core/model/cpu/causes.h"

#include <array>

namespace tilescope::inline model::inline cpu {

/// The counts of one level, summed over the cores' copies of it.
struct LevelTally {
    /// Requests from the inner level: misses, prefetches and forwarded writes, but no write-backs.
    std::int64_t accesses = 0;
    std::int64_t misses = 0;
    std::int64_t writebacks = 0;   ///< Dirty lines that it sent outwards.
    std::int64_t passedWrites = 0; ///< Writes forwarded by write-through or no-write-allocate.
    std::int64_t prefetches = 0;
    std::int64_t usefulPrefetches = 0; ///< Prefetched lines that were used before eviction.
    std::int64_t invalidations = 0;    ///< Lines lost because another core wrote them.
    /// By MissCause. All 0 unless causes were asked for.
    std::array<std::int64_t, kMissCauseNames.size()> causes{};

    /// The lines transferred between this level and the next one outwards.
    [[nodiscard]] std::int64_t linesMoved() const { return misses + prefetches + writebacks; }
    [[nodiscard]] std::int64_t wastedPrefetches() const { return prefetches - usefulPrefetches; }
    [[nodiscard]] std::int64_t missesBy(MissCause cause) const
    {
        return causes[static_cast<int>(cause)];
    }
    bool operator==(const LevelTally&) const = default;
};

} // namespace tilescope::inline model::inline cpu
