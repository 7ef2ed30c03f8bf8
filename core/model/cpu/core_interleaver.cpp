#include "core/model/cpu/core_interleaver.h"

#include "core/model/cpu/execution_counts.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/plan_counter.h"
#include "core/model/cpu/quasi_random.h"
#include "core/model/cpu/sweep_player.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kLongestTurnAccesses = 4096;
/// What a core has done so far is at least this many of its next turn.
constexpr std::int64_t kLeastTurns = 256;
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

Range blockOfCore(Range iterations, int core, int cores)
{
    const std::int64_t trips = iterations.size();
    const auto startOf = [&](std::int64_t each) {
        return iterations.low + trips / cores * each + std::min(trips % cores, each);
    };
    return {startOf(core), startOf(core + 1) - 1};
}

bool CoreInterleaver::run(const PlanNode& loop, std::span<const std::int64_t> variables,
                          const Play& play)
{
    start(loop, variables);
    while (const AccessSweep* sweep = next(m_invalidations)) {
        const std::optional<std::int64_t> invalidations = play(*sweep, m_core);
        if (!invalidations)
            return false;
        m_invalidations = *invalidations;
    }
    return true;
}

void CoreInterleaver::start(const PlanNode& loop, std::span<const std::int64_t> variables)
{
    m_loop = &loop;
    m_iterations = loop.iterations(variables);
    const int cores = static_cast<int>(std::min<std::int64_t>(m_iterations.size(), m_cores));
    if (std::ssize(m_walkers) < std::max(cores, 1))
        m_walkers.resize(std::max(cores, 1), Walker(*m_plan, m_notesOrigins));
    for (int core = 0; core < cores; ++core) {
        const Range block = blockOfCore(m_iterations, core, m_cores);
        m_walkers[core].restart(loop, variables, block.low, block.high + 1, core);
    }
    m_isFinished.assign(cores, false);
    m_core = 0;
    m_turnAccesses = m_accessesLeft = 1;
    m_invalidationsBeforeRound = m_invalidations;
    m_isRoundBusy = false;
}

const AccessSweep* CoreInterleaver::next(std::int64_t invalidations)
{
    m_invalidations = invalidations;
    const auto cores = static_cast<int>(m_isFinished.size());
    for (;; ++m_core, m_accessesLeft = m_turnAccesses) {
        if (m_core == cores) {
            if (!std::exchange(m_isRoundBusy, false))
                return nullptr;
            const std::int64_t longest = std::clamp<std::int64_t>(
                m_played / cores / kLeastTurns, 1, m_keepsTurnsShort ? 1 : kLongestTurnAccesses);
            m_turnAccesses = m_invalidations > m_invalidationsBeforeRound
                                 ? 1
                                 : std::min(2 * m_turnAccesses, longest);
            m_invalidationsBeforeRound = m_invalidations;
            m_core = 0;
            m_accessesLeft = m_turnAccesses;
        }
        if (m_accessesLeft <= 0)
            continue;
        if (const AccessSweep* sweep = m_walkers[m_core].next(m_accessesLeft)) {
            m_accessesLeft -= sweep->accesses();
            m_played = saturatedSum(m_played, sweep->accesses());
            m_isRoundBusy = true;
            return sweep;
        }
        m_isFinished[m_core] = true;
    }
}

std::int64_t CoreInterleaver::skip(std::int64_t mostAccesses, const PlanCounter& counter)
{
    const auto cores = static_cast<int>(m_isFinished.size());
    std::vector<std::int64_t> lengths(cores);
    for (int core = 0; core < cores; ++core)
        lengths[core] = counter
                            .startOf(*m_loop, m_walkers[core].variables(),
                                     blockOfCore(m_iterations, core, m_cores), kIndexLimit)
                            .accesses;
    // The cores with the shortest blocks finish, and the others share what is left.
    std::ranges::sort(lengths);
    std::int64_t each = 0;
    for (int finished = 0; finished < cores; ++finished) {
        each = mostAccesses / (cores - finished);
        if (each < lengths[finished])
            break;
        mostAccesses -= lengths[finished];
    }
    std::int64_t passed = 0;
    for (int core = 0; core < cores; ++core)
        passed += m_walkers[core].skip(each, counter);
    return passed;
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
        interleaver.allowLongTurns();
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
