#include "core/model/cpu/touched_boxes.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace tilescope::inline model::inline cpu {
namespace {

/// Bounds the work: a box of many axes that seldom meets the set must not use up all the time.
constexpr std::int64_t kMostWorkPerQuery = 400'000;

/// The least k, up to `most`, for which `k * step % modulus` lies in `wanted`, which lies between
/// 1 and `modulus - 1`. Each round swaps step and modulus, as Euclid's algorithm does.
std::optional<std::int64_t> firstMultipleIn(std::int64_t step, std::int64_t modulus, Range wanted,
                                            std::int64_t most, std::int64_t& work)
{
    work += 30;
    if (step * most < wanted.low)
        return std::nullopt;
    const std::int64_t direct = (wanted.low + step - 1) / step;
    if (direct * step <= wanted.high)
        return direct;
    const std::optional<std::int64_t> laps = firstMultipleIn(
        modulus % step, step, {direct * step - wanted.high, direct * step - wanted.low},
        (step * most - wanted.low) / modulus, work);
    return laps ? std::optional((wanted.low + *laps * modulus + step - 1) / step) : std::nullopt;
}

} // namespace

TouchedBoxes::TouchedBoxes(const Plan& plan, const std::vector<AddressTerms>& addresses,
                           std::int64_t lineBytes)
    : m_plan(plan),
      m_addresses(addresses),
      m_lineBytes(lineBytes),
      m_ranges(plan.variableCount),
      m_shortfalls(plan.variableCount),
      m_search(plan, addresses)
{
}

void TouchedBoxes::spanBetween(const AccessInstance& from, const AccessInstance& to)
{
    m_boxes.clear();
    m_axes.clear();
    m_from = from;
    m_to = to;
    addNode(m_plan.root, &from, &to);
    std::ranges::partition(m_boxes, std::logical_not(), &Box::isOverapproximate);
}

void TouchedBoxes::addNode(const PlanNode& node, const AccessInstance* from,
                           const AccessInstance* to)
{
    m_work += 20;
    if (node.kind == PlanNode::Kind::Statement) {
        const int end = to ? to->site : node.endSite;
        for (int site = from ? from->site + 1 : node.firstSite; site < end; ++site) {
            if (from || !m_addresses[site].isRepeat)
                addBox(site);
        }
        return;
    }
    const Range all = iterationsOf(node, m_ranges);
    m_shortfalls[node.variable] =
        node.upper.isConstant() ? 0 : rangeOf(node.upper, m_ranges).size() - 1;
    const std::int64_t first = from ? from->variables[node.variable] : all.low - 1;
    const std::int64_t last = to ? to->variables[node.variable] : all.high + 1;
    if (from && to && first == last) {
        addBody(node, {first, first}, from, to);
        return;
    }
    const bool wasOverapproximate = m_isOverapproximate;
    m_isOverapproximate = wasOverapproximate || isNonRectangular(node);
    addBody(node, {first + 1, last - 1}, nullptr, nullptr);
    m_isOverapproximate = wasOverapproximate;
    if (from)
        addBody(node, {first, first}, from, nullptr);
    if (to)
        addBody(node, {last, last}, nullptr, to);
}

void TouchedBoxes::addBody(const PlanNode& node, Range iterations, const AccessInstance* from,
                           const AccessInstance* to)
{
    if (iterations.size() == 0)
        return;
    m_ranges[node.variable] = iterations;
    for (const PlanNode& child : node.body) {
        if (liesBetween(child, from, to))
            addNode(child, instanceIn(child, from), instanceIn(child, to));
    }
}

/// Whether the node's iterations vary within the box, other than by a partial last tile.
bool TouchedBoxes::isNonRectangular(const PlanNode& node) const
{
    if (node.kind == PlanNode::Kind::Guard)
        return !isDecided(node, m_ranges);
    if (rangeOf(node.lower, m_ranges).size() > 1)
        return true;
    if (m_shortfalls[node.variable] == 0)
        return false;
    int controlling = 0;
    for (LoopId outer = 0; outer < m_plan.variableCount; ++outer)
        controlling += node.upper.uses(outer) ? 1 : 0;
    const Range upper = rangeOf(node.upper, m_ranges);
    // Whether only the last tile is partial: one step earlier, the loop has its full length.
    const auto isFullBeforeTheEnd = [&] {
        std::vector<Range> earlier = m_ranges;
        for (Range& range : earlier)
            range.high = std::max(range.low, range.high - 1);
        return rangeOf(node.upper, earlier).low == upper.high;
    };
    return controlling > 1 || !isFullBeforeTheEnd();
}

void TouchedBoxes::addBox(int site)
{
    const AddressTerms& address = m_addresses[site];
    Box box{address.constant,   1,
            m_axes.size(),      m_axes.size(),
            address.arrayBytes, m_plan.sites[site].array,
            m_isOverapproximate};
    Axis stretch;
    for (const AddressTerms::Term& term : address.terms | std::views::reverse) {
        const bool isNonLinear = term.variable == AddressTerms::kNonLinear;
        m_work += term.work;
        const Range values = term.range(m_ranges);
        box.firstByte += term.strideBytes * (term.strideBytes > 0 ? values.low : values.high);
        if (values.size() > 1) {
            box.isOverapproximate = box.isOverapproximate || isNonLinear;
            addAxis(box,
                    {std::abs(term.strideBytes), values.size(),
                     isNonLinear || term.strideBytes < 0 ? 0 : m_shortfalls[term.variable]},
                    stretch);
        }
    }
    box.widthBytes = stretch.count;
    box.endAxis = m_axes.size();
    // The first axis is solved directly and the others are enumerated, so the longest goes first.
    if (box.endAxis > box.firstAxis + 1) {
        const std::span axes = std::span(m_axes).subspan(box.firstAxis);
        std::swap(axes.front(), *std::ranges::max_element(axes, {}, &Axis::count));
    }
    m_boxes.push_back(box);
}

/// Joins the axis to the one before it where the two leave no gap: a tile's two loops become one.
void TouchedBoxes::addAxis(Box& box, Axis axis, Axis& stretch)
{
    const bool isFirst = m_axes.size() == box.firstAxis;
    Axis& inner = isFirst ? stretch : m_axes.back();
    const bool joins = isFirst ? axis.strideBytes < stretch.count + m_lineBytes
                               : axis.strideBytes % inner.strideBytes == 0 &&
                                     axis.strideBytes <= inner.strideBytes * inner.count;
    if (!joins) {
        m_axes.push_back(axis);
        return;
    }
    const std::int64_t ratio = axis.strideBytes / inner.strideBytes;
    inner.count = std::max(inner.count, inner.count + ratio * (axis.count - 1) - inner.shortfall);
    inner.shortfall = std::max<std::int64_t>(0, ratio * axis.shortfall - inner.shortfall);
}

int TouchedBoxes::countConflicting(std::int64_t line, std::int64_t sets, int enough, int few)
{
    ConflictQuery query{line, sets, static_cast<std::size_t>(enough), work() + kMostWorkPerQuery};
    m_search.allow(kMostWorkPerQuery);
    countAll(query);
    if (std::ssize(m_conflicting) >= few && !m_boxes.empty() && m_boxes.back().isOverapproximate) {
        query.verifiesLines = true;
        countAll(query);
    }
    m_gaveUp = m_conflicting.size() < query.enough && work() > query.mostWork;
    return static_cast<int>(m_conflicting.size());
}

void TouchedBoxes::countAll(const ConflictQuery& query)
{
    m_conflicting.clear();
    m_untouched.clear();
    for (const Box& box : m_boxes) {
        if (m_conflicting.size() >= query.enough)
            break;
        countBox(box, box.endAxis, box.firstByte, query);
    }
}

bool TouchedBoxes::isTouched(const Box& box, std::int64_t line)
{
    if (std::ranges::find(m_untouched, line) != m_untouched.end())
        return false;
    m_search.setTarget(box.array, {line * m_lineBytes, (line + 1) * m_lineBytes - 1}, m_plan.root);
    if (m_search.isTouchedBetween(m_from, m_to))
        return true;
    m_untouched.push_back(line);
    return false;
}

void TouchedBoxes::countBox(const Box& box, std::size_t endAxis, std::int64_t firstByte,
                            const ConflictQuery& query)
{
    if (endAxis == box.firstAxis) {
        countStretch(box, firstByte, query);
        return;
    }
    const Axis& axis = m_axes[endAxis - 1];
    const std::int64_t periodBytes = query.sets * m_lineBytes;
    // A byte range meets the set if it ends at most this far past the start of one of its lines.
    const std::int64_t reachBytes = box.widthBytes + m_lineBytes - 2;
    for (std::int64_t at = 0; at < axis.count; ++at) {
        if (m_conflicting.size() >= query.enough || work() > query.mostWork)
            return;
        m_work += 10;
        if (endAxis == box.firstAxis + 1) {
            const std::int64_t lastByte = firstByte + at * axis.strideBytes + box.widthBytes - 1;
            const std::int64_t past = floorMod(lastByte - query.line * m_lineBytes, periodBytes);
            if (past > reachBytes) {
                const std::optional<std::int64_t> skip =
                    firstMultipleIn(axis.strideBytes % periodBytes, periodBytes,
                                    {periodBytes - past, periodBytes - past + reachBytes},
                                    axis.count - 1 - at, m_work);
                if (!skip)
                    return;
                at += *skip;
            }
        }
        countBox(box, endAxis - 1, firstByte + at * axis.strideBytes, query);
    }
}

void TouchedBoxes::countStretch(const Box& box, std::int64_t firstByte, const ConflictQuery& query)
{
    m_work += 10;
    const std::int64_t first = std::max(firstByte, box.arrayBytes.low) / m_lineBytes;
    const std::int64_t lastByte = std::min(firstByte + box.widthBytes - 1, box.arrayBytes.high);
    for (std::int64_t line = first + floorMod(query.line - first, query.sets);
         line * m_lineBytes <= lastByte && m_conflicting.size() < query.enough;
         line += query.sets) {
        m_work += 8;
        if (work() > query.mostWork)
            return;
        if (line != query.line && std::ranges::find(m_conflicting, line) == m_conflicting.end() &&
            (!box.isOverapproximate || !query.verifiesLines || isTouched(box, line)))
            m_conflicting.push_back(line);
    }
}

} // namespace tilescope::inline model::inline cpu
