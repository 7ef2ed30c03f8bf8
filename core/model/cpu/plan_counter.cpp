#include "core/model/cpu/plan_counter.h"

#include "core/analysis/boxes.h"

namespace tilescope::inline model::inline cpu {

std::int64_t PlanCounter::accessesOf(const PlanNode& node,
                                     std::span<const std::int64_t> variables) const
{
    if (node.kind == PlanNode::Kind::Statement)
        return node.endSite - node.firstSite;
    if (node.loop)
        return startOf(node, variables, node.iterations(variables), kIndexLimit).accesses;
    std::int64_t accesses = 0;
    if (node.admits(variables))
        for (const PlanNode& child : node.body)
            accesses = saturatedSum(accesses, accessesOf(child, variables));
    return accesses;
}

PlanCounter::Part PlanCounter::startOf(const PlanNode& loop,
                                       std::span<const std::int64_t> variables, Range iterations,
                                       std::int64_t mostAccesses) const
{
    const std::vector<EvenIterations> counted =
        &loop == m_rememberedLoop ? std::vector<EvenIterations>() : cut(loop, variables);
    Part part;
    for (const auto& [even, each] : &loop == m_rememberedLoop ? m_remembered : counted) {
        const std::int64_t count = overlap(even, iterations).size();
        const std::int64_t taken =
            each == 0 ? count : std::min(count, (mostAccesses - part.accesses) / each);
        part.iterations += taken;
        part.accesses += taken * each;
        if (taken < count)
            break;
    }
    return part;
}

void PlanCounter::remember(const PlanNode& loop, std::span<const std::int64_t> variables)
{
    m_remembered = cut(loop, variables);
    m_rememberedLoop = &loop;
}

std::vector<PlanCounter::EvenIterations>
PlanCounter::cut(const PlanNode& loop, std::span<const std::int64_t> variables) const
{
    std::vector<std::int64_t> values;
    values.reserve(m_plan.loopValues.size());
    for (const Index& value : m_plan.loopValues)
        values.push_back(valueAt(value, variables));
    const std::int64_t lower = valueAt(loop.lower, variables);
    std::vector<EvenIterations> parts;
    m_counter.forEachStretch(
        *loop.loop, values, [&](std::int64_t first, std::int64_t count, const Work& each) {
            parts.push_back({{lower + first, lower + first + count - 1}, each.accesses});
            return true;
        });
    return parts;
}

} // namespace tilescope::inline model::inline cpu
