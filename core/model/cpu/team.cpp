#include "core/model/cpu/team.h"

#include "core/model/cpu/execution_counts.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/spread.h"
#include "core/model/cpu/sweep_player.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kLongestTurnAccesses = 4096;
/// Accesses times cores, since a miss asks each of them: a few milliseconds.
constexpr double kFightEffort = 100e3;
constexpr int kMostFightSamples = 256;

using Path = std::vector<const PlanNode*>;

void findSharedLoops(Path& path, std::vector<Path>& found)
{
    if (path.back()->isShared) {
        found.push_back(path);
        return;
    }
    for (const PlanNode& child : path.back()->body) {
        path.push_back(&child);
        findSharedLoops(path, found);
        path.pop_back();
    }
}

/// Sets the loops around the path's end to one of their iterations. False if that does not run.
bool chooseRun(const Path& path, int sample, std::vector<std::int64_t>& variables)
{
    for (int depth = 0; depth + 1 < std::ssize(path); ++depth) {
        const Range all = path[depth]->iterations(variables);
        if (all.size() == 0)
            return false;
        variables[path[depth]->variable] = all.low + spreadChoice(sample, depth, all.size());
    }
    return true;
}

/// Each invalidation is taken to cost one miss, of the references to the arrays that are written.
void addFights(const Plan& plan, const PlanNode& loop, const Hierarchy& caches, double weight,
               std::vector<Fights>& fights)
{
    for (int level = 0; level < std::ssize(fights); ++level) {
        std::vector<double> misses(plan.slotOwners.size());
        for (const PlanSite& site : plan.sitesIn(loop)) {
            if (plan.isWrittenIn(loop, site.array))
                misses[site.slot] = static_cast<double>(caches.missesAt(level, site.slot));
        }
        const double all = std::max(1.0, std::reduce(misses.begin(), misses.end()));
        const double lost = weight * static_cast<double>(caches.tallyAt(level).invalidations);
        fights[level].invalidations += lost;
        for (std::size_t slot = 0; slot < misses.size(); ++slot)
            fights[level].missesBySlot[slot] += lost * misses[slot] / all;
    }
}

} // namespace

bool Team::run(const PlanNode& loop, std::span<const std::int64_t> variables, const Play& play)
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
    std::int64_t turn = 1;
    for (bool isBusy = true; isBusy;) {
        isBusy = false;
        const std::int64_t before = m_invalidations;
        for (int core = 0; core < cores; ++core) {
            for (std::int64_t left = turn; left > 0;) {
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
        turn = m_invalidations > before ? 1 : std::min(2 * turn, kLongestTurnAccesses);
    }
    return true;
}

std::vector<Fights> sampleFights(const Plan& plan, Cpu cpu)
{
    while (!cpu.levels.empty() && cpu.levels.back().copiesFor(cpu.cores) == 1)
        cpu.levels.pop_back();
    std::vector<Fights> fights(cpu.levels.size(), {0, std::vector<double>(plan.slotOwners.size())});
    if (fights.empty())
        return fights;
    Path root{&plan.root};
    std::vector<Path> paths;
    findSharedLoops(root, paths);
    std::vector<std::int64_t> variables(plan.variableCount);
    SweepPlayer player(cpu.levels.front());
    for (const Path& path : paths) {
        const PlanNode& loop = *path.back();
        Hierarchy caches(cpu);
        Team team(plan, cpu.cores);
        double played = 0;
        double effortLeft = kFightEffort / static_cast<double>(paths.size());
        const Team::Play play = [&](const AccessSweep& sweep, int core) {
            player.play(sweep, caches, core);
            played += static_cast<double>(sweep.accesses());
            effortLeft -= static_cast<double>((sweep.accesses() + 1) * std::min(cpu.cores, 16));
            return effortLeft > 0 ? std::optional(caches.tallyAt(0).invalidations) : std::nullopt;
        };
        for (int sample = 0; sample < std::min<double>(loop.runs, kMostFightSamples); ++sample) {
            if (chooseRun(path, sample, variables) && !team.run(loop, variables, play))
                break;
        }
        addFights(plan, loop, caches, accessesIn(loop) / std::max(1.0, played), fights);
    }
    return fights;
}

} // namespace tilescope::inline model::inline cpu
