#include "core/model/cpu/playback/parallel_run.h"

#include "core/ir/rewriting.h"
#include "core/model/cpu/plan_counter.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {

/// What all copies of a run share.
struct ParallelRun::Program {
    Plan plan;
    SiteTable sites;
    WorkCounter counter;
    /// By the plan's site. The plan may have been made from a rewritten copy of the nest, which has
    /// the same sites with the same accesses to memory. These point into the nest itself.
    std::vector<const Expr*> references;
    std::vector<const Loop*> loops; ///< By LoopId.
    int mostCores = 1;

    Program(const Nest& nest, Plan planned, int cores)
        : plan(std::move(planned)), sites(nest), counter(nest), loops(nest.loopCount)
    {
        for (const Site& site : sites.all())
            for (const SiteAccess& access : site.accesses)
                if (access.isInMemory)
                    references.push_back(access.reference);
        forEach<Loop>(nest.body, [&](const Loop& loop) { loops[loop.id] = &loop; });
        const std::vector<Range> ranges = loopRanges(nest);
        forEachNode(plan.root, [&](const PlanNode& node) {
            if (node.isParallel)
                mostCores = static_cast<int>(
                    std::clamp<std::int64_t>(mostTrips(*node.loop, ranges), mostCores, cores));
        });
    }
};

std::optional<ParallelRun> ParallelRun::of(const Nest& nest, int cores)
{
    const auto isParallel = [](const Loop& loop) { return loop.mode == Loop::Mode::Parallel; };
    if (cores == 1 || !anyNode<Loop>(nest.body, isParallel))
        return std::nullopt;
    Plan plan = planOf(nest, cores);
    if (!plan.usesManyCores())
        return std::nullopt;
    return ParallelRun(std::make_shared<const Program>(nest, std::move(plan), cores), cores);
}

ParallelRun::ParallelRun(std::shared_ptr<const Program> program, int cores)
    : m_program(std::move(program)),
      m_cores(cores),
      m_serial(m_program->plan, true),
      m_interleaver(m_program->plan, cores, true),
      m_places(m_program->mostCores)
{
}

void ParallelRun::startLoop(const PlanNode* loop)
{
    m_loop = loop;
    if (loop)
        m_interleaver.start(*loop, m_serial.variables());
}

bool ParallelRun::loadSweep(std::int64_t invalidations)
{
    constexpr std::int64_t kMostSerialAccesses = 4096;
    // Nothing that is shown changes until an access has been found, so the last one stays current.
    const PlanNode* const lastLoop = m_loop;
    for (bool isNewPart = m_sweepAccesses == 0;;) {
        const AccessSweep* sweep =
            m_loop ? m_interleaver.next(invalidations) : m_serial.next(kMostSerialAccesses);
        if (!sweep && !m_loop) {
            m_loop = lastLoop;
            return false;
        }
        if (!sweep || sweep->parallelLoop) {
            startLoop(sweep ? sweep->parallelLoop : nullptr);
            isNewPart = true;
        } else if (sweep->accesses() > 0) {
            if (isNewPart)
                for (Place& place : m_places)
                    place.site = nullptr;
            const int core = m_loop ? m_interleaver.core() : 0;
            if (isNewPart || core < m_core || (m_loop && m_interleaver.hasFinished(m_leader)))
                m_leader = core;
            m_core = core;
            m_sweepAccesses = sweep->accesses();
            m_done = 0;
            return true;
        }
    }
}

bool ParallelRun::advance(std::int64_t invalidations)
{
    if (m_done == m_sweepAccesses && !loadSweep(invalidations))
        return false;
    const Plan& plan = m_program->plan;
    const int number = walker().originOf(m_done++, m_variables);
    const PlanSite& planSite = plan.sites[number];
    const Site& site = m_program->sites.all()[planSite.source];

    Place& place = m_places[m_core];
    bool isSameInstance = place.site == &site && number > place.planSite;
    place.variables.resize(plan.loopValues.size());
    for (const Loop* loop : site.loops) {
        const std::int64_t value = valueAt(plan.loopValues[loop->id], m_variables);
        isSameInstance = std::exchange(place.variables[loop->id], value) == value && isSameInstance;
    }
    if (!isSameInstance)
        place.accesses.clear();
    place.site = &site;
    place.planSite = number;
    place.accesses.push_back(
        {m_program->references[number], planSite.isWrite, walker().sweep().addressOf(m_done - 1)});
    ++m_position;
    return true;
}

void ParallelRun::seek(std::int64_t position)
{
    m_interleaver.keepTurnsShort();
    const ParallelRun start = *this;
    // Where counts were sampled, the run may end a little before the requested position.
    for (std::int64_t back = 0; back <= position; back = 2 * back + 1) {
        *this = start;
        PlanCounter counter(m_program->plan, m_program->counter);
        std::int64_t passed = m_serial.skip(position - back, counter);
        Walker ahead = m_serial;
        if (const AccessSweep* sweep = ahead.next(1); sweep && sweep->parallelLoop) {
            m_serial = ahead;
            startLoop(sweep->parallelLoop);
            counter.remember(*m_loop, m_serial.variables());
            passed += m_interleaver.skip(position - back - passed, counter);
        }
        m_position = passed - 1;
        if (loadSweep(0))
            return;
    }
    *this = start;
}

int ParallelRun::slot() const
{
    return m_program->plan.sites[m_places[m_core].planSite].slot;
}

std::optional<CoreBlock> ParallelRun::blockOf(int core) const
{
    if (!m_loop)
        return std::nullopt;
    std::vector<std::int64_t> variables = m_variables;
    const Range block = blockOfCore(m_loop->iterations(variables), core, m_cores);
    if (block.size() == 0)
        return std::nullopt;
    const auto valueIn = [&](std::int64_t iteration) {
        variables[m_loop->variable] = iteration;
        return valueAt(m_program->plan.loopValues[m_loop->variable], variables);
    };
    const std::int64_t first = valueIn(block.low);
    const std::int64_t last = valueIn(block.high);
    return CoreBlock{m_program->loops[m_loop->variable],
                     {std::min(first, last), std::max(first, last)}};
}

bool ParallelRun::hasFinished(int core) const
{
    return m_loop != nullptr && core != m_core && m_interleaver.hasFinished(core);
}

void ParallelRun::show(int core, Trace& trace) const
{
    const Place& place = m_places[core];
    trace.moveTo(m_position, *place.site, place.variables, place.accesses);
}

std::vector<ArrayId> ParallelRun::arraysOfEachCore() const
{
    std::set<ArrayId> arrays;
    for (const PlanSite& site : m_program->plan.sites)
        if (site.isPerCore)
            arrays.insert(site.array);
    return {arrays.begin(), arrays.end()};
}

std::int64_t ParallelRun::copyDistanceBytes() const
{
    return m_program->plan.endAddress;
}

} // namespace tilescope::inline model::inline cpu
