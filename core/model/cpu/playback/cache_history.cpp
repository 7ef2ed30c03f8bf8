#include "core/model/cpu/playback/cache_history.h"

#include "core/ir/walk.h"
#include "core/model/cpu/playback/element_locator.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

/// About as many accesses as can be simulated between two ticks of a slider.
constexpr std::int64_t kQuickAccesses = 1 << 17;
constexpr std::int64_t kMostCheckpoints = 64;
/// With more lines of data, checkpoints are expensive: a snapshot records every line it has seen.
constexpr std::int64_t kMostLinesToKeep = 1 << 14;

/// Values are worth showing only at toy sizes, but a nest may need them to find its addresses.
bool needsValues(const Nest& nest, std::int64_t length)
{
    constexpr std::int64_t kMostToyBytes = 1 << 18;
    return !isStatic(nest) ||
           (length <= 2 * kQuickAccesses && ElementLocator(nest).totalBytes() <= kMostToyBytes);
}

CacheSnapshot coldSnapshot(const Nest& nest, Cpu cpu, const Inputs& inputs, std::int64_t length,
                           const std::shared_ptr<const RecordedAccesses>& recorded)
{
    std::optional<ParallelRun> parallel =
        recorded ? std::nullopt : ParallelRun::of(nest, cpu.cores);
    if (!parallel)
        cpu.cores = 1;
    const bool hasValues = !recorded && !parallel && needsValues(nest, length);
    const int copies = copiesAt(cpu, 0);
    return {.trace = recorded ? Trace(nest, recorded)
                              : Trace(nest, hasValues ? std::optional(inputs) : std::nullopt),
            .caches = Hierarchy(cpu, true),
            .lineBytes = cpu.levels.front().lineBytes,
            .parallel = std::move(parallel),
            .linesByCopy = std::vector<LineHistories>(copies > 1 ? copies : 0)};
}

} // namespace

std::uint64_t CacheSnapshot::partUsed() const
{
    return std::uint64_t{1} << (firstCache().offsetOf(trace.access().address) * 64 / lineBytes);
}

bool CacheSnapshot::isPrefetch() const
{
    const Statement* statement = trace.executed().statement;
    return statement != nullptr && statement->role == Statement::Role::Prefetch &&
           trace.access().reference == &statement->target;
}

Result<bool> CacheSnapshot::advance()
{
    Result<bool> hasNext = parallel
                               ? Result<bool>(parallel->advance(caches.tallyAt(0).invalidations))
                               : trace.advance();
    if (!hasNext || !*hasNext)
        return hasNext;
    if (parallel)
        parallel->show(core(), trace);
    const TracedAccess& access = trace.access();
    events.clear();
    caches.access(access.address, access.isWrite, core(),
                  parallel ? parallel->slot() : access.reference->reference, &events);

    LineHistory& use =
        (linesByCopy.empty() ? lines : linesByCopy[caches.copyNumber(0, core())])[line()];
    useBefore = use;
    if (missed() || events.front().usesPrefetch)
        use = {.fetchedFor = access.address};
    use.lastPosition = trace.position();
    use.lastCore = core();
    use.isPrefetched = isPrefetch() && (missed() || use.isPrefetched);
    use.usedParts |= isPrefetch() ? 0 : partUsed();
    use.wasKept = events.front().way >= 0;
    if (!linesByCopy.empty())
        lines[line()] = use;
    if (parallel)
        sharing.note(caches, events);
    return true;
}

CacheHistory::CacheHistory(const Nest& nest, const Cpu& cpu, const Inputs& inputs,
                           std::int64_t length,
                           const std::shared_ptr<const RecordedAccesses>& recorded)
    : m_reach(length),
      m_cold(
          std::make_shared<const CacheSnapshot>(coldSnapshot(nest, cpu, inputs, length, recorded))),
      m_current(*m_cold),
      m_coreTrace(nest)
{
    m_canSeek = recorded || !needsValues(nest, length);
    const bool isLarge = ElementLocator(nest).totalBytes() / m_cold->lineBytes > kMostLinesToKeep;
    const std::int64_t count = isLarge ? 2 : kMostCheckpoints;
    if (m_canSeek) {
        m_reach = std::min(length, count * kQuickAccesses);
        // Where counts are sampled, seeking and simulating reach slightly different accesses.
        if (countWork(nest).isExact)
            m_seekTrace = m_cold->trace;
    }
    m_interval = std::max<std::int64_t>(ceilDiv(m_reach, count), 2048);
}

std::shared_ptr<const CacheSnapshot> CacheHistory::checkpointBefore(std::int64_t position) const
{
    const std::lock_guard lock(m_mutex);
    const auto after = m_checkpoints.upper_bound(position);
    return after == m_checkpoints.begin() ? m_cold : std::prev(after)->second;
}

std::int64_t CacheHistory::startFor(std::int64_t position) const
{
    if (!m_canSeek || position - checkpointBefore(position)->trace.position() <= kQuickAccesses)
        return 0;
    // Estimates start at fixed places, so that a position always gives the same picture. Several
    // cores share the warm-up, so theirs is longer.
    const std::int64_t warmUp = m_cold->parallel ? kQuickAccesses : kQuickAccesses / 2;
    return (position / warmUp - 1) * warmUp;
}

Result<const CacheSnapshot*> CacheHistory::snapshotAt(std::int64_t position,
                                                      const Progress& progress)
{
    // In this order, a checkpoint that another thread adds in between does no harm.
    const std::int64_t start = startFor(position);
    const std::shared_ptr<const CacheSnapshot> from =
        start == 0 ? checkpointBefore(position) : m_cold;

    const std::int64_t reached = m_current.trace.position();
    if (m_current.start != start || reached > position || reached < from->trace.position()) {
        m_current = *from;
        m_current.start = start;
        if (start > 0 && m_current.parallel)
            m_current.parallel->seek(start);
        else if (start > 0)
            m_current.trace.seek(start);
    }
    return runTo(m_current, position, progress).map([this] { return &std::as_const(m_current); });
}

Result<const ParallelRun*> CacheHistory::parallelRunAt(std::int64_t position,
                                                       const Progress& progress)
{
    if (!m_seekTrace || startFor(position) == 0)
        return snapshotAt(position, progress).map([](const CacheSnapshot* snapshot) {
            return &*snapshot->parallel;
        });
    // Going on for a little while is quicker than seeking.
    constexpr std::int64_t kNearAccesses = 4096;
    if (!m_seekRun || position < m_seekRun->position() ||
        position > m_seekRun->position() + kNearAccesses) {
        m_seekRun = m_cold->parallel;
        // It starts early, so that each core has made an access.
        m_seekRun->seek(std::max<std::int64_t>(0, position - 32 * m_seekRun->coreCount()));
    }
    while (m_seekRun->position() < position && m_seekRun->advance(0)) {
    }
    return &*m_seekRun;
}

Result<const Trace*> CacheHistory::leadingTraceAt(std::int64_t position, const Progress& progress)
{
    if (!m_cold->parallel)
        return traceAt(position, progress);
    return parallelRunAt(position, progress).map([this](const ParallelRun* run) {
        run->show(run->leader(), m_coreTrace);
        return &std::as_const(m_coreTrace);
    });
}

Result<const Trace*> CacheHistory::traceAt(std::int64_t position, const Progress& progress)
{
    if (m_cold->parallel)
        return parallelRunAt(position, progress).map([this](const ParallelRun* run) {
            run->show(run->core(), m_coreTrace);
            return &std::as_const(m_coreTrace);
        });
    if (!m_seekTrace)
        return snapshotAt(position, progress).map([](const CacheSnapshot* snapshot) {
            return &snapshot->trace;
        });
    m_seekTrace->seek(position);
    return m_seekTrace->advance().map([this](bool) { return &std::as_const(*m_seekTrace); });
}

Result<void> CacheHistory::prepare(const Progress& progress)
{
    CacheSnapshot snapshot = *checkpointBefore(m_reach);
    return runTo(snapshot, m_reach - 1, progress);
}

Result<void> CacheHistory::runTo(CacheSnapshot& snapshot, std::int64_t position,
                                 const Progress& progress)
{
    while (snapshot.trace.position() < position) {
        const Result<bool> hasNext = snapshot.advance();
        if (!hasNext)
            return failureOf(hasNext);
        if (!*hasNext)
            break; // the length was sampled, and came out a little long
        const std::int64_t done = snapshot.trace.position() + 1;
        if (snapshot.start == 0 && done % m_interval == 0 && done <= m_reach) {
            const std::lock_guard lock(m_mutex);
            if (!m_checkpoints.contains(done - 1))
                m_checkpoints[done - 1] = std::make_shared<const CacheSnapshot>(snapshot);
        }
        if (done % 4096 == 0 &&
            !progress.proceed(static_cast<double>(done) / static_cast<double>(position + 1)))
            return cancelled();
    }
    return {};
}

} // namespace tilescope::inline model::inline cpu
