#include "core/model/cpu/count.h"

#include "core/analysis/sites.h"
#include "core/analysis/work_counter.h"
#include "core/base/text.h"
#include "core/model/count_limit.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/quick_hierarchy.h"
#include "core/model/cpu/simulation.h"
#include "core/model/cpu/sweep_player.h"

namespace tilescope::inline model::inline cpu {
namespace {

/// The `Caches` of a Simulation that covers every set. `Memory` is Hierarchy or QuickHierarchy.
template <typename Memory>
struct WholeCaches {
    Memory memory;
    SweepPlayer player;

    void play(const AccessSweep& sweep, int core) { player.play(sweep, memory, core); }
    [[nodiscard]] static std::int64_t accessBudget() { return kIndexLimit; }
    [[nodiscard]] std::int64_t invalidations() const { return memory.tallyAt(0).invalidations; }
    [[nodiscard]] LevelTally tallyAt(int level) const { return memory.tallyAt(level); }
    [[nodiscard]] std::int64_t missesAt(int level, int slot) const
    {
        return memory.missesAt(level, slot);
    }
};

} // namespace

Cpu cpuUsedBy(const Plan& plan, Cpu cpu)
{
    if (!plan.usesManyCores())
        cpu.cores = 1;
    return cpu;
}

Result<bool> isShortEnoughForCauses(const Nest& nest, const Inputs& inputs,
                                    const Progress& progress)
{
    if (const Work work = countWork(nest); work.isKnown)
        return work.accesses <= kMostAccessesWithCauses;
    return followRun(nest, inputs, kMostAccessesWithCauses + 1, progress.part(0, 0))
        .map([](const FollowedRun& start) { return !start.isCutShort; });
}

std::optional<CacheCounts> countPlan(const Plan& plan, const Cpu& cpu, std::int64_t accesses,
                                     int buckets, const Progress& progress, bool findsCauses,
                                     DataRun* run)
{
    const Cpu used = cpuUsedBy(plan, cpu);
    const auto simulateOn = [&](auto memory) {
        WholeCaches<decltype(memory)> caches{std::move(memory), SweepPlayer(used.levels.front())};
        Simulation simulation(plan, used, caches, accesses, buckets, progress);
        return run ? simulation.follow(*run) : simulation.walk();
    };
    if (!findsCauses && used.cores == 1 && QuickHierarchy::suits(used))
        return simulateOn(QuickHierarchy(used, static_cast<int>(plan.slotOwners.size())));
    return simulateOn(Hierarchy(used, findsCauses));
}

Result<CacheCounts> countCaches(const Nest& nest, const Cpu& cpu, const CacheOptions& options,
                                const Progress& progress)
{
    const Work work = countWork(nest);
    if (work.isKnown && isSaturated(work.statements))
        return tooManyToCount();
    if (work.isKnown && work.accesses > kMostSimulatedAccesses) {
        return badInput({},
                        msg("This run makes more than %1 accesses, too many to simulate exactly.",
                            withCommas(kMostSimulatedAccesses)),
                        msg("Use %1, or make the sizes smaller.", code("--estimate")));
    }
    const Result<bool> findsCauses =
        options.causes ? *options.causes : isShortEnoughForCauses(nest, options.inputs, progress);
    if (!findsCauses)
        return failureOf(findsCauses);
    const Plan plan = planOf(nest, cpu.cores);
    std::optional<DataRun> run;
    if (!plan.isExact()) {
        run.emplace(nest, plan, options.inputs, cpu.levels.front());
        const std::int64_t mostAccesses = work.isKnown ? kIndexLimit : options.mostAccesses;
        if (const Result<void> started = run->start(mostAccesses, progress.part(0, 0)); !started)
            return failureOf(started);
    }
    std::optional<CacheCounts> counts =
        countPlan(plan, cpu, work.isKnown ? work.accesses : 0, options.buckets, progress,
                  *findsCauses, run ? &*run : nullptr);
    if (run && run->state() == DataRun::State::Failed)
        return run->failure(progress.part(1, 1));
    if (!counts)
        return cancelled();
    if (isSaturated(counts->statements))
        return tooManyToCount();
    counts->hasCauses = *findsCauses;
    if (run && !work.isKnown) {
        counts->runs = run->runCounts();
        counts->isCutShort = run->state() == DataRun::State::CutShort;
    }
    return std::move(*counts);
}

Result<FollowedRun> followRun(const Nest& nest, const Inputs& inputs, std::int64_t mostAccesses,
                              const Progress& progress)
{
    constexpr std::int64_t kAccessesPerReport = 1 << 18;
    const Plan plan = planOf(nest, 1);
    DataRun run(nest, plan, inputs, {.sizeBytes = 64, .lineBytes = 64, .ways = 1});
    if (const Result<void> started = run.start(mostAccesses, progress.part(0, 0)); !started)
        return failureOf(started);
    NoCaches memory;
    while (run.state() == DataRun::State::Running) {
        run.advance(memory, kAccessesPerReport);
        const auto most = static_cast<double>(std::min(mostAccesses, kMostFollowedSteps));
        if (!progress.proceed(std::min(1.0, static_cast<double>(run.accesses()) / most)))
            return cancelled();
    }
    if (run.state() == DataRun::State::Failed)
        return run.failure(progress.part(1, 1));
    return FollowedRun{run.runCounts(), run.accesses(), run.state() == DataRun::State::CutShort};
}

Result<Work> countWorkByRunning(const Nest& nest, const Inputs& inputs, const Progress& progress)
{
    if (!hasJumps(nest.body) || hasLaunch(nest.body))
        return countWork(nest);
    return followRun(nest, inputs, kIndexLimit, progress).map([&](const FollowedRun& run) {
        const WorkCounter counter(nest);
        const SiteTable sites(nest);
        std::vector<std::int64_t> variables;
        Work work;
        for (const Site& site : sites.all())
            if (site.statement != nullptr)
                work.add(counter.of(site.path.back().node(), variables),
                         run.runs.sites[site.number]);
        return Work{work.statements, run.accesses, work.operations};
    });
}

} // namespace tilescope::inline model::inline cpu
