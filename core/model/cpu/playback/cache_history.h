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
    std::uint64_t usedParts = 0;    ///< Which sixty-fourths of it have been used since.
    bool wasKept = false;           ///< False if its last use was a write that went around.
    bool isPrefetched = false; ///< The program's prefetch brought it in, and nothing used it since.
};

/// The caches just after one access.
struct Moment {
    Trace trace;
    Hierarchy caches;
    std::int64_t lineBytes = 0;
    /// Where its simulation began, with cold caches. Unless that is 0, the contents are estimates.
    std::int64_t start = 0;
    std::unordered_map<std::int64_t, LineHistory> lines;
    std::vector<CacheEvent> events; ///< What the access did.
    LineHistory useBefore;          ///< Of its line.

    /// Performs the next access; false at the end.
    [[nodiscard]] Result<bool> advance();
    [[nodiscard]] bool missed() const { return !events.front().isHit; }
    /// Whether the access is a prefetch in the program, which nothing waits for.
    [[nodiscard]] bool isPrefetch() const;
    /// The bit of `LineHistory::usedParts` for the access.
    [[nodiscard]] std::uint64_t partUsed() const;
};

/// Finds the moment at any position of a run on one core. Going back restores a checkpoint and
/// replays. Far from any checkpoint it jumps, and warms cold caches up on the accesses just before.
class Replay {
public:
    /// The nest must outlive it.
    Replay(const Nest& nest, const Cpu& cpu, const Inputs& inputs, std::int64_t length);

    /// The answer lasts until the next call.
    [[nodiscard]] Result<const Moment*> momentAt(std::int64_t position, const Progress& progress);
    /// The same without the caches, which is quicker where the trace can seek.
    [[nodiscard]] Result<const Trace*> traceAt(std::int64_t position, const Progress& progress);
    /// Lays checkpoints ahead, so that more moments are exact. May run beside the other calls.
    [[nodiscard]] Result<void> prepare(const Progress& progress);

private:
    [[nodiscard]] std::shared_ptr<const Moment> checkpointBefore(std::int64_t position) const;
    [[nodiscard]] Result<void> runTo(Moment& moment, std::int64_t position,
                                     const Progress& progress);

    bool m_canSeek;
    std::int64_t m_reach;    ///< No checkpoint lies beyond it.
    std::int64_t m_interval; ///< Between checkpoints.
    std::shared_ptr<const Moment> m_cold;
    Moment m_current;
    std::optional<Trace> m_scout;
    mutable std::mutex m_mutex;
    std::map<std::int64_t, std::shared_ptr<const Moment>> m_checkpoints;
};

} // namespace tilescope::inline model::inline cpu
