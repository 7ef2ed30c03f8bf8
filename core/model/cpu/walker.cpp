#include "core/model/cpu/walker.h"

#include "core/model/cpu/linear_segment.h"
#include "core/model/cpu/plan_counter.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {

Walker::Walker(const Plan& plan, bool notesOrigins)
    : m_plan(&plan),
      m_variables(plan.variableCount),
      m_frames{{&plan.root, 0, 1}},
      m_notesOrigins(notesOrigins)
{
}

void Walker::restart(const PlanNode& loop, std::span<const std::int64_t> variables,
                     std::int64_t begin, std::int64_t end, int core, std::int64_t offsetBytes)
{
    m_variables.assign(variables.begin(), variables.end());
    m_frames = {{&loop, begin, end}};
    m_core = core;
    m_offsetBytes = offsetBytes;
}

const AccessSweep* Walker::next(std::int64_t mostAccesses)
{
    while (!m_frames.empty()) {
        Frame& frame = m_frames.back();
        const PlanNode& node = *frame.node;
        if (frame.child == node.body.size()) {
            frame.child = 0;
            ++frame.iteration;
        }
        if (frame.iteration >= frame.end) {
            m_frames.pop_back();
            continue;
        }
        m_variables[node.variable] = frame.iteration;
        if (node.isFlat) {
            takeIterations(frame, mostAccesses);
            return &m_sweep;
        }
        if (node.hasUniformRows && takeRows(frame, mostAccesses))
            return &m_sweep;

        const PlanNode& child = node.body[frame.child++];
        if (child.isParallel || child.kind == PlanNode::Kind::Statement) {
            clearSweep(1);
            if (child.isParallel)
                m_sweep.parallelLoop = &child;
            else
                collect(child, m_plan->root.variable, std::nullopt);
            return &m_sweep;
        }
        if (child.admits(m_variables)) {
            m_frames.push_back(
                {&child, valueAt(child.lower, m_variables), valueAt(child.upper, m_variables)});
        }
    }
    return nullptr;
}

std::int64_t Walker::skip(std::int64_t mostAccesses, const PlanCounter& counter)
{
    std::int64_t left = mostAccesses;
    while (!m_frames.empty()) {
        Frame& frame = m_frames.back();
        const PlanNode& node = *frame.node;
        if (frame.child == node.body.size()) {
            frame.child = 0;
            ++frame.iteration;
        }
        if (frame.child == 0 && node.loop) {
            const PlanCounter::Part whole =
                counter.startOf(node, m_variables, {frame.iteration, frame.end - 1}, left);
            frame.iteration += whole.iterations;
            left -= whole.accesses;
        }
        if (frame.iteration >= frame.end) {
            m_frames.pop_back();
            continue;
        }
        if (node.isFlat)
            break;
        m_variables[node.variable] = frame.iteration;
        const PlanNode& child = node.body[frame.child];
        if (const std::int64_t accesses = counter.accessesOf(child, m_variables);
            accesses <= left) {
            left -= accesses;
            ++frame.child;
            continue;
        }
        if (child.isParallel || child.kind == PlanNode::Kind::Statement)
            break;
        ++frame.child;
        m_frames.push_back(
            {&child, valueAt(child.lower, m_variables), valueAt(child.upper, m_variables)});
    }
    return mostAccesses - left;
}

int Walker::originOf(std::int64_t access, std::vector<std::int64_t>& variables) const
{
    const std::int64_t stream = access % std::ssize(m_sweep.streams);
    const std::int64_t iteration = access / std::ssize(m_sweep.streams);
    const auto first = m_originVariables.begin() + stream * std::ssize(m_variables);
    variables.assign(first, first + std::ssize(m_variables));
    variables[m_along] += iteration % m_sweep.iterations;
    if (m_across)
        variables[*m_across] += iteration / m_sweep.iterations;
    return m_originSites[stream];
}

void Walker::clearSweep(std::int64_t iterations)
{
    m_originSites.clear();
    m_originVariables.clear();
    m_sweep.streams.clear();
    m_sweep.iterations = iterations;
    m_sweep.rows = 1;
    m_sweep.statements = 0;
    m_sweep.parallelLoop = nullptr;
}

void Walker::collect(const PlanNode& node, LoopId along, std::optional<LoopId> across)
{
    if (node.kind == PlanNode::Kind::Statement) {
        if (node.statement && node.statement->role == Statement::Role::Compute)
            ++m_sweep.statements;
        for (int number = node.firstSite; number < node.endSite; ++number) {
            const PlanSite& site = m_plan->sites[number];
            const LinearSegment segment = linearSegmentOf(site.address, m_variables, along);
            const std::int64_t offset =
                m_offsetBytes + (site.isPerCore ? m_core * m_plan->endAddress : 0);
            m_sweep.iterations = std::min(m_sweep.iterations, segment.length);
            m_sweep.streams.push_back({segment.value + offset, segment.slope,
                                       across ? site.address.coefficientOf(*across) : 0, site.slot,
                                       site.isWrite});
            if (m_notesOrigins) {
                m_originSites.push_back(number);
                m_originVariables.insert(m_originVariables.end(), m_variables.begin(),
                                         m_variables.end());
                m_along = along;
                m_across = across;
            }
        }
        return;
    }
    for (const Index& test : node.tests) {
        m_sweep.iterations =
            std::min(m_sweep.iterations, linearSegmentOf(test, m_variables, along).lengthOfSign());
    }
    if (!node.admits(m_variables))
        return;
    const std::int64_t end = valueAt(node.upper, m_variables);
    for (std::int64_t value = valueAt(node.lower, m_variables); value < end; ++value) {
        m_variables[node.variable] = value;
        for (const PlanNode& child : node.body)
            collect(child, along, across);
    }
}

void Walker::takeIterations(Frame& frame, std::int64_t mostAccesses)
{
    clearSweep(frame.end - frame.iteration);
    for (const PlanNode& child : frame.node->body)
        collect(child, frame.node->variable, std::nullopt);
    if (m_sweep.accesses() > mostAccesses)
        m_sweep.iterations = std::max<std::int64_t>(1, mostAccesses / std::ssize(m_sweep.streams));
    frame.iteration += m_sweep.iterations;
}

bool Walker::takeRows(Frame& frame, std::int64_t mostAccesses)
{
    const PlanNode& row = frame.node->body.front();
    m_variables[row.variable] = valueAt(row.lower, m_variables);
    const std::int64_t trips = valueAt(row.upper, m_variables) - m_variables[row.variable];
    clearSweep(std::max<std::int64_t>(0, trips));
    for (const PlanNode& child : row.body)
        collect(child, row.variable, frame.node->variable);
    const std::int64_t rowAccesses = m_sweep.accesses();
    if (m_sweep.iterations < trips || rowAccesses > mostAccesses)
        return false;
    m_sweep.rows = frame.end - frame.iteration;
    if (rowAccesses > 0)
        m_sweep.rows = std::min(m_sweep.rows, mostAccesses / rowAccesses);
    frame.iteration += m_sweep.rows;
    return true;
}

} // namespace tilescope::inline model::inline cpu
