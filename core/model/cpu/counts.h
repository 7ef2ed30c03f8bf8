#pragma once

#include "core/base/inputs.h"
#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "core/machine/machine.h"
#include "core/model/cpu/tally.h"

namespace tilescope::inline model::inline cpu {

struct LevelCounts : LevelTally {
    std::string name;
    std::vector<std::int64_t> missesByArray;     ///< By ArrayId; a buffer has its own entry.
    std::vector<std::int64_t> missesByReference; ///< By ReferenceId.

    bool operator==(const LevelCounts&) const = default;
};

/// The misses of the accesses at positions `begin <= p < end`.
struct MissBucket {
    std::int64_t begin = 0;
    std::int64_t end = 0;
    std::vector<std::vector<std::int64_t>> misses; ///< By level, then by ArrayId.

    bool operator==(const MissBucket&) const = default;
};

/// What a whole run does to a CPU's caches.
struct CacheCounts {
    bool isExact = true;
    bool hasCauses = false;
    std::int64_t statements = 0; ///< Instances of the user's own statements.
    std::int64_t accesses = 0;
    int coresUsed = 1;
    std::vector<LevelCounts> levels;
    std::vector<std::int64_t> accessesByReference; ///< By ReferenceId.
    /// The misses over time, in consecutive buckets of about equal length. There may be fewer
    /// buckets than were asked for.
    std::vector<MissBucket> buckets;

    bool operator==(const CacheCounts&) const = default;
};

/// The longest run whose causes are found without being asked for.
constexpr std::int64_t kMostAccessesWithCauses = 10'000'000;

struct CacheOptions {
    /// Whether to classify the misses by cause, which is slow. If unset, only short runs do so.
    std::optional<bool> causes;
    Inputs inputs;   ///< Matters only where data decides the addresses or the path.
    int buckets = 0; ///< Into how many time intervals to divide the misses.
};

/// Simulates every access. Refuses a run of over 10^12 accesses at once.
[[nodiscard]] Result<CacheCounts> countCaches(const Nest& nest, const Cpu& cpu,
                                              const CacheOptions& options = {},
                                              const Progress& progress = {});

/// Estimates the counts, usually within 100 ms at any size, and deterministically. If the run is
/// short, or no estimate of it can be trusted, it counts exactly instead. Then `isExact` is true,
/// and it takes as long as `countCaches`.
[[nodiscard]] Result<CacheCounts> estimateCaches(const Nest& nest, const Cpu& cpu,
                                                 const CacheOptions& options = {},
                                                 const Progress& progress = {});

} // namespace tilescope::inline model::inline cpu
