#pragma once

#include "core/model/cpu/causes.h"

#include <algorithm>
#include <array>

namespace tilescope::inline model::inline cpu {

/// The counts of one level, summed over the cores' copies of it.
struct LevelTally {
    /// Requests from the inner level: misses, prefetches and forwarded writes, but no write-backs.
    std::int64_t accesses = 0;
    std::int64_t misses = 0;
    std::int64_t evictions = 0;    ///< Lines, clean or dirty, that made room for another.
    std::int64_t cleanVictims = 0; ///< Clean lines that it evicted into an exclusive level.
    std::int64_t writebacks = 0;   ///< Dirty lines that it sent outwards.
    std::int64_t passedWrites = 0; ///< Writes forwarded by write-through or no-write-allocate.
    std::int64_t writeArounds = 0; ///< Those of the passed writes that missed and took no line.
    std::int64_t prefetches = 0;
    std::int64_t usefulPrefetches = 0; ///< Prefetched lines that were used before eviction.
    std::int64_t invalidations = 0;    ///< Lines lost because another core wrote them.
    /// By MissCause. All 0 unless causes were asked for.
    std::array<std::int64_t, kMissCauseNames.size()> causes{};

    /// An estimate may have more misses than accesses.
    [[nodiscard]] std::int64_t hits() const { return std::max<std::int64_t>(0, accesses - misses); }
    /// The lines transferred between this level and the next one outwards.
    [[nodiscard]] std::int64_t linesMoved() const
    {
        return misses + prefetches + writebacks + cleanVictims;
    }
    [[nodiscard]] std::int64_t wastedPrefetches() const { return prefetches - usefulPrefetches; }
    [[nodiscard]] std::int64_t missesBy(MissCause cause) const
    {
        return causes[static_cast<int>(cause)];
    }
    bool operator==(const LevelTally&) const = default;
};

} // namespace tilescope::inline model::inline cpu
