// The footprints that are listed line by line.

#include "core/analysis/footprint.h"

#include <cstdlib>

namespace tilescope::inline analysis {
namespace {

std::optional<std::vector<std::int64_t>> variablesIn(std::span<const Loop* const> loops,
                                                     WhichIteration which, int loopCount)
{
    std::vector<std::int64_t> variables(loopCount);
    for (const Loop* loop : loops) {
        if (loop->tripCount(variables) == 0)
            return std::nullopt;
        variables[loop->id] = valueIn(which, *loop, variables);
    }
    return variables;
}

} // namespace

std::int64_t valueIn(WhichIteration which, const Loop& loop,
                     std::span<const std::int64_t> variables)
{
    const std::int64_t iteration = (loop.tripCount(variables) - 1) * static_cast<int>(which) / 2;
    return loop.first().evaluate(variables) + iteration * loop.step;
}

class LineFootprint::Lister {
public:
    Lister(const LineFootprint& footprint, std::int64_t mostSteps, const Visit& visit)
        : m_loops(footprint.m_site->loops),
          m_address(*footprint.m_address),
          m_lineBytes(footprint.m_lineBytes),
          m_visit(visit),
          m_variables(*footprint.m_variables),
          m_strides(m_loops.size()),
          m_stepsLeft(mostSteps)
    {
        std::ranges::copy_if(footprint.m_site->conditions, std::back_inserter(m_guards),
                             [](const Guard& guard) { return isAffine(*guard.condition); });
        std::int64_t leastStride = m_lineBytes + 1;
        for (std::size_t at = footprint.m_depth; at < m_loops.size(); ++at) {
            const Loop& loop = *m_loops[at];
            if (mustEnumerate(loop.id))
                continue;
            m_strides[at] = m_address.coefficientOf(loop.id) * loop.step;
            if (m_strides[at] != 0 && std::abs(*m_strides[at]) < leastStride) {
                leastStride = std::abs(*m_strides[at]);
                m_densest = at;
            }
        }
    }

    bool list(std::size_t depth, std::int64_t reachBytes)
    {
        if (--m_stepsLeft < 0)
            return false;
        if (depth == m_loops.size()) {
            const std::int64_t start = m_address.evaluate(m_variables);
            const auto [low, high] = std::minmax({start, start + reachBytes});
            return !passes(m_guards, m_variables) ||
                   m_visit({floorDiv(low, m_lineBytes), floorDiv(high, m_lineBytes)});
        }
        const Loop& loop = *m_loops[depth];
        std::int64_t trips = loop.tripCount(m_variables);
        if (depth == m_densest)
            reachBytes = (trips - 1) * *m_strides[depth];
        if (depth == m_densest || m_strides[depth] == 0)
            trips = std::min<std::int64_t>(trips, 1);
        m_variables[loop.id] =
            loop.step > 0 ? loop.lower.evaluate(m_variables) : loop.upper.evaluate(m_variables) - 1;
        for (; trips > 0; --trips, m_variables[loop.id] += loop.step)
            if (!list(depth + 1, reachBytes))
                return false;
        return true;
    }

private:
    /// Whether the variable does more than move the address by a constant stride.
    [[nodiscard]] bool mustEnumerate(LoopId id) const
    {
        bool found = (m_address - Index::variable(id) * m_address.coefficientOf(id)).uses(id);
        for (const Loop* loop : m_loops)
            found = found || loop->lower.uses(id) || loop->upper.uses(id);
        for (const Guard& guard : m_guards)
            found = found || usesVariable(*guard.condition, id);
        return found;
    }

    const std::vector<const Loop*>& m_loops;
    const Index& m_address;
    std::int64_t m_lineBytes;
    const Visit& m_visit;
    std::vector<Guard> m_guards;
    std::vector<std::int64_t> m_variables;
    /// By depth; empty if the loop must be enumerated.
    std::vector<std::optional<std::int64_t>> m_strides;
    std::optional<std::size_t> m_densest;
    std::int64_t m_stepsLeft;
};

std::vector<LineFootprint> LineFootprint::allIn(const SiteTable& sites, const Loop* loop,
                                                WhichIteration which, std::int64_t lineBytes)
{
    const AddressMap addresses(sites.nest(), AddressMap::kCpuAlignmentBytes);
    std::vector<LineFootprint> footprints;
    for (const Site& site : sites.all()) {
        if (loop && !site.isInside(loop->id))
            continue;
        LineFootprint own;
        own.m_site = &site;
        own.m_lineBytes = lineBytes;
        own.m_depth = loop ? std::ranges::find(site.loops, loop) - site.loops.begin() + 1 : 0;
        own.m_variables =
            variablesIn(std::span(site.loops).first(own.m_depth), which, sites.nest().loopCount);
        for (const SiteAccess& access : site.accesses) {
            if (!access.isInMemory)
                continue;
            const ArrayPlacement& array = addresses.placementOf(access.reference->array);
            own.m_access = &access;
            own.m_arrayBytes = {array.baseAddress, array.baseAddress + array.sizeBytes - 1};
            footprints.push_back(own);
            if (hasAffineSubscripts(*access.reference))
                footprints.back().m_address = addresses.addressOf(*access.reference);
        }
    }
    return footprints;
}

bool LineFootprint::list(std::int64_t mostSteps, const Visit& visit) const
{
    return !m_variables || (m_address && Lister(*this, mostSteps, visit).list(m_depth, 0));
}

Range LineFootprint::roughLines() const
{
    if (!m_variables)
        return {0, -1};
    Box ranges = boxAround(*m_variables);
    std::int64_t runs = 1;
    for (const Loop* loop : std::span(m_site->loops).subspan(m_depth)) {
        ranges[loop->id] = loopRange(*loop, ranges);
        runs = saturatedProduct(runs, mostTrips(*loop, ranges));
    }
    const Range bytes =
        m_address ? overlap(m_arrayBytes, rangeOf(*m_address, ranges)) : m_arrayBytes;
    const std::int64_t first = bytes.low / m_lineBytes;
    return {first, std::min(bytes.high / m_lineBytes, first + runs - 1)};
}

} // namespace tilescope::inline analysis
