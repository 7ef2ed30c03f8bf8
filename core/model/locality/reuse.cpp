#include "core/model/locality/reuse.h"

#include "core/ir/addresses.h"
#include "core/model/cpu/counts.h"

#include <algorithm>
#include <set>

namespace tilescope::inline model::inline locality {
namespace {

std::size_t lowestBit(std::size_t number)
{
    return number & (~number + 1);
}

bool isPrime(std::int64_t number)
{
    for (std::int64_t factor = 2; factor * factor <= number; ++factor)
        if (number % factor == 0)
            return false;
    return true;
}

/// Estimates slow down with the ways. A prime number of sets spreads any stride evenly, so such a
/// cache misses much as a fully associative one does.
Cpu nearlyAssociative(std::int64_t lines, std::int64_t lineBytes)
{
    constexpr std::int64_t kMostWays = 64;
    constexpr std::int64_t kUsualWays = 8;
    const std::int64_t ways = lines <= kMostWays ? lines : kUsualWays;
    std::int64_t sets = lines / ways;
    while (!isPrime(sets))
        --sets;
    return {
        .levels = {{.sizeBytes = sets * ways * lineBytes, .lineBytes = lineBytes, .ways = ways}}};
}

} // namespace

std::int64_t ReuseDistances::marksUpTo(std::size_t time) const
{
    std::int64_t marks = 0;
    for (; time > 0; time -= lowestBit(time))
        marks += m_marks[time];
    return marks;
}

std::optional<std::int64_t> ReuseDistances::access(std::int64_t line)
{
    const std::size_t now = m_marks.size();
    const auto [entry, isNew] = m_lastTouches.try_emplace(line, now);
    std::optional<std::int64_t> distance;
    if (!isNew) {
        if (entry->second == now - 1)
            return 0;
        distance = std::ssize(m_lastTouches) - marksUpTo(entry->second);
        for (std::size_t time = entry->second; time < now; time += lowestBit(time))
            --m_marks[time];
        entry->second = now;
    }
    std::int32_t covered = 1;
    for (std::size_t width = 1; width < lowestBit(now); width *= 2)
        covered += m_marks[now - width];
    m_marks.push_back(covered);
    return distance;
}

std::vector<std::int64_t> reuseCapacities(const Nest& nest, const Cpu& cpu)
{
    constexpr std::int64_t kMostLines = 1 << 22;
    const std::int64_t lineBytes = cpu.levels.front().lineBytes;
    const AddressMap addresses(nest, AddressMap::kCpuAlignmentBytes);
    std::int64_t arrayLines = 0;
    for (ArrayId id = 0; id < std::ssize(nest.arrays); ++id)
        if (nest.arrays[id].space != Space::Register)
            arrayLines =
                saturatedSum(arrayLines, addresses.placementOf(id).sizeBytes / lineBytes + 1);
    std::set<std::int64_t> capacities{1};
    for (std::int64_t lines = 1; lines < std::min(arrayLines, kMostLines); lines *= 2)
        capacities.insert(2 * lines);
    const std::int64_t highest = *capacities.rbegin();
    for (const CacheLevel& level : cpu.levels)
        if (level.sizeBytes / lineBytes <= highest || &level == &cpu.levels.front())
            capacities.insert(std::max<std::int64_t>(1, level.sizeBytes / lineBytes));
    return {capacities.begin(), capacities.end()};
}

std::size_t bucketOf(std::optional<std::int64_t> distance,
                     const std::vector<std::int64_t>& capacities)
{
    return distance ? std::ranges::upper_bound(capacities, *distance) - capacities.begin()
                    : capacities.size();
}

Result<ReuseHistograms> estimateReuses(const Nest& nest, const Cpu& cpu, const Progress& progress)
{
    const std::vector<std::int64_t> capacities = reuseCapacities(nest, cpu);
    ReuseHistograms histograms;
    for (std::size_t bucket = 0; bucket < capacities.size(); ++bucket) {
        const double share = static_cast<double>(bucket) / static_cast<double>(capacities.size());
        const Result<CacheCounts> counts = estimateCaches(
            nest, nearlyAssociative(capacities[bucket], cpu.levels.front().lineBytes),
            {.causes = false},
            progress.part(share, share + 1.0 / static_cast<double>(capacities.size())));
        if (!counts)
            return failureOf(counts);
        for (ReferenceId id = 0; id < nest.referenceCount; ++id) {
            if (bucket == 0 && counts->accessesByReference[id] > 0)
                histograms[id] = {counts->accessesByReference[id]};
            if (!histograms.contains(id))
                continue;
            // The last entry holds what still misses. A larger LRU cache never misses more.
            std::vector<std::int64_t>& own = histograms[id];
            const std::int64_t misses =
                std::min(own.back(), counts->levels[0].missesByReference[id]);
            own.back() -= misses;
            own.push_back(misses);
        }
    }
    return histograms;
}

} // namespace tilescope::inline model::inline locality
