#include "core/model/cpu/playback/sharing.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {

CoreWrite LostLine::writeBehind(std::int64_t address) const
{
    const auto same = std::ranges::find(writes, address, &CoreWrite::address);
    return same == writes.end() ? writes.front() : *same;
}

void SharingHistory::note(const Hierarchy& caches, std::span<const CacheEvent> events)
{
    const CacheEvent& access = events.front();
    const Cache& first = caches.cacheAt(0);
    const std::int64_t line = first.lineOf(access.address);
    m_behindMiss.reset();
    if (!access.isHit) {
        std::optional<LostLine> loss = forget(line, caches.copyNumber(0, access.core));
        m_tallies.resize(std::max<std::size_t>(m_tallies.size(), access.core + 1));
        ++m_tallies[access.core].misses;
        if (access.cause == MissCause::Coherence) {
            ++m_tallies[access.core].coherenceMisses;
            m_behindMiss = std::move(loss);
        }
    }
    for (const CacheEvent& event : events) {
        if (event.level == 0 && event.kind == CacheEvent::Kind::Prefetch)
            forget(first.lineOf(event.address), caches.copyNumber(0, event.core));
        if (event.level == 0 && event.kind == CacheEvent::Kind::Invalidate)
            m_losses[line].push_back({caches.copyNumber(0, event.core), event.way});
    }
    const auto lost = access.kind == CacheEvent::Kind::Write ? m_losses.find(line) : m_losses.end();
    if (lost == m_losses.end())
        return;
    for (LostLine& loss : lost->second) {
        const auto same = std::ranges::find(loss.writes, access.address, &CoreWrite::address);
        if (same == loss.writes.end())
            loss.writes.push_back({access.core, access.address});
        else
            same->core = access.core;
    }
}

const LostLine* SharingHistory::lossOf(std::int64_t line, int copy) const
{
    const auto lost = m_losses.find(line);
    if (lost == m_losses.end())
        return nullptr;
    const auto own = std::ranges::find(lost->second, copy, &LostLine::copy);
    return own == lost->second.end() ? nullptr : &*own;
}

std::optional<LostLine> SharingHistory::forget(std::int64_t line, int copy)
{
    const LostLine* found = lossOf(line, copy);
    if (!found)
        return std::nullopt;
    LostLine loss = *found;
    std::erase_if(m_losses[line], [&](const LostLine& other) { return other.copy == copy; });
    if (m_losses[line].empty())
        m_losses.erase(line);
    return loss;
}

} // namespace tilescope::inline model::inline cpu
