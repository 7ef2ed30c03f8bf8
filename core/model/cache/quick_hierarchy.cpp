#include "core/model/cache/quick_hierarchy.h"

#include <algorithm>
#include <new>
#include <span>

namespace tilescope {

bool QuickHierarchy::suits(const Cpu& cpu)
{
    return std::ranges::is_sorted(cpu.levels, {}, &CacheLevel::lineBytes) &&
           std::ranges::all_of(cpu.levels, [](const CacheLevel& level) {
               return level.replacement != CacheLevel::Replacement::Random && level.writesBack &&
                      level.allocatesOnWrite && level.prefetcher == CacheLevel::Prefetcher::None &&
                      std::has_single_bit(static_cast<std::uint64_t>(level.lineBytes));
           });
}

QuickHierarchy::Level::Level(const CacheLevel& rules)
    : entries(static_cast<Entry*>(std::calloc(rules.lineCount(), sizeof(Entry))), &std::free),
      sets(rules.setCount()),
      ways(static_cast<int>(rules.ways)),
      lineShift(std::countr_zero(static_cast<std::uint64_t>(rules.lineBytes))),
      isFifo(rules.replacement == CacheLevel::Replacement::Fifo)
{
    if (!entries)
        throw std::bad_alloc();
}

bool QuickHierarchy::Level::marksInPlace(Entry* set, Entry key, Entry dirty) const
{
    for (Entry& entry : std::span(set, ways)) {
        if ((entry ^ key) < 2) {
            entry |= dirty;
            return true;
        }
    }
    return false;
}

QuickHierarchy::QuickHierarchy(const Cpu& cpu, int siteCount)
    : m_first(cpu.levels.front()),
      m_outer(cpu.levels.begin() + 1, cpu.levels.end()),
      m_misses(siteCount * cpu.levels.size())
{
}

LevelTally QuickHierarchy::tallyAt(int level) const
{
    LevelTally tally{.writebacks = (level == 0 ? m_first : m_outer[level - 1]).writebacks};
    for (std::size_t at = level; at < m_misses.size(); at += m_outer.size() + 1) {
        tally.misses += m_misses[at];
        tally.accesses += level == 0 ? 0 : m_misses[at - 1];
    }
    return tally;
}

void QuickHierarchy::completeMiss(std::int64_t address, int site)
{
    std::int64_t* const misses = &m_misses[site * (m_outer.size() + 1)];
    ++*misses;
    if (!m_outer.empty())
        fetch(0, address, misses + 1);
    writeBack(m_first, 0, m_evicted);
}

void QuickHierarchy::fetch(std::size_t outer, std::int64_t address, std::int64_t* misses)
{
    Entry evicted = 0;
    if (m_outer[outer].visit(address, false, evicted))
        return;
    ++*misses;
    if (outer + 1 < m_outer.size())
        fetch(outer + 1, address, misses + 1);
    writeBack(m_outer[outer], outer + 1, evicted);
}

inline void QuickHierarchy::writeBack(Level& from, std::size_t outer, Entry evicted)
{
    for (Level* level = &from; evicted % 2 == 1; level = &m_outer[outer++]) {
        ++level->writebacks;
        const auto address = static_cast<std::int64_t>((evicted / 2 - 1) << level->lineShift);
        if (outer == m_outer.size() || m_outer[outer].visit(address, true, evicted))
            return;
    }
}

} // namespace tilescope
