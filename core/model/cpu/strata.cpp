#include "core/model/cpu/strata.h"

#include "core/model/cpu/quasi_random.h"

#include <algorithm>
#include <map>

namespace tilescope::inline model::inline cpu {
namespace {

using End = LineSearch::End;

bool touches(const Plan& plan, ArrayId array, int firstSite, int endSite)
{
    return std::any_of(plan.sites.begin() + firstSite, plan.sites.begin() + endSite,
                       [&](const PlanSite& site) { return site.array == array; });
}

void addStrata(const Plan& plan, const std::vector<ChunkedLoop>& chunkedLoops, Stratum stratum,
               std::vector<Stratum>& strata)
{
    const PlanNode& node = *stratum.path.back();
    const auto chunked = std::ranges::find(chunkedLoops, stratum.path, &ChunkedLoop::path);
    stratum.chunked = chunked == chunkedLoops.end() ? nullptr : &*chunked;
    stratum.kind = Stratum::Kind::Carried;
    if (node.loop)
        strata.push_back(stratum);
    if (stratum.chunked)
        return;
    stratum.kind = Stratum::Kind::Following;
    stratum.path.emplace_back();
    for (const PlanNode& child : node.body) {
        if (!touches(plan, stratum.array, child.firstSite, child.endSite))
            continue;
        stratum.path.back() = &child;
        if (touches(plan, stratum.array, node.firstSite, child.firstSite))
            strata.push_back(stratum);
        addStrata(plan, chunkedLoops, stratum, strata);
    }
}

/// One draw. It picks a line, and then an iteration that accesses the line from each loop on the
/// stratum's path.
class Draw {
public:
    Draw(const Plan& plan, const Stratum& stratum, std::int64_t sample, std::int64_t lineBytes,
         LineSearch& search)
        : m_plan(plan),
          m_stratum(stratum),
          m_node(*stratum.path.back()),
          m_sample(sample),
          m_search(search)
    {
        m_reuse.weight = 1;
        const Range lines{stratum.bytes.low / lineBytes, stratum.bytes.high / lineBytes};
        m_reuse.line = lines.low + choose(lines.size());
        m_bytes = {m_reuse.line * lineBytes, (m_reuse.line + 1) * lineBytes - 1};
        search.setTarget(stratum.array, m_bytes, m_node);
    }

    std::optional<Reuse> reuse() &&
    {
        for (const PlanNode* outer : std::span(m_stratum.path).first(m_stratum.path.size() - 1)) {
            const std::optional<std::int64_t> iteration = chooseIteration(*outer, 0);
            if (!iteration)
                return std::nullopt;
            m_search.fix(*outer, *iteration);
        }
        const Range all = m_search.iterations(m_node);
        Range iterations = all;
        if (m_stratum.kind == Stratum::Kind::Carried) {
            const std::optional<std::int64_t> iteration = chooseIteration(m_node, 1);
            if (!iteration)
                return std::nullopt;
            iterations = {*iteration, *iteration};
            m_reuse.before = m_search.touchIn(m_node, {all.low, *iteration - 1}, End::Last);
            if (!m_reuse.before || isInWindow(*iteration - all.low, all.low))
                return std::nullopt;
        }
        std::optional<AccessInstance> now = m_search.touchIn(m_node, iterations, End::First);
        if (!now || (m_stratum.kind == Stratum::Kind::Following && !findInEarlierSibling()))
            return std::nullopt;
        m_reuse.now = std::move(*now);
        return std::move(m_reuse);
    }

private:
    std::int64_t choose(std::int64_t count)
    {
        m_reuse.weight *= static_cast<double>(count);
        return quasiRandomChoice(m_sample, m_dimension++, count);
    }

    /// As `choose`, but the first and the last are chosen more often. In a triangle, the iteration
    /// on the diagonal often has as many touches of the line as all the others together.
    std::int64_t chooseFavouringEnds(std::int64_t count)
    {
        const std::int64_t extra = count / 4;
        const std::int64_t choice =
            std::clamp<std::int64_t>(choose(count + 2 * extra) - extra, 0, count - 1);
        if (choice == 0 || choice == count - 1)
            m_reuse.weight /= static_cast<double>(extra + 1);
        return choice;
    }

    /// Picks one of the iterations that may access the line, other than the first `skipped`.
    std::optional<std::int64_t> chooseIteration(const PlanNode& node, std::int64_t skipped)
    {
        Range all = m_search.iterations(node);
        if (!node.loop)
            return all.size() > 0 ? std::optional(all.low) : std::nullopt;
        if (hasUnsolvableAddress(node)) {
            const std::optional<AccessInstance> first = m_search.touchIn(node, all, End::First);
            const std::optional<AccessInstance> last =
                first ? m_search.touchIn(node, all, End::Last) : first;
            if (!last)
                return std::nullopt;
            all = {first->variables[node.variable], last->variables[node.variable]};
        }
        const std::vector<Range> stretches = m_search.candidates(node, all);
        std::int64_t count = -skipped;
        for (const Range stretch : stretches)
            count += stretch.size();
        if (count <= 0)
            return std::nullopt;
        const bool favoursEnds = node.isTriangular && &node != &m_node;
        std::int64_t choice = skipped + (favoursEnds ? chooseFavouringEnds(count) : choose(count));
        auto stretch = stretches.begin();
        for (; choice >= stretch->size(); ++stretch)
            choice -= stretch->size();
        return stretch->low + choice;
    }

    /// Whether the line depends on the node's variable in a way that `candidates` cannot solve.
    [[nodiscard]] bool hasUnsolvableAddress(const PlanNode& node) const
    {
        for (const PlanSite& site : m_plan.sitesIn(m_node)) {
            if (site.array == m_stratum.array && site.address.coefficientOf(node.variable) == 0 &&
                (site.address.uses(node.variable) || node.controlsBody))
                return true;
        }
        return false;
    }

    [[nodiscard]] bool isInWindow(std::int64_t iteration, std::int64_t lower) const
    {
        return m_stratum.chunked && m_reuse.before->variables[m_node.variable] - lower >=
                                        m_stratum.chunked->windowStart(iteration);
    }

    bool findInEarlierSibling()
    {
        const PlanNode& parent = *m_stratum.path[m_stratum.path.size() - 2];
        for (const PlanNode* sibling = &m_node; !m_reuse.before && sibling != parent.body.data();) {
            --sibling;
            if (!touches(m_plan, m_stratum.array, sibling->firstSite, sibling->endSite))
                continue;
            m_search.setTarget(m_stratum.array, m_bytes, *sibling);
            m_reuse.before = m_search.touchIn(*sibling, m_search.iterations(*sibling), End::Last);
        }
        return m_reuse.before.has_value();
    }

    const Plan& m_plan;
    const Stratum& m_stratum;
    const PlanNode& m_node;
    std::int64_t m_sample;
    LineSearch& m_search;
    int m_dimension = 0;
    Range m_bytes;
    Reuse m_reuse;
};

} // namespace

std::vector<Stratum> strataOf(const Plan& plan, const std::vector<AddressTerms>& addresses,
                              const std::vector<ChunkedLoop>& chunkedLoops)
{
    std::map<ArrayId, Range> arrays;
    for (std::size_t site = 0; site < addresses.size(); ++site)
        arrays[plan.sites[site].array] = addresses[site].arrayBytes;
    std::vector<Stratum> strata;
    for (const auto& [array, bytes] : arrays) {
        if (bytes.size() == 0)
            continue;
        strata.push_back({Stratum::Kind::FirstTouch, array, bytes, {&plan.root}});
        addStrata(plan, chunkedLoops, strata.back(), strata);
    }
    return strata;
}

std::optional<Reuse> drawReuse(const Plan& plan, const Stratum& stratum, std::int64_t sample,
                               std::int64_t lineBytes, LineSearch& search)
{
    return Draw(plan, stratum, sample, lineBytes, search).reuse();
}

} // namespace tilescope::inline model::inline cpu
