#pragma once

#include "core/machine/machine.h"
#include "core/model/cache/divisor.h"
#include "core/model/cache/tally.h"

#include <cstdlib>
#include <memory>

namespace tilescope {

/// Counts what Hierarchy counts, several times faster, for one core and the usual policies.
/// Each set is a list from newest to oldest, so most hits need one comparison.
class QuickHierarchy {
public:
    /// LRU or FIFO, write-back, write-allocate, no prefetcher, and lines that are powers of two
    /// and do not shrink outwards.
    [[nodiscard]] static bool suits(const Cpu& cpu);

    explicit QuickHierarchy(const Cpu& cpu, int siteCount);

    /// As `Hierarchy::access`.
    bool access(std::int64_t address, bool isWrite, int /*core*/, int site)
    {
        if (m_first.visit(address, isWrite, m_evicted))
            return true;
        completeMiss(address, site);
        return false;
    }

    /// Leaves `accesses` at level 0 to the caller.
    [[nodiscard]] LevelTally tallyAt(int level) const;
    [[nodiscard]] std::int64_t missesAt(int level, int site) const
    {
        return m_misses[site * (m_outer.size() + 1) + level];
    }

private:
    /// Twice the line's number plus 2, and plus 1 if it is dirty. 0 is an empty way.
    using Entry = std::uint64_t;

    struct Level {
        explicit Level(const CacheLevel& rules);

        /// Brings the line in, and says whether it was there. If not, sets what it pushed out.
        bool visit(std::int64_t address, bool isWrite, Entry& evicted) const
        {
            const std::uint64_t line = static_cast<std::uint64_t>(address) >> lineShift;
            const Entry dirty = isWrite ? 1 : 0;
            const Entry key = 2 * line + 2;
            Entry* const set = entries.get() + sets.remainder(line) * ways;
            Entry moving = set[0];
            if ((moving ^ key) < 2) {
                set[0] = moving | dirty;
                return true;
            }
            if (isFifo && marksInPlace(set, key, dirty))
                return true;
            for (int way = 1; way < ways; ++way) {
                std::swap(moving, set[way]);
                if ((moving ^ key) < 2) {
                    set[0] = moving | dirty;
                    return true;
                }
            }
            set[0] = key | dirty;
            evicted = moving;
            return false;
        }
        bool marksInPlace(Entry* set, Entry key, Entry dirty) const;

        /// From calloc, whose pages cost nothing until they are touched.
        std::unique_ptr<Entry, decltype(&std::free)> entries;
        Divisor sets;
        int ways;
        int lineShift;
        bool isFifo;
        std::int64_t writebacks = 0;
    };

    void completeMiss(std::int64_t address, int site);
    void fetch(std::size_t outer, std::int64_t address, std::int64_t* misses);
    /// Sends what a level has pushed out to `m_outer[outer]`, if it is dirty.
    void writeBack(Level& from, std::size_t outer, Entry evicted);

    Level m_first;
    std::vector<Level> m_outer;
    Entry m_evicted = 0;
    std::vector<std::int64_t> m_misses; ///< By site, then by level.
};

} // namespace tilescope
