#pragma once

#include "core/analysis/work.h"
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

/// How often each part of a nest ran.
struct RunCounts {
    std::vector<std::int64_t> sites;          ///< By the number in the `SiteTable`.
    std::vector<std::int64_t> loopEntries;    ///< By LoopId.
    std::vector<std::int64_t> loopIterations; ///< By LoopId. A function's calls count as these.

    bool operator==(const RunCounts&) const = default;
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
    RunCounts runs;          ///< Only for a nest with jumps, whose loop bounds do not tell.
    bool isCutShort = false; ///< It covers only the start of the run: see `CacheOptions`.

    bool operator==(const CacheCounts&) const = default;
};

/// The longest run whose causes are found without being asked for.
constexpr std::int64_t kMostAccessesWithCauses = 10'000'000;

/// A run with jumps cannot be counted beforehand. It fails after so many accesses and iterations.
constexpr std::int64_t kMostFollowedSteps = 1'000'000'000;

struct CacheOptions {
    /// Whether to classify the misses by cause, which is slow. If unset, only short runs do so.
    std::optional<bool> causes;
    Inputs inputs;   ///< Matters only where data decides the addresses or the path.
    int buckets = 0; ///< Into how many time intervals to divide the misses.
    /// `countCaches` cuts a run with jumps short, soon after this many accesses.
    std::int64_t mostAccesses = kIndexLimit;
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

/// What ran, without the caches.
struct FollowedRun {
    RunCounts runs;
    std::int64_t accesses = 0;
    bool isCutShort = false;
};

/// Runs the nest, to its end or until soon after `mostAccesses` accesses.
[[nodiscard]] Result<FollowedRun> followRun(const Nest& nest, const Inputs& inputs,
                                            std::int64_t mostAccesses,
                                            const Progress& progress = {});

/// Like `countWork`, but a nest with jumps is run, so that the result `isKnown`. That is not done
/// for a nest with a `Launch`.
[[nodiscard]] Result<Work> countWorkByRunning(const Nest& nest, const Inputs& inputs,
                                              const Progress& progress = {});

} // namespace tilescope::inline model::inline cpu
