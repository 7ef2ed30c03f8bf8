#pragma once

#include "core/model/cpu/cache.h"
#include "core/model/cpu/tally.h"

#include <limits>

namespace tilescope::inline model::inline cpu {

/// One thing that happened at one level.
struct CacheEvent {
    enum class Kind {
        Read,        ///< The program's read at level 0; further out, a fetch for the level inside.
        Write,       ///< The program's write, at level 0 or passed on to this level.
        WriteBack,   ///< A dirty line arrives from further in.
        CleanVictim, ///< The level inside has evicted a line into this exclusive level.
        DirtyVictim,
        Prefetch,   ///< This level's prefetcher brings a line in.
        Invalidate, ///< The line is dropped, since another core writes it.
    };

    Kind kind = Kind::Read;
    int level = 0; ///< Level number `levelCount()` is DRAM, where everything hits.
    int core = 0;
    std::int64_t address = 0;
    bool isHit = true;
    std::int64_t set = 0;
    int way = -1; ///< The line's way; -1 in DRAM, or for a miss that does not allocate.
    Way evicted;  ///< What that way held before a miss. Empty on a hit.
    std::optional<MissCause> cause; ///< Of a Read or Write that missed, if causes were asked for.
    bool usesPrefetch = false;      ///< The first hit on a prefetched line.
};

/// How many copies a level has: at least as many as any level outside it.
[[nodiscard]] int copiesAt(const Cpu& cpu, std::size_t level);

/// The reference simulator: a CPU's caches, one access at a time, by the rules in docs/caches.md.
/// The caches start cold. A copy is independent of the original, so it can serve as a checkpoint.
class Hierarchy {
public:
    explicit Hierarchy(const Cpu& cpu, bool findsCauses = false);

    /// Performs one access. `site` is a small number for the instruction, such as its ReferenceId:
    /// stride prefetchers track each site, and misses are counted by site. Events are appended to
    /// `events`, causes before effects, so the first is the access itself at level 0. Returns
    /// whether it was a plain hit, so that repeating the access would change nothing.
    bool access(std::int64_t address, bool isWrite, int core = 0, int site = 0,
                std::vector<CacheEvent>* events = nullptr);

    [[nodiscard]] int levelCount() const { return static_cast<int>(m_levels.size()); }
    /// How many of the first levels have several copies.
    [[nodiscard]] int privateLevels() const { return m_privateLevels; }
    /// Which of a level's copies the core uses. Neighbouring cores share one.
    [[nodiscard]] int copyNumber(int level, int core) const;
    /// The cache that a core sees at a level.
    [[nodiscard]] const Cache& cacheAt(int level, int core = 0) const;
    [[nodiscard]] const LevelTally& tallyAt(int level) const { return m_levels[level].tally; }
    [[nodiscard]] std::int64_t missesAt(int level, int site) const;

private:
    /// What a stride prefetcher remembers of one site.
    struct StrideEntry {
        std::int64_t lastAddress = -1;
        std::int64_t strideBytes = 0;
    };
    struct Copy {
        Cache cache;
        std::optional<MissClassifier> classifier;
        std::vector<StrideEntry> strideTable;
    };
    struct Level {
        CacheLevel rules;
        std::vector<Copy> copies; ///< One, or one for each core or group of cores.
        LevelTally tally;
        std::vector<std::int64_t> missesBySite;
    };
    struct Request {
        int core = 0;
        int site = 0;
        std::vector<CacheEvent>* events = nullptr;
    };

    [[nodiscard]] Copy& copyAt(int level, int core);
    bool serve(CacheEvent::Kind kind, int level, std::int64_t address, const Request& request);
    void countMiss(const CacheEvent& event, int site);
    /// Sends level `to` a request for the whole line of `level` that holds the address.
    void sendLine(CacheEvent::Kind kind, int level, int to, std::int64_t address,
                  const Request& request);
    [[nodiscard]] bool isExclusive(int level) const
    {
        return level < levelCount() && m_levels[level].rules.isExclusive;
    }
    /// Fetches a line that `level` lacks from the next. Returns whether it arrives dirty, as only
    /// a line from an exclusive level can.
    bool fetchLine(int level, std::int64_t address, const Request& request);
    /// Serves a fetch at an exclusive level, which gives the line up. Returns as `fetchLine` does.
    bool takeLine(int level, std::int64_t address, const Request& request);
    /// Removes a line from `level` and the levels outside it, for as long as they are exclusive.
    void dropFromExclusive(int level, std::int64_t address, int core);
    void evict(int level, const Way& victim, const Request& request);
    void completeMiss(const CacheEvent& event, const Request& request);
    void passWriteOn(const CacheEvent& event, const Request& request);
    void prefetchAfter(const CacheEvent& event, const Request& request);
    void keepCoherent(std::int64_t address, bool isWrite, const Request& request);

    std::vector<Level> m_levels;
    int m_cores = 1;
    int m_privateLevels = 0;
    /// Through such a level, a core can get a dirty line that other cores hold too.
    bool m_hasSharedExclusiveLevel = false;
    /// All writes so far lie in this address range, so a read outside it need not snoop.
    std::int64_t m_lowestWritten = std::numeric_limits<std::int64_t>::max();
    std::int64_t m_highestWritten = 0;
};

} // namespace tilescope::inline model::inline cpu
