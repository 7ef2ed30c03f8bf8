#include "core/model/cpu/line_search.h"

#include "core/analysis/boxes.h"

#include <algorithm>
#include <array>

namespace tilescope::inline model::inline cpu {
namespace {

/// A term with more possible values than this is taken as a whole range, not value by value.
constexpr std::int64_t kMostValuesTried = 4;

Range scaled(Range range, std::int64_t factor)
{
    return factor > 0 ? Range{range.low * factor, range.high * factor}
                      : Range{range.high * factor, range.low * factor};
}

/// The values in `allowed` whose product with the factor lies in `range`.
Range divided(Range range, std::int64_t factor, Range allowed)
{
    if (factor < 0)
        return divided({-range.high, -range.low}, -factor, allowed);
    return overlap(allowed, {ceilDiv(range.low, factor), floorDiv(range.high, factor)});
}

void sortAndJoin(std::vector<Range>& ranges)
{
    if (ranges.size() < 2)
        return;
    std::ranges::sort(ranges, {}, &Range::low);
    std::size_t last = 0;
    for (const Range range : ranges) {
        if (range.low <= ranges[last].high + 1)
            ranges[last].high = std::max(ranges[last].high, range.high);
        else
            ranges[++last] = range;
    }
    ranges.resize(last + 1);
}

} // namespace

LineSearch::LineSearch(const Plan& plan, const std::vector<AddressTerms>& addresses)
    : m_plan(plan),
      m_addresses(addresses),
      m_values(plan.variableCount),
      m_ranges(plan.variableCount)
{
}

void LineSearch::setTarget(ArrayId array, Range bytes, const PlanNode& within, Wanted wanted)
{
    m_wanted = wanted;
    m_array = array;
    m_bytes = bytes;
    m_within = &within;
}

void LineSearch::fix(const PlanNode& node, std::int64_t iteration)
{
    m_values[node.variable] = iteration;
    m_ranges[node.variable] = {iteration, iteration};
}

Range LineSearch::iterations(const PlanNode& node) const
{
    return node.iterations(m_values);
}

bool LineSearch::isRelevant(int site) const
{
    return isWanted(site) && (m_wanted == Wanted::Writes || !m_addresses[site].isRepeat);
}

bool LineSearch::isWanted(int site) const
{
    const PlanSite& access = m_plan.sites[site];
    return access.array == m_array && (m_wanted == Wanted::Accesses || access.isWrite);
}

bool LineSearch::touches(int site) const
{
    if (!isWanted(site))
        return false;
    const std::int64_t address = m_plan.sites[site].address.evaluate(m_values);
    return m_bytes.low <= address && address <= m_bytes.high;
}

bool LineSearch::isTouchedBetween(const AccessInstance& from, const AccessInstance& to)
{
    return isTouchedBetween(m_plan.root, &from, &to);
}

bool LineSearch::isTouchedBetween(const PlanNode& node, const AccessInstance* from,
                                  const AccessInstance* to)
{
    m_work += 15;
    if (node.kind == PlanNode::Kind::Statement) {
        const int end = to ? to->site : node.endSite;
        for (int site = from ? from->site + 1 : node.firstSite; site < end; ++site) {
            if (touches(site))
                return true;
        }
        return false;
    }
    const auto isTouchedAt = [&](std::int64_t iteration, const AccessInstance* after,
                                 const AccessInstance* before) {
        fix(node, iteration);
        return std::ranges::any_of(node.body, [&](const PlanNode& child) {
            return isRelevant(child) && liesBetween(child, after, before) &&
                   isTouchedBetween(child, instanceIn(child, after), instanceIn(child, before));
        });
    };
    const Range all = iterations(node);
    const std::int64_t first = from ? from->variables[node.variable] : all.low - 1;
    const std::int64_t last = to ? to->variables[node.variable] : all.high + 1;
    if (from && to && first == last)
        return isTouchedAt(first, from, to);
    return (from && isTouchedAt(first, from, nullptr)) || (to && isTouchedAt(last, nullptr, to)) ||
           siteIn(node, {first + 1, last - 1}, End::Last);
}

bool LineSearch::isRelevant(const PlanNode& node) const
{
    const int end = std::min(node.endSite, m_within->endSite);
    for (int site = std::max(node.firstSite, m_within->firstSite); site < end; ++site) {
        if (isRelevant(site))
            return true;
    }
    return false;
}

std::vector<Range> LineSearch::candidates(const PlanNode& node, Range iterations)
{
    if (iterations.size() == 0 || isExhausted())
        return {};
    if (iterations.size() == 1)
        return {iterations};
    m_work += 40;
    m_ranges[node.variable] = iterations;
    std::vector<Range> found;
    gather(node, node.variable, found);
    sortAndJoin(found);
    return found;
}

void LineSearch::gather(const PlanNode& node, LoopId wanted, std::vector<Range>& found)
{
    for (const PlanNode& child : node.body) {
        m_work += 5;
        if (!isRelevant(child))
            continue;
        if (child.kind == PlanNode::Kind::Statement) {
            for (int site = child.firstSite; site < child.endSite; ++site) {
                if (isRelevant(site))
                    solve(site, wanted, found);
            }
            continue;
        }
        m_work += 15;
        m_ranges[child.variable] = iterationsOf(child, m_ranges);
        if (m_ranges[child.variable].size() == 0)
            continue;
        if (!child.isTriangular) {
            gather(child, wanted, found);
            continue;
        }
        for (int site = std::max(child.firstSite, m_within->firstSite);
             site < std::min(child.endSite, m_within->endSite); ++site) {
            if (isRelevant(site) && narrowLoops(child, site, true))
                solve(site, wanted, found);
        }
    }
}

bool LineSearch::narrowLoops(const PlanNode& node, int site, bool solvesTriangular)
{
    if (node.kind == PlanNode::Kind::Statement)
        return true;
    m_work += 15;
    Range& range = m_ranges[node.variable];
    range = iterationsOf(node, m_ranges);
    if (range.size() == 0)
        return false;
    if (solvesTriangular && node.isTriangular && range.size() > 1 &&
        m_plan.sites[site].address.coefficientOf(node.variable) != 0) {
        m_solutions.clear();
        if (narrowLoops(node.childWith(site), site, false))
            solve(site, node.variable, m_solutions);
        if (m_solutions.empty())
            return false;
        sortAndJoin(m_solutions);
        range = {m_solutions.front().low, m_solutions.back().high};
    }
    return narrowLoops(node.childWith(site), site, solvesTriangular);
}

void LineSearch::solve(int site, LoopId wanted, std::vector<Range>& found)
{
    std::int64_t known = m_addresses[site].constant;
    bool isInvolved = false;
    m_unknowns.clear();
    for (const AddressTerms::Term& term : m_addresses[site].terms) {
        m_work += term.work;
        const Range values = term.range(m_ranges);
        isInvolved = isInvolved || term.variable == wanted;
        if (values.low == values.high)
            known += values.low * term.strideBytes;
        else
            m_unknowns.push_back({term.strideBytes, values, term.variable == wanted});
    }
    for (std::size_t at = m_unknowns.size(); at-- > 1;) {
        const Unknown& next = m_unknowns[at];
        const Range own = scaled(next.values, next.strideBytes);
        m_unknowns[at - 1].restBytes = {own.low + next.restBytes.low,
                                        own.high + next.restBytes.high};
    }
    if (narrow(0, {m_bytes.low - known, m_bytes.high - known}, found) && !isInvolved)
        found.push_back(m_ranges[wanted]);
}

bool LineSearch::narrow(std::size_t at, Range bytes, std::vector<Range>& found)
{
    if (at == m_unknowns.size())
        return bytes.low <= 0 && 0 <= bytes.high;
    m_work += 15;
    const Unknown& unknown = m_unknowns[at];
    const Range values =
        divided({bytes.low - unknown.restBytes.high, bytes.high - unknown.restBytes.low},
                unknown.strideBytes, unknown.values);
    if (values.size() == 0 || isExhausted())
        return false;
    if (unknown.isWanted) {
        found.push_back(values);
        return true;
    }
    if (values.size() > kMostValuesTried) {
        const Range own = scaled(values, unknown.strideBytes);
        return narrow(at + 1, {bytes.low - own.high, bytes.high - own.low}, found);
    }
    bool isPossible = false;
    for (std::int64_t value = values.low; value <= values.high; ++value) {
        const std::int64_t own = value * unknown.strideBytes;
        isPossible |= narrow(at + 1, {bytes.low - own, bytes.high - own}, found);
    }
    return isPossible;
}

std::optional<AccessInstance> LineSearch::touchIn(const PlanNode& node, Range iterations, End end)
{
    m_work += 40;
    const std::optional<int> site = siteIn(node, iterations, end);
    return site ? std::optional(AccessInstance{*site, m_values}) : std::nullopt;
}

std::optional<AccessInstance> LineSearch::touchBeside(const AccessInstance& instance, End end)
{
    return touchBeside(m_plan.root, instance, end);
}

std::optional<AccessInstance> LineSearch::touchBeside(const PlanNode& node,
                                                      const AccessInstance& instance, End end)
{
    if (node.kind == PlanNode::Kind::Statement)
        return std::nullopt;
    const std::int64_t now = instance.variables[node.variable];
    const int direction = end == End::First ? 1 : -1;
    fix(node, now);
    auto at = &node.childWith(instance.site) - node.body.data();
    std::optional<AccessInstance> found = touchBeside(node.body[at], instance, end);
    for (at += direction; !found && at >= 0 && at < std::ssize(node.body); at += direction)
        found = touchIn(node.body[at], iterations(node.body[at]), end);
    if (found || !node.loop)
        return found;
    const Range all = iterations(node);
    return touchIn(node, end == End::First ? Range{now + 1, all.high} : Range{all.low, now - 1},
                   end);
}

std::optional<std::pair<AccessInstance, AccessInstance>>
LineSearch::middleGap(const AccessInstance& first, const AccessInstance& last)
{
    for (const PlanNode* node = &m_plan.root; !node->body.empty() && node->contains(last.site);
         node = &node->childWith(first.site)) {
        const Range between{first.variables[node->variable], last.variables[node->variable]};
        if (between.size() == 1) {
            fix(*node, between.low);
            continue;
        }
        const std::int64_t middle = between.low + between.size() / 2;
        const auto before = touchIn(*node, {between.low, middle - 1}, End::Last);
        const auto after = touchIn(*node, {middle, between.high}, End::First);
        return before && after ? std::optional(std::pair(*before, *after)) : std::nullopt;
    }
    return std::nullopt;
}

std::optional<int> LineSearch::siteIn(const PlanNode& node, Range iterations, End end)
{
    std::vector<Range> stretches = candidates(node, iterations);
    if (end == End::Last)
        std::ranges::reverse(stretches);
    for (Range rest : stretches) {
        if (const auto site = siteAt(node, end == End::First ? rest.low++ : rest.high--, end))
            return site;
        // The candidate range was too wide. Its halves have tighter bounds.
        const std::int64_t middle = rest.low + rest.size() / 2;
        std::array halves{Range{rest.low, middle - 1}, Range{middle, rest.high}};
        if (end == End::Last)
            std::swap(halves[0], halves[1]);
        for (const Range half : halves) {
            if (const auto site = siteIn(node, half, end))
                return site;
        }
    }
    return std::nullopt;
}

std::optional<int> LineSearch::siteAt(const PlanNode& node, std::int64_t iteration, End end)
{
    fix(node, iteration);
    const bool isStatement = node.kind == PlanNode::Kind::Statement;
    const int count =
        isStatement ? node.endSite - node.firstSite : static_cast<int>(node.body.size());
    for (int step = 0; step < count; ++step) {
        m_work += 20;
        const int at = end == End::First ? step : count - 1 - step;
        if (isStatement) {
            if (touches(node.firstSite + at))
                return node.firstSite + at;
        } else if (const PlanNode& child = node.body[at]; isRelevant(child)) {
            if (const auto site = siteIn(child, iterations(child), end))
                return site;
        }
    }
    return std::nullopt;
}

} // namespace tilescope::inline model::inline cpu
