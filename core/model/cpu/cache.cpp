#include "core/model/cpu/cache.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {

Cache::Cache(const CacheLevel& level)
    : m_lineBytes(level.lineBytes),
      m_sets(level.setCount()),
      m_wayCount(static_cast<int>(level.ways)),
      m_replacement(level.replacement)
{
}

Way Cache::wayAt(std::int64_t set, std::int64_t way) const
{
    const std::int64_t first = firstWayOf(set);
    return first == kUnusedSet ? Way{} : m_ways[first + way];
}

int Cache::ageOf(std::int64_t set, std::int64_t way) const
{
    int newer = 0;
    if (const std::int64_t first = firstWayOf(set); first != kUnusedSet && !m_trees.empty()) {
        for (std::int64_t node = m_wayCount + way, ways = 1; node > 1; node /= 2, ways *= 2)
            newer += m_trees[first + node / 2] == node % 2 ? static_cast<int>(ways) : 0;
        return newer;
    }
    for (int other = 0; other < m_wayCount; ++other)
        newer += wayAt(set, other).stamp > wayAt(set, way).stamp ? 1 : 0;
    return newer;
}

int Cache::wayOf(std::int64_t line) const
{
    const std::int64_t first = firstWayOf(setOf(line));
    if (first == kUnusedSet)
        return -1;
    for (int way = 0; way < m_wayCount; ++way) {
        if (m_ways[first + way].line == line && !m_ways[first + way].isEmpty())
            return way;
    }
    return -1;
}

void Cache::touch(Way& way)
{
    if (m_replacement != CacheLevel::Replacement::Fifo)
        way.stamp = ++m_clock;
    if (!m_trees.empty())
        protect(way);
}

void Cache::protect(const Way& way)
{
    const std::int64_t position = &way - m_ways.data();
    const std::int64_t number = position & (m_wayCount - 1);
    for (std::int64_t node = m_wayCount + number; node > 1; node /= 2)
        m_trees[position - number + node / 2] = node % 2 == 0 ? 1 : 0;
}

int Cache::victimFor(std::int64_t line)
{
    const std::int64_t number = setOf(line);
    std::int64_t first = firstWayOf(number);
    if (first == kUnusedSet) {
        first = std::ssize(m_ways);
        m_firstWays.resize(std::max<std::int64_t>(std::ssize(m_firstWays), number + 1), kUnusedSet);
        m_firstWays[number] = static_cast<std::int32_t>(first);
        m_ways.resize(first + m_wayCount);
        if (m_replacement == CacheLevel::Replacement::TreePlru)
            m_trees.resize(m_ways.size());
    }
    const auto set = m_ways.begin() + first;
    const auto oldest = std::min_element(
        set, set + m_wayCount, [](const Way& a, const Way& b) { return a.stamp < b.stamp; });
    if (m_replacement == CacheLevel::Replacement::Random && !oldest->isEmpty())
        return static_cast<int>(m_random() % m_wayCount);
    if (m_replacement == CacheLevel::Replacement::TreePlru && !oldest->isEmpty()) {
        int node = 1;
        while (node < m_wayCount)
            node = 2 * node + m_trees[first + node];
        return node - m_wayCount;
    }
    return static_cast<int>(oldest - set);
}

void Cache::fill(Way& way, std::int64_t line)
{
    way = {.line = line, .stamp = ++m_clock};
    if (!m_trees.empty())
        protect(way);
}

} // namespace tilescope::inline model::inline cpu
