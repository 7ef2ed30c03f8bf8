#include "core/schedule/space/instances.h"

#include "core/schedule/dependence/witness.h"

#include <algorithm>
#include <set>

namespace tilescope::inline schedule::inline space {
namespace {

/// Finds a site's instances in a box of the original iterations. It bisects each loop's range, and
/// drops a half as soon as interval arithmetic shows that it misses the box, so long loops cost
/// little.
class BoxSearch {
public:
    BoxSearch(const Nest& nest, const Site& site, int statement, std::span<const Range> box,
              std::vector<LocatedInstance>& found)
        : m_site(site),
          m_statement(statement),
          m_box(box),
          m_origin(coordinatesOf(site)),
          m_ranges(nest.loopCount),
          m_variables(nest.loopCount),
          m_found(found)
    {
    }

    void enter(std::size_t depth)
    {
        if (depth == m_site.loops.size()) {
            record();
            return;
        }
        const Loop& loop = *m_site.loops[depth];
        halve(depth, loop.first().evaluate(m_variables), loop.tripCount(m_variables));
    }

private:
    void halve(std::size_t depth, std::int64_t first, std::int64_t trips)
    {
        if (trips <= 0 || --m_triesLeft < 0)
            return;
        const Loop& loop = *m_site.loops[depth];
        const std::int64_t last = first + (trips - 1) * loop.step;
        m_ranges[loop.id] = {std::min(first, last), std::max(first, last)};
        if (!mayReachBox(depth))
            return;
        if (trips == 1) {
            m_variables[loop.id] = first;
            enter(depth + 1);
        } else {
            halve(depth, first, trips / 2);
            halve(depth, first + trips / 2 * loop.step, trips - trips / 2);
        }
    }

    bool mayReachBox(std::size_t depth)
    {
        for (const Loop* inner : std::span(m_site.loops).subspan(depth + 1))
            m_ranges[inner->id] = loopRange(*inner, m_ranges);
        for (std::size_t at = 0; at < m_origin.size(); ++at) {
            const Range reach = rangeOf(m_origin[at], m_ranges);
            if (reach.high < m_box[at].low || reach.low > m_box[at].high)
                return false;
        }
        return true;
    }

    void record()
    {
        if (!passes(m_site.guards, m_variables))
            return;
        LocatedInstance located{
            .key = {m_statement, {}}, .site = &m_site, .variables = m_variables};
        for (const Index& coordinate : m_origin)
            located.key.second.push_back(coordinate.evaluate(m_variables));
        for (const Index& entry : m_site.time)
            located.time.push_back(entry.evaluate(m_variables));
        m_found.push_back(std::move(located));
    }

    const Site& m_site;
    int m_statement;
    std::span<const Range> m_box;
    std::vector<Index> m_origin;
    std::vector<Range> m_ranges;
    std::vector<std::int64_t> m_variables;
    std::vector<LocatedInstance>& m_found;
    /// Ends the search after about a second if interval arithmetic prunes nothing.
    int m_triesLeft = 4'000'000;
};

} // namespace

std::vector<LocatedInstance> locate(const Nest& nest, const std::vector<Site>& sites,
                                    const std::vector<SlicedStatement>& statements)
{
    std::vector<LocatedInstance> found;
    for (const Site& site : sites) {
        const auto statement =
            std::ranges::find(statements, site.statement->name, &SlicedStatement::name);
        if (statement != statements.end() &&
            statement->box.size() == site.statement->originNames.size())
            BoxSearch(nest, site, static_cast<int>(statement - statements.begin()), statement->box,
                      found)
                .enter(0);
    }
    std::ranges::sort(found, {}, &LocatedInstance::time);
    std::set<InstanceKey> seen;
    std::erase_if(found,
                  [&](const LocatedInstance& located) { return !seen.insert(located.key).second; });
    return found;
}

bool runAtOnce(const LocatedInstance& a, const LocatedInstance& b)
{
    // Odd entries of a time are loop variables, and even entries are positions in a block.
    const std::size_t at = std::ranges::mismatch(a.time, b.time).in1 - a.time.begin();
    return at < a.time.size() && at % 2 == 1 && a.site->loops[at / 2]->mode != Loop::Mode::Serial;
}

} // namespace tilescope::inline schedule::inline space
