#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/divisor.h"
#include "core/model/cpu/tally.h"

#include <cstdlib>
#include <memory>

namespace tilescope::inline model::inline cpu {

/// Counts what Hierarchy counts, several times faster, for one core and the usual policies.
/// Each set is a list from newest to oldest, so most hits need one comparison.
class QuickHierarchy {
public:
    /// Whether the class can simulate this CPU: LRU or FIFO, write-back, write-allocate, no
    /// prefetcher, no exclusive level, and line sizes that are powers of two and do not shrink
    /// outwards.
    [[nodiscard]] static bool suits(const Cpu& cpu);

    explicit QuickHierarchy(const Cpu& cpu, int siteCount);

    /// As `Hierarchy::access`.
    bool access(std::int64_t address, bool isWrite, int /*core*/, int site)
    {
        const Entry wanted = m_first.entryOf(address, isWrite);
        Entry* const set = m_first.setOf(wanted);
        return *set == (wanted | 1) || *set == wanted || visitFirst(set, wanted, site);
    }

    /// The level's counts. At level 0, the caller must fill in `accesses`.
    [[nodiscard]] LevelTally tallyAt(int level) const;
    [[nodiscard]] std::int64_t missesAt(int level, int site) const
    {
        return m_misses[site * m_levelCount + level];
    }

private:
    /// Twice the line's number plus 2, and plus 1 if it is dirty. 0 is an empty way.
    using Entry = std::uint64_t;
    static constexpr Entry kHit = 1;

    struct Level {
        explicit Level(const CacheLevel& rules);

        [[nodiscard]] Entry entryOf(std::int64_t address, bool isDirty) const
        {
            return 2 * (static_cast<std::uint64_t>(address) >> lineShift) + (isDirty ? 3 : 2);
        }
        [[nodiscard]] std::int64_t addressOf(Entry entry) const
        {
            return static_cast<std::int64_t>((entry / 2 - 1) << lineShift);
        }
        /// The set index is off by one from the textbook's, which changes no count.
        [[nodiscard]] Entry* setOf(Entry entry) const
        {
            return entries.get() + sets.remainder(entry / 2) * ways;
        }
        /// Accesses the line. Returns kHit if it was there, and otherwise the evicted entry.
        Entry visit(Entry* set, Entry wanted) const;

        /// From calloc, whose pages cost nothing until they are touched.
        std::unique_ptr<Entry, decltype(&std::free)> entries;
        Divisor sets;
        std::int64_t ways;
        int lineShift;
        bool isFifo;
        std::int64_t evictions = 0;
        std::int64_t writebacks = 0;
    };

    bool visitFirst(Entry* set, Entry wanted, int site);
    /// Fetches a line, starting at `level`. `misses` points to the site's count at that level.
    void fetch(Level* level, std::int64_t address, std::int64_t* misses);
    /// Writes a level's evicted dirty line back to the next level.
    void writeBack(Level& from, Level* next, Entry evicted);

    Level m_first;
    std::vector<Level> m_outer;
    std::size_t m_levelCount;
    std::vector<std::int64_t> m_misses; ///< By site, then by level.
};

} // namespace tilescope::inline model::inline cpu
