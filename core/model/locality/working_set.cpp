#include "core/model/locality/working_set.h"

#include "core/ir/addresses.h"
#include "core/ir/ranges.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope::inline model::inline locality {
namespace {

constexpr std::int64_t kMostStepsPerReference = 300'000;

/// A reference, and all that decides when it runs.
struct Site {
    const Expr* reference = nullptr;
    std::vector<const Loop*> loops;
    std::vector<std::pair<const Expr*, bool>> guards; ///< Each with the value that lets it run.
    bool dependsOnData = false;
};

void collectSites(const Nest& nest, const Block& block, const Site& around,
                  std::vector<Site>& sites)
{
    const auto add = [&](const std::vector<Access>& accesses) {
        for (const Access& access : accesses)
            if (nest.arrays[access.reference->array].space != Space::Register)
                sites.push_back({access.reference, around.loops, around.guards,
                                 around.dependsOnData || access.isConditional});
    };
    for (const Node& node : block) {
        if (const auto* statement = node.as<Statement>()) {
            add(accessesOf(*statement));
        } else if (const auto* loop = node.as<Loop>()) {
            Site inside = around;
            inside.loops.push_back(loop);
            collectSites(nest, loop->body, inside, sites);
        } else if (const auto* branch = node.as<If>()) {
            add(accessesOf(branch->condition));
            for (const bool isThen : {true, false}) {
                Site inside = around;
                if (isAffine(branch->condition))
                    inside.guards.emplace_back(&branch->condition, isThen);
                else
                    inside.dependsOnData = true;
                collectSites(nest, isThen ? branch->then : branch->otherwise, inside, sites);
            }
        }
    }
}

/// Lists the stretches of lines that one reference touches in the loops from some depth inwards.
/// A loop that leaves the address alone is not run, and the one that moves it least is one stretch.
class StretchLister {
public:
    StretchLister(const Site& site, Index address, std::size_t depth, std::int64_t lineBytes,
                  std::vector<std::int64_t> variables)
        : m_site(site),
          m_address(std::move(address)),
          m_lineBytes(lineBytes),
          m_variables(std::move(variables)),
          m_strides(site.loops.size())
    {
        std::int64_t leastStride = lineBytes + 1;
        for (std::size_t at = depth; at < site.loops.size(); ++at) {
            const Loop& loop = *site.loops[at];
            if (steers(loop.id))
                continue;
            m_strides[at] = m_address.coefficientOf(loop.id) * loop.step;
            if (m_strides[at] != 0 && std::abs(*m_strides[at]) < leastStride) {
                leastStride = std::abs(*m_strides[at]);
                m_densest = at;
            }
        }
    }

    /// False if there are too many.
    bool list(std::size_t depth, std::int64_t reachBytes, std::vector<Range>& stretches)
    {
        if (++m_steps > kMostStepsPerReference)
            return false;
        if (depth == m_site.loops.size()) {
            const std::int64_t start = m_address.evaluate(m_variables);
            const auto [low, high] = std::minmax({start, start + reachBytes});
            if (std::ranges::all_of(m_site.guards, [&](const auto& guard) {
                    return (evaluateAffine(*guard.first, m_variables) != 0) == guard.second;
                }))
                stretches.push_back({floorDiv(low, m_lineBytes), floorDiv(high, m_lineBytes)});
            return true;
        }
        const Loop& loop = *m_site.loops[depth];
        std::int64_t trips = loop.tripCount(m_variables);
        if (depth == m_densest)
            reachBytes = (trips - 1) * *m_strides[depth];
        if (depth == m_densest || m_strides[depth] == 0)
            trips = std::min<std::int64_t>(trips, 1);
        m_variables[loop.id] =
            loop.step > 0 ? loop.lower.evaluate(m_variables) : loop.upper.evaluate(m_variables) - 1;
        for (; trips > 0; --trips, m_variables[loop.id] += loop.step)
            if (!list(depth + 1, reachBytes, stretches))
                return false;
        return true;
    }

private:
    /// Whether the variable does more than move the address at an even pace.
    [[nodiscard]] bool steers(LoopId id) const
    {
        bool found = (m_address - Index::variable(id) * m_address.coefficientOf(id)).uses(id);
        for (const Loop* loop : m_site.loops)
            found = found || loop->lower.uses(id) || loop->upper.uses(id);
        for (const auto& guard : m_site.guards)
            forEachPart(*guard.first,
                        [&](const Expr& part) { found = found || part.index.uses(id); });
        return found;
    }

    const Site& m_site;
    Index m_address;
    std::int64_t m_lineBytes;
    std::vector<std::int64_t> m_variables;
    std::vector<std::optional<std::int64_t>> m_strides; ///< By depth; empty if the loop steers.
    std::optional<std::size_t> m_densest;
    std::int64_t m_steps = 0;
};

std::int64_t linesIn(std::vector<Range>& stretches)
{
    std::ranges::sort(stretches, {}, &Range::low);
    std::int64_t lines = 0;
    std::int64_t next = -kIndexLimit;
    for (const Range& stretch : stretches) {
        lines += Range{std::max(stretch.low, next), stretch.high}.size();
        next = std::max(next, stretch.high + 1);
    }
    return lines;
}

class SetCounter {
public:
    SetCounter(const Nest& nest, std::int64_t lineBytes)
        : m_nest(nest), m_addresses(nest, AddressMap::kCpuAlignmentBytes), m_lineBytes(lineBytes)
    {
        collectSites(nest, nest.body, {}, m_sites);
    }

    /// With the loop and those around it `halves` halves of the way through their iterations.
    [[nodiscard]] WorkingSet count(const Loop* loop, int halves) const
    {
        WorkingSet set{loop};
        std::map<ArrayId, std::vector<Range>> stretches;
        for (const Site& site : m_sites) {
            const auto found = std::ranges::find(site.loops, loop);
            if (loop != nullptr && found == site.loops.end())
                continue;
            const std::size_t depth = loop == nullptr ? 0 : found - site.loops.begin() + 1;
            const bool isListed = add(site, depth, halves, stretches[site.reference->array]);
            set.isExact = set.isExact && isListed && !site.dependsOnData;
        }
        for (auto& [array, own] : stretches)
            set.lines[array] = linesIn(own);
        return set;
    }

private:
    /// False if it had to add all that the reference could reach.
    bool add(const Site& site, std::size_t depth, int halves, std::vector<Range>& stretches) const
    {
        std::vector<std::int64_t> variables(m_nest.loopCount);
        std::vector<Range> ranges(m_nest.loopCount);
        std::int64_t runs = 1;
        for (std::size_t at = 0; at < site.loops.size(); ++at) {
            const Loop& loop = *site.loops[at];
            if (at >= depth) {
                ranges[loop.id] = loopRange(loop, ranges);
                runs = saturatedProduct(runs, mostTrips(loop, ranges));
                continue;
            }
            const std::int64_t trips = loop.tripCount(variables);
            if (trips == 0)
                return true;
            variables[loop.id] =
                loop.first().evaluate(variables) + (trips - 1) * halves / 2 * loop.step;
            ranges[loop.id] = {variables[loop.id], variables[loop.id]};
        }
        const ArrayPlacement& array = m_addresses.placementOf(site.reference->array);
        Range bytes{array.baseAddress, array.baseAddress + array.sizeBytes - 1};
        if (hasAffineSubscripts(*site.reference)) {
            const Index address = m_addresses.addressOf(*site.reference);
            if (StretchLister(site, address, depth, m_lineBytes, variables)
                    .list(depth, 0, stretches))
                return true;
            const Range reach = rangeOf(address, ranges);
            bytes = {std::max(bytes.low, reach.low), std::min(bytes.high, reach.high)};
        }
        // It cannot touch more lines than it has runs.
        const std::int64_t first = bytes.low / m_lineBytes;
        stretches.push_back({first, std::min(bytes.high / m_lineBytes, first + runs - 1)});
        return false;
    }

    const Nest& m_nest;
    AddressMap m_addresses;
    std::int64_t m_lineBytes;
    std::vector<Site> m_sites;
};

} // namespace

std::int64_t WorkingSet::totalLines() const
{
    std::int64_t total = 0;
    for (const auto& [array, own] : lines)
        total += own;
    return total;
}

Result<std::vector<WorkingSet>> workingSets(const Nest& nest, std::int64_t lineBytes,
                                            const Progress& progress)
{
    std::vector<const Loop*> loops{nullptr};
    forEach<Loop>(nest.body, [&](const Loop& loop) { loops.push_back(&loop); });
    const SetCounter counter(nest, lineBytes);
    std::vector<WorkingSet> sets;
    for (const Loop* loop : loops) {
        if (!progress.proceed(static_cast<double>(sets.size()) / static_cast<double>(loops.size())))
            return cancelled();
        WorkingSet largest = counter.count(loop, 0);
        for (int halves = 1; loop != nullptr && halves <= 2; ++halves)
            if (WorkingSet other = counter.count(loop, halves);
                other.totalLines() > largest.totalLines())
                largest = std::move(other);
        if (largest.totalLines() > 0)
            sets.push_back(std::move(largest));
    }
    return sets;
}

} // namespace tilescope::inline model::inline locality
