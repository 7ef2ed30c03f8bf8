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

Cpu oneCoreOf(Cpu cpu)
{
    cpu.cores = 1;
    return cpu;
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
    Result<bool> hasNext = trace.advance();
    if (!hasNext || !*hasNext)
        return hasNext;
    const TracedAccess& access = trace.access();
    events.clear();
    caches.access(access.address, access.isWrite, 0, access.reference->reference, &events);

    LineHistory& use = lines[line()];
    useBefore = use;
    if (missed() || events.front().usesPrefetch)
        use = {.fetchedFor = access.address};
    use.lastPosition = trace.position();
    use.isPrefetched = isPrefetch() && (missed() || use.isPrefetched);
    use.usedParts |= isPrefetch() ? 0 : partUsed();
    use.wasKept = events.front().way >= 0;
    return true;
}

CacheHistory::CacheHistory(const Nest& nest, const Cpu& cpu, const Inputs& inputs,
                           std::int64_t length,
                           const std::shared_ptr<const RecordedAccesses>& recorded)
    : m_canSeek(recorded || !needsValues(nest, length)),
      m_reach(length),
      m_cold(std::make_shared<const CacheSnapshot>(
          CacheSnapshot{recorded ? Trace(nest, recorded)
                                 : Trace(nest, m_canSeek ? std::nullopt : std::optional(inputs)),
                        Hierarchy(oneCoreOf(cpu), true), cpu.levels.front().lineBytes})),
      m_current(*m_cold)
{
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

Result<const CacheSnapshot*> CacheHistory::snapshotAt(std::int64_t position,
                                                      const Progress& progress)
{
    const std::shared_ptr<const CacheSnapshot> checkpoint = checkpointBefore(position);
    const bool isExact = !m_canSeek || position - checkpoint->trace.position() <= kQuickAccesses;
    // Estimates start at fixed places, so that a position always gives the same picture.
    constexpr std::int64_t kWarmUp = kQuickAccesses / 2;
    const std::int64_t start = isExact ? 0 : (position / kWarmUp - 1) * kWarmUp;

    const std::int64_t reached = m_current.trace.position();
    if (m_current.start != start || reached > position || reached < checkpoint->trace.position()) {
        m_current = isExact ? *checkpoint : *m_cold;
        m_current.start = start;
        if (!isExact)
            m_current.trace.seek(start);
    }
    return runTo(m_current, position, progress).map([this] { return &std::as_const(m_current); });
}

Result<const Trace*> CacheHistory::traceAt(std::int64_t position, const Progress& progress)
{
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
