#pragma once

#include "core/analysis/trace.h"
#include "core/base/progress.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/playback/parallel_run.h"
#include "core/model/cpu/playback/sharing.h"

#include <map>
#include <mutex>

namespace tilescope::inline model::inline cpu {

/// What is remembered of a line of the first level, to explain a hit or a miss.
struct LineHistory {
    std::int64_t lastPosition = -1; ///< -1 if it was never used.
    std::int64_t fetchedFor = 0;    ///< The address whose miss last brought it in.
    std::uint64_t usedParts = 0;    ///< A bit for each 64th of the line used since then.
    int lastCore = 0;
    bool wasKept = false;      ///< False if its last use was a write that did not allocate.
    bool isPrefetched = false; ///< The program's prefetch brought it in, and nothing used it since.
};

using LineHistories = std::unordered_map<std::int64_t, LineHistory>; ///< By line.

/// The caches just after one access.
struct CacheSnapshot {
    /// Is at the access. With several cores it follows `parallel`, and cannot advance by itself.
    Trace trace;
    Hierarchy caches;
    std::int64_t lineBytes = 0;
    /// Where the simulation began, with cold caches. Unless that is 0, the contents are estimates.
    std::int64_t start = 0;
    LineHistories lines;                 ///< As all cores together have used them.
    std::vector<CacheEvent> events;      ///< What the access did.
    LineHistory useBefore;               ///< The history of the accessed line before this access.
    std::optional<ParallelRun> parallel; ///< Only if the run uses several cores.
    /// By copy of the first level, if it has several: the lines as that copy's cores have used
    /// them.
    std::vector<LineHistories> linesByCopy;
    SharingHistory sharing;

    /// Performs the next access; false at the end.
    [[nodiscard]] Result<bool> advance();
    /// The core that makes the access.
    [[nodiscard]] int core() const { return parallel ? parallel->core() : 0; }
    /// The cache that this core sees at a level.
    [[nodiscard]] const Cache& cacheAt(int level) const { return caches.cacheAt(level, core()); }
    [[nodiscard]] const Cache& firstCache() const { return cacheAt(0); }
    /// The lines as they were used through `firstCache`.
    [[nodiscard]] const LineHistories& ownLines() const
    {
        return linesByCopy.empty() ? lines : linesByCopy[caches.copyNumber(0, core())];
    }
    /// The access's line in the first level.
    [[nodiscard]] std::int64_t line() const { return firstCache().lineOf(trace.access().address); }
    [[nodiscard]] bool missed() const { return !events.front().isHit; }
    /// Whether the access is a prefetch in the program, which nothing waits for.
    [[nodiscard]] bool isPrefetch() const;
    /// The bit of `LineHistory::usedParts` for the access.
    [[nodiscard]] std::uint64_t partUsed() const;
};

/// Finds the snapshot at any position of a run. To go back, it restores a checkpoint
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
    /// Like `traceAt`, but at the latest access of the run's `ParallelRun::leader`, if it has
    /// several cores. So its loop variables move on in the order of the program.
    [[nodiscard]] Result<const Trace*> leadingTraceAt(std::int64_t position,
                                                      const Progress& progress);
    /// What the cores are doing at a position, without the caches. Only for a run on several cores.
    [[nodiscard]] Result<const ParallelRun*> parallelRunAt(std::int64_t position,
                                                           const Progress& progress);
    /// Null unless the run uses several cores.
    [[nodiscard]] const ParallelRun* parallelRun() const
    {
        return m_cold->parallel ? &*m_cold->parallel : nullptr;
    }
    /// Makes checkpoints ahead, so that more snapshots are exact. It may run on a second thread.
    [[nodiscard]] Result<void> prepare(const Progress& progress);

private:
    [[nodiscard]] std::shared_ptr<const CacheSnapshot>
    checkpointBefore(std::int64_t position) const;
    /// Where the simulation for a position begins: 0 if a checkpoint is near enough.
    [[nodiscard]] std::int64_t startFor(std::int64_t position) const;
    [[nodiscard]] Result<void> runTo(CacheSnapshot& snapshot, std::int64_t position,
                                     const Progress& progress);

    bool m_canSeek = false;
    std::int64_t m_reach;    ///< No checkpoint lies beyond it.
    std::int64_t m_interval; ///< The accesses between two checkpoints.
    std::shared_ptr<const CacheSnapshot> m_cold;
    CacheSnapshot m_current;
    std::optional<Trace> m_seekTrace;
    std::optional<ParallelRun> m_seekRun;
    Trace m_coreTrace; ///< Shows the access of one core of a parallel run.
    mutable std::mutex m_mutex;
    std::map<std::int64_t, std::shared_ptr<const CacheSnapshot>> m_checkpoints;
};

} // namespace tilescope::inline model::inline cpu
