#include "core/model/result_cache.h"

#include <algorithm>

namespace tilescope::inline model {

std::shared_ptr<ResultCache::Entry> ResultCache::lookUp(const Entry& wanted)
{
    Entries& entries = entriesLike(wanted);
    const auto found =
        std::ranges::find_if(entries, [&](const auto& entry) { return entry->hasKeyOf(wanted); });
    if (found == entries.end())
        return nullptr;
    entries.splice(entries.begin(), entries, found);
    return entries.front();
}

Result<std::shared_ptr<ResultCache::Entry>>
ResultCache::obtain(const std::shared_ptr<Entry>& fresh, const Progress& progress, const Fill& fill)
{
    constexpr std::chrono::milliseconds kPollInterval{10};
    std::unique_lock lock(m_mutex);
    Entries& entries = entriesLike(*fresh);
    while (std::shared_ptr<Entry> entry = lookUp(*fresh)) {
        const std::uint64_t reports = entry->reportCount;
        if (m_computationEnded.wait_for(lock, kPollInterval, [&] { return entry->isComplete; }))
            return entry;
        // A listener may pause its work until a timed run is over, and that run may be what this
        // thread does. Waiting would then never end, so a paused computation is taken over.
        if (reports % 2 == 1 && entry->reportCount == reports)
            entries.remove(entry);
        lock.unlock();
        if (!progress.proceed(entry->fraction))
            return cancelled();
        lock.lock();
    }
    entries.push_front(fresh);
    entries.resize(std::min(entries.size(), kMostEntriesOfAType));
    lock.unlock();
    return complete(fresh, progress, fill).map([&] { return fresh; });
}

Result<void> ResultCache::complete(const std::shared_ptr<Entry>& entry, const Progress& progress,
                                   const Fill& fill)
{
    std::atomic<bool> wasStopped = false;
    const Progress watched([&](double fraction) {
        entry->fraction = fraction;
        ++entry->reportCount;
        const bool proceeds = progress.proceed(fraction);
        ++entry->reportCount;
        if (!proceeds)
            wasStopped = true;
        return proceeds;
    });
    const auto end = [&](bool keepsValue) {
        const std::scoped_lock lock(m_mutex);
        entry->isComplete = keepsValue;
        if (!keepsValue)
            entriesLike(*entry).remove(entry);
        m_computationEnded.notify_all();
    };
    ++m_computationCount;
    try {
        Result<void> filled = fill(watched);
        end(filled && !wasStopped);
        return filled;
    } catch (...) {
        end(false);
        throw;
    }
}

} // namespace tilescope::inline model
