#pragma once

#include "core/analysis/trace.h"
#include "core/base/progress.h"
#include "core/model/cpu/hierarchy.h"

#include <map>
#include <mutex>

namespace tilescope::inline model::inline cpu {

/// What is remembered of a line of the first level, to explain a hit or a miss.
struct LineHistory {
    std::int64_t lastPosition = -1; ///< -1 if it was never used.
    std::int64_t fetchedFor = 0;    ///< The address whose miss last brought it in.
    std::uint64_t usedParts = 0;    ///< A bit for each 64th of the line used since then.
    bool wasKept = false;           ///< False if its last use was a write that did not allocate.
    bool isPrefetched = false; ///< The program's prefetch brought it in, and nothing used it since.
};

/// The caches just after one access.
struct CacheSnapshot {
    Trace trace;
    Hierarchy caches;
    std::int64_t lineBytes = 0;
    /// Where the simulation began, with cold caches. Unless that is 0, the contents are estimates.
    std::int64_t start = 0;
    std::unordered_map<std::int64_t, LineHistory> lines;
    std::vector<CacheEvent> events; ///< What the access did.
    LineHistory useBefore;          ///< The history of the accessed line before this access.

    /// Performs the next access; false at the end.
    [[nodiscard]] Result<bool> advance();
    [[nodiscard]] const Cache& firstCache() const { return caches.cacheAt(0); }
    /// The access's line in the first level.
    [[nodiscard]] std::int64_t line() const { return firstCache().lineOf(trace.access().address); }
    [[nodiscard]] bool missed() const { return !events.front().isHit; }
    /// Whether the access is a prefetch in the program, which nothing waits for.
    [[nodiscard]] bool isPrefetch() const;
    /// The bit of `LineHistory::usedParts` for the access.
    [[nodiscard]] std::uint64_t partUsed() const;
};

/// Finds the snapshot at any position of a run on one core. To go back, it restores a checkpoint
/// and simulates forwards. Far from any checkpoint it seeks, and warms up cold caches on the
/// accesses just before the position.
class CacheHistory {
public:
    /// The nest must outlive it.
    CacheHistory(const Nest& nest, const Cpu& cpu, const Inputs& inputs, std::int64_t length,
                 const std::shared_ptr<const RecordedAccesses>& recorded = nullptr);

    /// The result is valid until the next call.
    [[nodiscard]] Result<const CacheSnapshot*> snapshotAt(std::int64_t position,
                                                          const Progress& progress);
    /// Like `snapshotAt` but without the caches, which is faster if the trace can seek.
    [[nodiscard]] Result<const Trace*> traceAt(std::int64_t position, const Progress& progress);
    /// Makes checkpoints ahead, so that more snapshots are exact. It may run on a second thread.
    [[nodiscard]] Result<void> prepare(const Progress& progress);

private:
    [[nodiscard]] std::shared_ptr<const CacheSnapshot>
    checkpointBefore(std::int64_t position) const;
    [[nodiscard]] Result<void> runTo(CacheSnapshot& snapshot, std::int64_t position,
                                     const Progress& progress);

    bool m_canSeek;
    std::int64_t m_reach;    ///< No checkpoint lies beyond it.
    std::int64_t m_interval; ///< The accesses between two checkpoints.
    std::shared_ptr<const CacheSnapshot> m_cold;
    CacheSnapshot m_current;
    std::optional<Trace> m_seekTrace;
    mutable std::mutex m_mutex;
    std::map<std::int64_t, std::shared_ptr<const CacheSnapshot>> m_checkpoints;
};

} // namespace tilescope::inline model::inline cpu
