#pragma once

#include "core/ir/expr.h"
#include "core/model/cpu/cache.h"

#include <bitset>
#include <unordered_map>

namespace tilescope::inline model::inline locality {

/// How much was used of the lines that one reference's misses fetched.
struct FetchedLines {
    /// A bit for each byte of a line; for each few bytes, in a line of over 256.
    using Mask = std::bitset<256>;
    static constexpr std::size_t kMostExamples = 4;

    std::int64_t lines = 0;
    double usedLines = 0;       ///< The sum of each line's share that any reference used.
    std::vector<Mask> examples; ///< The last few lines to leave.

    [[nodiscard]] double usedShare() const
    {
        return lines == 0 ? 1 : usedLines / static_cast<double>(lines);
    }
    void add(const FetchedLines& later);
};

/// How many bytes one bit of a `FetchedLines::Mask` stands for.
[[nodiscard]] std::int64_t maskGrainBytes(std::int64_t lineBytes);

/// Simulates one cache level, in which every miss fetches its line, and records which bytes of each
/// line are used before it is evicted.
class LineUseMeter {
public:
    LineUseMeter(const CacheLevel& level, std::size_t references);

    void access(ReferenceId reference, std::int64_t address, int bytes);
    /// The results by ReferenceId. If the run goes on, the lines still cached may yet be used, so
    /// they count only for a reference that has no other lines.
    [[nodiscard]] std::vector<FetchedLines> finish(bool hasRunEnded);

private:
    struct ResidentLine {
        ReferenceId fetcher = 0;
        FetchedLines::Mask used;
    };

    void close(const ResidentLine& resident);

    Cache m_cache;
    std::int64_t m_lineBytes;
    std::int64_t m_grainBytes;
    std::unordered_map<std::int64_t, ResidentLine> m_residents; ///< By line.
    std::vector<FetchedLines> m_uses;
};

} // namespace tilescope::inline model::inline locality
