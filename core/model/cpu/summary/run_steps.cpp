#include "core/model/cpu/summary/run_steps.h"

#include "core/analysis/work_counter.h"
#include "core/model/pace.h"

#include <map>

namespace tilescope::inline model::inline cpu {
namespace {

/// The accesses of any iterations of one run of a loop.
class IterationAccesses {
public:
    IterationAccesses(const WorkCounter& counter, const Loop& loop,
                      std::vector<std::int64_t> variables)
        : m_loop(&loop), m_firstValue(loop.first().evaluate(variables))
    {
        std::int64_t before = 0;
        counter.forEachStretch(loop, variables,
                               [&](std::int64_t first, std::int64_t count, const Work& each) {
                                   m_stretches.push_back({first, before, each.accesses});
                                   before += count * each.accesses;
                                   return true;
                               });
    }

    [[nodiscard]] std::int64_t of(Range values) const
    {
        const std::int64_t first =
            ((m_loop->step > 0 ? values.low : values.high) - m_firstValue) / m_loop->step;
        return before(first + ceilDiv(values.size(), std::abs(m_loop->step))) - before(first);
    }

private:
    struct Equal {
        std::int64_t first = 0;
        std::int64_t accessesBefore = 0;
        std::int64_t accessesOfEach = 0;
    };

    [[nodiscard]] std::int64_t before(std::int64_t iteration) const
    {
        const Equal& stretch =
            *std::prev(std::ranges::upper_bound(m_stretches, iteration, {}, &Equal::first));
        return stretch.accessesBefore + (iteration - stretch.first) * stretch.accessesOfEach;
    }

    const Loop* m_loop;
    std::int64_t m_firstValue;
    std::vector<Equal> m_stretches;
};

class RunCutter {
public:
    RunCutter(const Nest& nest, int cores, std::int64_t length)
        : m_counter(nest), m_cores(cores), m_length(length)
    {
        cutBlock(nest.body, {{.variables = Box(nest.loopCount)}});
    }

    [[nodiscard]] std::vector<RunStep> takeSteps() { return std::move(m_steps); }

private:
    [[nodiscard]] double shareOf(std::int64_t accesses) const
    {
        return static_cast<double>(accesses) / static_cast<double>(m_length);
    }

    [[nodiscard]] std::int64_t accessesOn(const CoreTeam& team, const Node& node) const
    {
        std::int64_t accesses = 0;
        for (const CoreRanges& own : team) {
            std::vector<std::int64_t> variables = own.lowest();
            accesses += m_counter.of(node, variables).accesses;
        }
        return accesses;
    }

    void cutBlock(const Block& block, const CoreTeam& team)
    {
        RunStep* open = nullptr; // a step of this block that further nodes may join
        for (std::size_t at = 0; at < block.size(); ++at) {
            const Node& node = block[at];
            const std::int64_t accesses = accessesOn(team, node);
            if (accesses == 0)
                continue;
            const std::int64_t end = m_position + accesses;
            const bool isLong = iterationsPerStep(shareOf(accesses)) == 0;
            m_earlier.push_back({std::span(block).first(at), team});
            if (const auto* loop = node.as<Loop>(); loop && isLong) {
                cutLoop(*loop, team, accesses);
                open = nullptr;
            } else if (const auto* branch = node.as<If>(); branch && isLong) {
                cutBlock(branch->then, teamTaking(*branch, true, team));
                cutBlock(branch->otherwise, teamTaking(*branch, false, team));
                open = nullptr;
            } else if (open && shareOf(end - open->begin) * kMostSummarySteps <= 1) {
                open->part.nodes = {open->part.nodes.data(), &node + 1};
            } else {
                open = addStep({{&node, 1}, team});
            }
            m_earlier.pop_back();
            m_position = end;
        }
    }

    void cutLoop(const Loop& loop, const CoreTeam& outside, std::int64_t accesses)
    {
        const CoreTeam team = teamInside(loop, outside, m_cores);
        const std::int64_t trips = longestShareOf(loop, team);
        const std::int64_t together =
            iterationsPerStep(shareOf(accesses) / static_cast<double>(trips));
        // The cores that share out this very loop have one run of it between them.
        std::map<std::optional<int>, IterationAccesses> runs;
        for (const CoreRanges& own : outside)
            runs.try_emplace(own.core, m_counter, loop, own.lowest());

        m_loops.push_back(&loop);
        const std::int64_t stride = std::clamp<std::int64_t>(together, 1, trips);
        for (std::int64_t first = 0; first < trips; first += stride) {
            const CoreTeam running = teamRunning(loop, team, {first, first + stride - 1});
            std::int64_t end = m_position;
            for (const CoreRanges& own : running)
                end += runs.at(outside.front().core ? own.core : std::nullopt)
                           .of(own.variables[loop.id]);
            m_earlier.push_back({loop.body, teamRunning(loop, team, {0, first - 1}), &loop});
            if (together == 0)
                cutBlock(loop.body, running);
            else if (end > m_position)
                addStep({loop.body, running, &loop});
            m_earlier.pop_back();
            m_position = end;
        }
        m_loops.pop_back();
    }

    RunStep* addStep(RunPart part)
    {
        // Where the work is sampled, the parts of a loop may add up to more than the whole.
        if (!m_steps.empty() && (m_position <= m_steps.back().begin || m_position >= m_length))
            return nullptr;
        m_steps.push_back({m_steps.empty() ? 0 : m_position, std::move(part), m_loops, m_earlier});
        return &m_steps.back();
    }

    WorkCounter m_counter;
    int m_cores;
    std::int64_t m_length;
    std::int64_t m_position = 0;
    std::vector<const Loop*> m_loops;
    std::vector<RunPart> m_earlier;
    std::vector<RunStep> m_steps;
};

} // namespace

std::vector<RunStep> runStepsOf(const Nest& nest, int cores, std::int64_t length)
{
    return RunCutter(nest, cores, length).takeSteps();
}

} // namespace tilescope::inline model::inline cpu
