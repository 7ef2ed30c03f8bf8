#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace tilescope::inline model::inline cpu {

/// Why an access misses (Hill's three Cs, and the fourth that several cores add).
enum class MissCause {
    Compulsory, ///< The first touch of the line.
    Capacity,   ///< A fully associative LRU cache of the same size would miss too.
    Conflict,   ///< That cache would hit.
    Coherence,  ///< Another core's write invalidated the line.
};
/// As JSON and lessons spell them.
inline constexpr std::array kMissCauseNames{"compulsory", "capacity", "conflict", "coherence"};

/// The fully associative LRU cache that runs beside a real one to explain its misses.
/// It remembers every line that it has seen, so it grows with the data, but not with the run.
class MissClassifier {
public:
    explicit MissClassifier(std::int64_t lineCount) : m_freePlaces(lineCount) {}

    /// Returns the cause that applies if the real cache misses this access. `allocates` says
    /// whether a miss brings the line in.
    MissCause touch(std::int64_t line, bool allocates);
    /// Likewise for a fetch from an exclusive cache, which gives the line up if it has it.
    MissCause take(std::int64_t line);
    void invalidate(std::int64_t line);

private:
    /// A line's history and, while it is cached, its links in a circular list in LRU order.
    struct Entry {
        std::uint32_t newer = 0;
        std::uint32_t older = 0;
        MissCause causeOfMiss = MissCause::Compulsory; ///< Conflict while it is held.
    };

    [[nodiscard]] std::uint32_t entryOf(std::int64_t line);
    void unlink(std::uint32_t entry, MissCause causeOfMiss);

    std::int64_t m_freePlaces;
    /// Entry 0 is the list's sentinel. The others are allocated in pages of adjacent lines.
    std::vector<Entry> m_entries = std::vector<Entry>(1);
    /// Each page's first entry, or 0. A nest's arrays lie in the low pages, which need no hashing.
    std::vector<std::uint32_t> m_lowPageStarts;
    std::unordered_map<std::uint64_t, std::uint32_t> m_highPageStarts;
};

} // namespace tilescope::inline model::inline cpu
