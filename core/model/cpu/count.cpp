#include "core/model/cpu/count.h"

#include "core/analysis/work.h"
#include "core/base/text.h"
#include "core/ir/interpreter.h"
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

/// Runs the interpreter to get the diagnostic for a DataRun that failed.
Failure faultOf(const Nest& nest, const Inputs& inputs, const Progress& progress)
{
    constexpr int kStepsPerReport = 1 << 14;
    Interpreter interpreter(nest, {.inputs = inputs});
    for (std::int64_t steps = 1; steps % kStepsPerReport != 0 || progress.proceed(1); ++steps) {
        const Result<const Executed*> executed = interpreter.next();
        if (!executed)
            return failureOf(executed);
        if (!*executed)
            break;
    }
    return cancelled();
}

} // namespace

Cpu cpuUsedBy(const Plan& plan, Cpu cpu)
{
    if (!plan.usesManyCores())
        cpu.cores = 1;
    return cpu;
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
    if (isSaturated(work.statements))
        return tooManyToCount();
    if (work.accesses > kMostSimulatedAccesses) {
        return badInput({},
                        msg("This run makes more than %1 accesses, too many to simulate exactly.",
                            withCommas(kMostSimulatedAccesses)),
                        msg("Use %1, or make the sizes smaller.", code("--estimate")));
    }
    const bool findsCauses = options.causes.value_or(work.accesses <= kMostAccessesWithCauses);
    const Plan plan = planOf(nest, cpu.cores);
    std::optional<DataRun> run;
    if (!plan.isExact())
        run.emplace(nest, plan, options.inputs, cpu.levels.front());
    std::optional<CacheCounts> counts = countPlan(plan, cpu, work.accesses, options.buckets,
                                                  progress, findsCauses, run ? &*run : nullptr);
    if (run && run->state() == DataRun::State::Failed)
        return faultOf(nest, options.inputs, progress);
    if (!counts)
        return cancelled();
    if (isSaturated(counts->statements))
        return tooManyToCount();
    counts->hasCauses = findsCauses;
    return std::move(*counts);
}

} // namespace tilescope::inline model::inline cpu
