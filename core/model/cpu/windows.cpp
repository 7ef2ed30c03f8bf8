#include "core/model/cpu/windows.h"

#include "core/model/cpu/execution_counts.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/quasi_random.h"
#include "core/model/cpu/quick_hierarchy.h"
#include "core/model/cpu/sweep_player.h"

#include <cmath>
#include <cstdlib>
#include <set>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr double kAccessEffort = 2;
constexpr double kNewLineEffort = 25;
constexpr double kStreamEffort = 12;
constexpr std::int64_t kMovesPerWindow = 400;

/// How often, for each step of the variable, a division in the index starts a new linear segment.
double breaksOf(const Index& index, LoopId variable)
{
    double breaks = 0;
    for (const Index::Term& term : index.terms()) {
        for (const Index& operand : term.operands) {
            const auto step = static_cast<double>(std::abs(operand.coefficientOf(variable)));
            breaks += breaksOf(operand, variable) + (term.divisor > 1 ? step / term.divisor : 0);
        }
    }
    return breaks;
}

/// How often, for each iteration, the node ends a sweep along the variable.
double breaksIn(const Plan& plan, const PlanNode& node, LoopId variable)
{
    double breaks = 0;
    for (const Index& test : node.tests)
        breaks = std::max(breaks, 2 * breaksOf(test, variable));
    for (const PlanNode& child : node.body)
        breaks = std::max(breaks, breaksIn(plan, child, variable));
    for (int site = node.firstSite; node.body.empty() && site < node.endSite; ++site)
        breaks = std::max(breaks, breaksOf(plan.sites[site].address, variable));
    return std::min(1.0, breaks);
}

double flatEffort(const Plan& plan, const PlanNode& node, std::int64_t lineBytes, bool isUniformRow)
{
    const int sites = node.endSite - node.firstSite;
    if (sites == 0 || node.bodyRuns == 0)
        return node.runs * kStreamEffort;
    const double streams = accessesIn(node) / node.bodyRuns;
    // Sites that are a few bytes apart enter the same lines, but at different times.
    double lineChanges = 0;
    double newLines = 0;
    std::set<std::pair<ArrayId, std::int64_t>> counted;
    for (const PlanSite& site : plan.sitesIn(node)) {
        std::int64_t strideBytes = std::abs(site.address.coefficientOf(node.variable));
        if (strideBytes == 0 && site.address.uses(node.variable))
            strideBytes = lineBytes;
        const double rate = std::min(1.0, static_cast<double>(strideBytes) / lineBytes);
        lineChanges += rate;
        if (counted.emplace(site.array, site.address.constant() / lineBytes).second)
            newLines += rate;
    }
    const double copies = streams / sites;
    return node.bodyRuns * breaksIn(plan, node, node.variable) * (streams + 2) * kStreamEffort +
           node.runs * streams * (isUniformRow ? 2 * kAccessEffort : kStreamEffort) +
           node.bodyRuns * (std::min(1.0, lineChanges * copies) * streams * kAccessEffort +
                            newLines * std::sqrt(copies) * kNewLineEffort);
}

void findChunkedLoops(const Plan& plan, std::vector<const PlanNode*>& path, std::int64_t lineBytes,
                      double chunkEffort, std::vector<ChunkedLoop>& chunkedLoops)
{
    const PlanNode& node = *path.back();
    if (node.kind == PlanNode::Kind::Statement || node.firstSite == node.endSite)
        return;
    const double effort = effortOf(plan, node, lineBytes);
    const double iterationEffort = effort / std::max(1.0, node.bodyRuns);
    // A window cannot see what other cores write between two executions of a parallel loop.
    const bool fits = effort > 0 && iterationEffort <= chunkEffort &&
                      std::ranges::none_of(node.body, hasParallelLoop);
    if (node.isFlat || fits) {
        const double iterations = chunkEffort / std::max(iterationEffort, 0.01);
        chunkedLoops.push_back(
            {path, static_cast<std::int64_t>(std::max(1.0, iterations)), effort});
        return;
    }
    for (const PlanNode& child : node.body) {
        path.push_back(&child);
        findChunkedLoops(plan, path, lineBytes, chunkEffort, chunkedLoops);
        path.pop_back();
    }
}

template <typename Memory>
class WindowSampler {
public:
    WindowSampler(const Plan& plan, const Cpu& cpu, Memory memory)
        : m_plan(plan),
          m_memory(std::move(memory)),
          m_player(cpu.levels.front()),
          m_walker(plan),
          m_variables(plan.variableCount),
          m_counts(cpu.levels.size(), {std::vector<double>(plan.slotOwners.size())})
    {
    }

    std::vector<WindowCounts> run(const std::vector<ChunkedLoop>& chunkedLoops, int windows)
    {
        double effort = 0;
        for (const ChunkedLoop& chunked : chunkedLoops)
            effort += chunked.effort;
        const std::vector<WindowCounts> none = m_counts;
        std::vector<WindowCounts> total = none;
        for (const ChunkedLoop& chunked : chunkedLoops) {
            const int most = 1 + static_cast<int>(windows * chunked.effort / std::max(1.0, effort));
            // Windows that miss in every level cost several times the planned effort.
            const std::int64_t enoughMoves = linesMoved() + most * kMovesPerWindow;
            int samples = 0;
            std::vector<double> squares(total.size());
            for (m_counts = none; samples < most && linesMoved() < enoughMoves; ++samples) {
                const std::vector<double> before = repeatedMisses();
                simulate(chunked, samples);
                const std::vector<double> after = repeatedMisses();
                for (std::size_t level = 0; level < total.size(); ++level)
                    squares[level] += std::pow(after[level] - before[level], 2);
            }
            const std::vector<double> sums = repeatedMisses();
            for (std::size_t level = 0; level < total.size(); ++level) {
                total[level].add(m_counts[level], 1.0 / samples);
                total[level].variance +=
                    (squares[level] - sums[level] * sums[level] / samples) / samples / samples;
            }
        }
        return total;
    }

private:
    /// By level: the misses so far, minus those of the last level.
    [[nodiscard]] std::vector<double> repeatedMisses() const
    {
        std::vector<double> misses;
        misses.reserve(m_counts.size());
        for (const WindowCounts& counts : m_counts)
            misses.push_back(counts.misses - m_counts.back().misses);
        return misses;
    }

    [[nodiscard]] std::int64_t linesMoved() const
    {
        std::int64_t lines = 0;
        for (int level = 0; level < std::ssize(m_counts); ++level)
            lines += m_memory.tallyAt(level).misses + m_memory.tallyAt(level).writebacks;
        return lines;
    }

    void simulate(const ChunkedLoop& chunked, int sample)
    {
        double weight = 1;
        int dimension = 0;
        for (const PlanNode* node : chunked.path) {
            const Range all = node->iterations(m_variables);
            const std::int64_t trips = all.size();
            if (trips == 0)
                return;
            const std::int64_t iteration = quasiRandomChoice(sample, dimension, trips);
            dimension += trips > 1 ? 1 : 0;
            m_variables[node->variable] = all.low + iteration;
            weight *= static_cast<double>(trips);
            if (node != chunked.path.back())
                continue;
            const std::int64_t begin = iteration - iteration % chunked.chunkIterations;
            const std::int64_t end = std::min(trips, begin + chunked.chunkIterations);
            weight /= static_cast<double>(end - begin);
            // Moving the arrays to fresh addresses is quicker than emptying the caches.
            m_offsetBytes = (m_offsetBytes + m_plan.endAddress) % kIndexLimit;
            play(*node, all.low + chunked.windowStart(iteration), all.low + begin);
            addCounts(-weight);
            play(*node, all.low + begin, all.low + end);
            addCounts(weight);
        }
    }

    void play(const PlanNode& loop, std::int64_t begin, std::int64_t end)
    {
        m_walker.restart(loop, m_variables, begin, end, 0, m_offsetBytes);
        while (const AccessSweep* sweep = m_walker.next(kIndexLimit))
            m_player.play(*sweep, m_memory, 0);
    }

    void addCounts(double weight)
    {
        for (int level = 0; level < std::ssize(m_counts); ++level) {
            WindowCounts& counts = m_counts[level];
            const LevelTally tally = m_memory.tallyAt(level);
            counts.misses += weight * tally.misses;
            counts.passedWrites += weight * tally.passedWrites;
            counts.writeArounds += weight * tally.writeArounds;
            counts.prefetches += weight * tally.prefetches;
            counts.usefulPrefetches += weight * tally.usefulPrefetches;
            for (int slot = 0; slot < std::ssize(counts.missesBySlot); ++slot)
                counts.missesBySlot[slot] += weight * m_memory.missesAt(level, slot);
        }
    }

    const Plan& m_plan;
    Memory m_memory;
    SweepPlayer m_player;
    Walker m_walker;
    std::vector<std::int64_t> m_variables;
    std::int64_t m_offsetBytes = 0;
    std::vector<WindowCounts> m_counts;
};

} // namespace

void WindowCounts::add(const WindowCounts& other, double times)
{
    for (std::size_t slot = 0; slot < missesBySlot.size(); ++slot)
        missesBySlot[slot] += times * other.missesBySlot[slot];
    misses += times * other.misses;
    passedWrites += times * other.passedWrites;
    writeArounds += times * other.writeArounds;
    prefetches += times * other.prefetches;
    usefulPrefetches += times * other.usefulPrefetches;
}

double effortOf(const Plan& plan, const PlanNode& node, std::int64_t lineBytes)
{
    if (node.kind == PlanNode::Kind::Statement)
        return node.runs * kStreamEffort + accessesIn(node) * kNewLineEffort;
    if (node.isFlat || node.hasUniformRows)
        return flatEffort(plan, node.isFlat ? node : node.body.front(), lineBytes,
                          node.hasUniformRows) +
               node.runs * kStreamEffort * (node.endSite - node.firstSite);
    double effort = node.bodyRuns * kStreamEffort;
    for (const PlanNode& child : node.body)
        effort += effortOf(plan, child, lineBytes);
    return effort;
}

std::vector<ChunkedLoop> chunkedLoopsOf(const Plan& plan, std::int64_t lineBytes,
                                        double chunkEffort)
{
    std::vector<ChunkedLoop> chunkedLoops;
    std::vector path{&plan.root};
    findChunkedLoops(plan, path, lineBytes, chunkEffort, chunkedLoops);
    return chunkedLoops;
}

std::vector<WindowCounts> sampleWindows(const Plan& plan, const Cpu& cpu,
                                        const std::vector<ChunkedLoop>& chunkedLoops, int windows)
{
    if (!QuickHierarchy::suits(cpu))
        return WindowSampler(plan, cpu, Hierarchy(cpu)).run(chunkedLoops, windows);
    return WindowSampler(plan, cpu, QuickHierarchy(cpu, static_cast<int>(plan.slotOwners.size())))
        .run(chunkedLoops, windows);
}

} // namespace tilescope::inline model::inline cpu
