#include "core/model/cpu/quick_hierarchy.h"

#include <algorithm>
#include <new>
#include <span>

namespace tilescope::inline model::inline cpu {

bool QuickHierarchy::suits(const Cpu& cpu)
{
    return std::ranges::is_sorted(cpu.levels, {}, &CacheLevel::lineBytes) &&
           std::ranges::all_of(cpu.levels, [](const CacheLevel& level) {
               const bool isList = level.replacement == CacheLevel::Replacement::Lru ||
                                   level.replacement == CacheLevel::Replacement::Fifo;
               return isList && !level.isExclusive && level.writesBack && level.allocatesOnWrite &&
                      level.prefetcher == CacheLevel::Prefetcher::None &&
                      std::has_single_bit(static_cast<std::uint64_t>(level.lineBytes));
           });
}

QuickHierarchy::Level::Level(const CacheLevel& rules)
    : entries(static_cast<Entry*>(std::calloc(rules.lineCount(), sizeof(Entry))), &std::free),
      sets(rules.setCount()),
      ways(rules.ways),
      lineShift(std::countr_zero(static_cast<std::uint64_t>(rules.lineBytes))),
      isFifo(rules.replacement == CacheLevel::Replacement::Fifo)
{
    if (!entries)
        throw std::bad_alloc();
}

[[gnu::always_inline]] inline QuickHierarchy::Entry QuickHierarchy::Level::visit(Entry* set,
                                                                                 Entry wanted) const
{
    for (Entry& entry : std::span(set, isFifo ? ways : 0)) {
        if ((entry ^ wanted) < 2) {
            entry |= wanted;
            return kHit;
        }
    }
    // Each line moves down one place, until the wanted one is reached.
    const auto moveToFront = [&](const std::int64_t count) __attribute__((always_inline)) {
        const Entry clean = wanted & ~Entry{1};
        Entry moving = wanted;
#pragma GCC unroll 16
        for (std::int64_t way = 0; way < count; ++way) {
            std::swap(moving, set[way]);
            if (moving - clean < 2) {
                set[0] = moving | wanted;
                return kHit;
            }
        }
        return moving;
    };
    // The common associativities get unrolled code of their own.
    return ways == 16 ? moveToFront(16) : ways == 8 ? moveToFront(8) : moveToFront(ways);
}

QuickHierarchy::QuickHierarchy(const Cpu& cpu, int siteCount)
    : m_first(cpu.levels.front()),
      m_outer(cpu.levels.begin() + 1, cpu.levels.end()),
      m_levelCount(cpu.levels.size()),
      m_misses(siteCount * m_levelCount)
{
}

LevelTally QuickHierarchy::tallyAt(int level) const
{
    const Level& own = level == 0 ? m_first : m_outer[level - 1];
    LevelTally tally{.evictions = own.evictions, .writebacks = own.writebacks};
    for (std::size_t at = level; at < m_misses.size(); at += m_levelCount) {
        tally.misses += m_misses[at];
        tally.accesses += level == 0 ? 0 : m_misses[at - 1];
    }
    return tally;
}

bool QuickHierarchy::visitFirst(Entry* set, Entry wanted, int site)
{
    const Entry evicted = m_first.visit(set, wanted);
    if (evicted == kHit)
        return true;
    std::int64_t* const misses = &m_misses[site * m_levelCount];
    ++*misses;
    m_first.evictions += evicted != 0 ? 1 : 0;
    if (m_levelCount > 1)
        fetch(m_outer.data(), m_first.addressOf(wanted), misses + 1);
    if (evicted % 2 == 1)
        writeBack(m_first, m_outer.data(), evicted);
    return false;
}

void QuickHierarchy::fetch(Level* level, std::int64_t address, std::int64_t* misses)
{
    const Entry wanted = level->entryOf(address, false);
    const Entry evicted = level->visit(level->setOf(wanted), wanted);
    if (evicted == kHit)
        return;
    ++*misses;
    level->evictions += evicted != 0 ? 1 : 0;
    if (level != &m_outer.back())
        fetch(level + 1, address, misses + 1);
    if (evicted % 2 == 1)
        writeBack(*level, level + 1, evicted);
}

void QuickHierarchy::writeBack(Level& from, Level* next, Entry evicted)
{
    ++from.writebacks;
    if (next == std::to_address(m_outer.end()))
        return;
    const Entry wanted = next->entryOf(from.addressOf(evicted), true);
    evicted = next->visit(next->setOf(wanted), wanted);
    next->evictions += evicted > kHit ? 1 : 0;
    if (evicted != kHit && evicted % 2 == 1)
        writeBack(*next, next + 1, evicted);
}

} // namespace tilescope::inline model::inline cpu
