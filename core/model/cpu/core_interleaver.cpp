#include "core/model/cpu/core_interleaver.h"

#include "core/model/cpu/execution_counts.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/quasi_random.h"
#include "core/model/cpu/sweep_player.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kLongestQuantumAccesses = 4096;
/// The budget in accesses times cores, since a miss snoops every core. It takes a few milliseconds.
constexpr double kCoherenceEffort = 100e3;
constexpr int kMostCoherenceSamples = 256;

using Path = std::vector<const PlanNode*>;

void findParallelLoops(Path& path, std::vector<Path>& found)
{
    if (path.back()->isParallel) {
        found.push_back(path);
        return;
    }
    for (const PlanNode& child : path.back()->body) {
        path.push_back(&child);
        findParallelLoops(path, found);
        path.pop_back();
    }
}

/// Picks an iteration of each loop around the path's last node. False if the node is not reached.
bool chooseRun(const Path& path, int sample, std::vector<std::int64_t>& variables)
{
    for (int depth = 0; depth + 1 < std::ssize(path); ++depth) {
        const Range all = path[depth]->iterations(variables);
        if (all.size() == 0)
            return false;
        variables[path[depth]->variable] = all.low + quasiRandomChoice(sample, depth, all.size());
    }
    return true;
}

/// Each invalidation is assumed to cost one miss, shared among the references to written arrays.
void addCoherenceMisses(const Plan& plan, const PlanNode& loop, const Hierarchy& caches,
                        double weight, std::vector<CoherenceMisses>& coherence)
{
    for (int level = 0; level < std::ssize(coherence); ++level) {
        std::vector<double> misses(plan.slotOwners.size());
        for (const PlanSite& site : plan.sitesIn(loop)) {
            if (plan.isWrittenIn(loop, site.array))
                misses[site.slot] = static_cast<double>(caches.missesAt(level, site.slot));
        }
        const double all = std::max(1.0, std::reduce(misses.begin(), misses.end()));
        const double lost = weight * static_cast<double>(caches.tallyAt(level).invalidations);
        coherence[level].invalidations += lost;
        for (std::size_t slot = 0; slot < misses.size(); ++slot)
            coherence[level].missesBySlot[slot] += lost * misses[slot] / all;
    }
}

} // namespace

bool CoreInterleaver::run(const PlanNode& loop, std::span<const std::int64_t> variables,
                          const Play& play)
{
    std::int64_t begin = loop.lower.evaluate(variables);
    const std::int64_t trips = loop.upper.evaluate(variables) - begin;
    const int cores = static_cast<int>(std::clamp<std::int64_t>(trips, 0, m_cores));
    m_walkers.resize(std::max(coresUsed(), cores), Walker(m_plan));
    for (int core = 0; core < cores; ++core) {
        const std::int64_t end = begin + trips / cores + (core < trips % cores ? 1 : 0);
        m_walkers[core].restart(loop, variables, begin, end, core);
        begin = end;
    }
    std::int64_t quantum = 1;
    for (bool isBusy = true; isBusy;) {
        isBusy = false;
        const std::int64_t before = m_invalidations;
        for (int core = 0; core < cores; ++core) {
            for (std::int64_t left = quantum; left > 0;) {
                const AccessSweep* sweep = m_walkers[core].next(left);
                if (!sweep)
                    break;
                const std::optional<std::int64_t> invalidations = play(*sweep, core);
                if (!invalidations)
                    return false;
                m_invalidations = *invalidations;
                left -= sweep->accesses();
                isBusy = true;
            }
        }
        quantum = m_invalidations > before ? 1 : std::min(2 * quantum, kLongestQuantumAccesses);
    }
    return true;
}

std::vector<CoherenceMisses> sampleCoherenceMisses(const Plan& plan, Cpu cpu)
{
    while (!cpu.levels.empty() && cpu.levels.back().copiesFor(cpu.cores) == 1)
        cpu.levels.pop_back();
    std::vector<CoherenceMisses> coherence(cpu.levels.size(),
                                           {0, std::vector<double>(plan.slotOwners.size())});
    if (coherence.empty())
        return coherence;
    Path root{&plan.root};
    std::vector<Path> paths;
    findParallelLoops(root, paths);
    std::vector<std::int64_t> variables(plan.variableCount);
    SweepPlayer player(cpu.levels.front());
    for (const Path& path : paths) {
        const PlanNode& loop = *path.back();
        Hierarchy caches(cpu);
        CoreInterleaver interleaver(plan, cpu.cores);
        double played = 0;
        double effortLeft = kCoherenceEffort / static_cast<double>(paths.size());
        const CoreInterleaver::Play play = [&](const AccessSweep& sweep, int core) {
            player.play(sweep, caches, core);
            played += static_cast<double>(sweep.accesses());
            effortLeft -= static_cast<double>((sweep.accesses() + 1) * std::min(cpu.cores, 16));
            return effortLeft > 0 ? std::optional(caches.tallyAt(0).invalidations) : std::nullopt;
        };
        for (int sample = 0; sample < std::min<double>(loop.runs, kMostCoherenceSamples);
             ++sample) {
            if (chooseRun(path, sample, variables) && !interleaver.run(loop, variables, play))
                break;
        }
        addCoherenceMisses(plan, loop, caches, accessesIn(loop) / std::max(1.0, played), coherence);
    }
    return coherence;
}

} // namespace tilescope::inline model::inline cpu
