#pragma once

#include "core/model/cpu/hierarchy.h"

#include <map>

namespace tilescope::inline model::inline cpu {

struct CoreWrite {
    int core = 0;
    std::int64_t address = 0;
};

/// A line that one copy of the first level lost to another core's write, and has not used since.
struct LostLine {
    int copy = 0;
    int way = 0; ///< Where it was in its set.
    /// The other cores' writes to it since then, one for each address. The first took the line.
    std::vector<CoreWrite> writes;

    /// The latest write to this very address, which is true sharing. If there is none, the sharing
    /// is false, and the result is the write that took the line.
    [[nodiscard]] CoreWrite writeBehind(std::int64_t address) const;
};

/// Remembers which writes took which lines from the cores' first levels, to explain coherence
/// misses. It also counts each core's misses.
class SharingHistory {
public:
    struct CoreTally {
        std::int64_t misses = 0; ///< In the first level.
        std::int64_t coherenceMisses = 0;
    };

    /// Takes in what one access did.
    void note(const Hierarchy& caches, std::span<const CacheEvent> events);

    /// Set if that access was a coherence miss in the first level.
    [[nodiscard]] const std::optional<LostLine>& lossBehindMiss() const { return m_behindMiss; }
    /// Null unless that copy of the first level has lost the line.
    [[nodiscard]] const LostLine* lossOf(std::int64_t line, int copy) const;
    /// By line.
    [[nodiscard]] const std::map<std::int64_t, std::vector<LostLine>>& losses() const
    {
        return m_losses;
    }
    [[nodiscard]] CoreTally tallyOf(int core) const
    {
        return core < std::ssize(m_tallies) ? m_tallies[core] : CoreTally{};
    }

private:
    /// Removes the record that a copy has lost a line, and returns it.
    std::optional<LostLine> forget(std::int64_t line, int copy);

    std::map<std::int64_t, std::vector<LostLine>> m_losses;
    std::optional<LostLine> m_behindMiss;
    std::vector<CoreTally> m_tallies;
};

} // namespace tilescope::inline model::inline cpu
