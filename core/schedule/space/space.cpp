#include "core/schedule/space/space.h"

#include "core/analysis/boxes.h"
#include "core/base/text.h"
#include "core/schedule/jumps.h"
#include "core/schedule/space/dependences.h"
#include "core/schedule/space/placing.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace tilescope::inline schedule::inline space {
namespace {

using Verdict = StepOutcome::Verdict;

/// The nest and the step outcome of an `IterationSpace::Stage`.
struct StagedNest {
    const StepOutcome* outcome = nullptr;
    std::shared_ptr<const Nest> nest;
    bool isIllegal = false; ///< Its step is refused, or this or an earlier one is forced.
};

std::vector<StagedNest> stagesOf(const Nest& original, const Scheduled& scheduled,
                                 const Parameters& parameters, const Machine& machine)
{
    std::vector<StagedNest> stages{{.nest = std::make_shared<const Nest>(original)}};
    bool isForced = false;
    for (const StepOutcome& step : scheduled.steps) {
        isForced |= step.verdict == Verdict::Forced;
        if (step.verdict == Verdict::Refused) {
            const auto unproved =
                applySchedule(*step.after, step.text, parameters, machine, {.proves = false});
            stages.push_back({&step, unproved ? unproved->nest : step.after, true});
        } else if (step.verdict != Verdict::Invalid) {
            stages.push_back({&step, step.after, isForced});
        }
    }
    if (hasJumps(original.body))
        for (StagedNest& stage : stages)
            stage.nest = std::make_shared<const Nest>(withOnlyCountedLoops(*stage.nest));
    return stages;
}

/// The stage's own witness, or else the first, so that all stages show the same loops.
const Witness* witnessToShow(const std::vector<StagedNest>& stages, int stage)
{
    const auto hasWitness = [](const StagedNest& s) { return s.outcome && s.outcome->witness; };
    const auto found = hasWitness(stages[stage]) ? stages.begin() + stage
                                                 : std::ranges::find_if(stages, hasWitness);
    return found == stages.end() ? nullptr : &*found->outcome->witness;
}

void describeSlice(IterationSpace& space, const Nest& original, const Slice& slice)
{
    const SlicedStatement& main = slice.statements[slice.main];
    space.mainStatement = slice.main;
    space.held = slice.held;
    space.isCut = slice.isCut;
    for (const SlicedStatement& statement : slice.statements)
        space.statements.push_back(statement.name);
    for (const int axis : main.axes)
        space.loops.push_back(loopLabel(original, main.loops[axis]->id));
    forEach<Loop>(original.body, [&](const Loop& loop) {
        space.allLoops.push_back(loopLabel(original, loop.id));
    });
}

/// Puts the points and arrows of one stage into the space.
class StageDrawer {
public:
    StageDrawer(IterationSpace& space, const Nest& original, const StagedNest& stage,
                const Slice& slice)
        : m_space(space),
          m_original(original),
          m_stage(stage),
          m_slice(slice),
          m_sites(sitesOf(*stage.nest)),
          m_instances(locate(*stage.nest, m_sites, slice.statements))
    {
        for (const LocatedInstance& instance : m_instances)
            m_positions.emplace(instance.key, m_positions.size());
    }

    void draw()
    {
        m_space.sliceSize = static_cast<int>(m_instances.size());
        const StepOutcome* step = m_stage.outcome;
        std::optional<int> source;
        std::optional<int> sink;
        if (step && step->witness) {
            source = positionOf(step->witness->source);
            sink = positionOf(step->witness->sink);
        }
        place(m_space, m_original, *m_stage.nest, m_slice, m_instances);
        addArrows();
        describeNesting();
        if (step)
            m_space.notes = step->notes;
        if (step && step->problem)
            m_space.refusal = {*step->problem, step->repairs};
        if (source && sink && source != sink)
            addWitness(*step->witness, *source, *sink);
    }

private:
    /// The instance's position in `m_instances`, where it is added if it lies outside the slice.
    /// Empty if a step added its statement.
    std::optional<int> positionOf(const Witness::Instance& instance)
    {
        std::vector<SlicedStatement> statements = m_slice.statements;
        const auto own = std::ranges::find(statements, instance.statement, &SlicedStatement::name);
        const InstanceKey key(own - statements.begin(), instance.iteration);
        if (m_positions.contains(key))
            return m_positions[key];
        if (own == statements.end())
            return std::nullopt;
        own->box = boxAround(instance.iteration);
        std::vector<LocatedInstance> found = locate(*m_stage.nest, m_sites, {*own});
        if (found.empty())
            return std::nullopt;
        m_instances.push_back(std::move(found.front()));
        m_instances.back().key = key;
        return m_instances.size() - 1;
    }

    void addWitness(const Witness& witness, int source, int sink)
    {
        IterationSpace::Refusal& refusal = *m_space.refusal;
        const auto array = m_stage.outcome->after->findArray(witness.array);
        refusal.witness = {.source = source, .sink = sink, .isBroken = true};
        refusal.kind = witness.kind;
        refusal.element =
            array ? m_stage.outcome->after->elementName(*array, witness.element) : witness.array;
        refusal.isSum =
            std::ranges::any_of(m_space.arrows, [&](const IterationSpace::Arrow& arrow) {
                const IterationSpace::Dependence& dependence =
                    m_space.dependences[arrow.dependence];
                return arrow.source == source && dependence.array == witness.array &&
                       dependence.reduction == ReductionKind::Sum && !dependence.isFlow &&
                       witness.source.statement == witness.sink.statement;
            });
        refusal.isRace = runAtOnce(m_instances[source], m_instances[sink]);
        refusal.isBackward = m_instances[sink].time < m_instances[source].time;
    }

    /// A pair of points gets one arrow for each array, whatever the number of its links.
    void addArrows()
    {
        const std::vector<Site> sites = sitesOf(m_original);
        const std::vector<LocatedInstance> written = locate(m_original, sites, m_slice.statements);
        std::map<std::tuple<int, int, ArrayId>, std::vector<Link>> bundles;
        for (const Link& link : linksAmong(written)) {
            const auto source = m_positions.find(written[link.source].key);
            const auto sink = m_positions.find(written[link.sink].key);
            if (source == m_positions.end() || sink == m_positions.end() ||
                !isStillDependent(link, *m_stage.nest, m_instances[source->second],
                                  m_instances[sink->second]))
                continue;
            bundles[{source->second, sink->second, link.sinkAccess->reference->array}].push_back(
                link);
            int& wave = m_space.points[sink->second].wave;
            wave = std::max(wave, m_space.points[source->second].wave + 1);
        }
        for (const IterationSpace::Point& point :
             std::span(m_space.points).first(m_space.sliceSize))
            m_space.waveCount = std::max(m_space.waveCount, point.wave + 1);
        for (const auto& [ends, links] : bundles)
            addArrow({std::get<0>(ends), std::get<1>(ends)}, links);
        mergeLikeDependences();
    }

    void addArrow(IterationSpace::Arrow arrow, const std::vector<Link>& links)
    {
        const Expr& reference = *links.front().sinkAccess->reference;
        const std::pair cause(links.front().sourceAccess, links.front().sinkAccess);
        arrow.dependence = m_causes.emplace(cause, m_causes.size()).first->second;
        if (arrow.dependence == std::ssize(m_space.dependences))
            m_space.dependences.push_back({.array = m_original.arrays[reference.array].name});
        IterationSpace::Dependence& dependence = m_space.dependences[arrow.dependence];
        bool commutes = true;
        for (const Link& link : links) {
            const SiteAccess& a = *link.sourceAccess;
            const SiteAccess& b = *link.sinkAccess;
            const bool isFree = a.commutesWith(b);
            commutes = commutes && isFree;
            if (isFree)
                dependence.reduction = a.reduction;
            dependence.isFlow |= !isFree && !b.isWrite;
            dependence.isAnti |= !isFree && !a.isWrite;
            dependence.isOutput |= !isFree && a.isWrite && b.isWrite;
            dependence.isUncertain |= a.isUncertain || b.isUncertain;
        }
        const LocatedInstance& source = m_instances[arrow.source];
        const LocatedInstance& sink = m_instances[arrow.sink];
        const bool isAtomic = commutes && source.site->statement->isAtomic;
        arrow.isBroken = m_stage.isIllegal && ((arrow.sink < arrow.source && !commutes) ||
                                               (runAtOnce(source, sink) && !isAtomic));
        dependence.isBroken |= arrow.isBroken;
        m_distances[arrow.dependence].insert(m_space.distanceOf(arrow));
        m_space.arrows.push_back(arrow);
    }

    /// The legend needs one line for each array and distance.
    void mergeLikeDependences()
    {
        constexpr std::size_t kMostDistances = 2;
        for (const auto& [dependence, distances] : m_distances)
            if (distances.size() <= kMostDistances)
                m_space.dependences[dependence].distance =
                    joined({distances.begin(), distances.end()}, " ");
        std::vector<IterationSpace::Dependence> merged;
        std::vector<int> newNumbers;
        for (const IterationSpace::Dependence& one : m_space.dependences) {
            auto like = std::ranges::find_if(merged, [&](const IterationSpace::Dependence& other) {
                return other.array == one.array && other.distance == one.distance;
            });
            if (like == merged.end())
                like = merged.insert(like, one);
            using D = IterationSpace::Dependence;
            for (bool D::* flag :
                 {&D::isFlow, &D::isAnti, &D::isOutput, &D::isUncertain, &D::isBroken})
                *like.*flag |= one.*flag;
            if (one.reduction)
                like->reduction = one.reduction;
            newNumbers.push_back(static_cast<int>(like - merged.begin()));
        }
        for (IterationSpace::Arrow& arrow : m_space.arrows)
            arrow.dependence = newNumbers[arrow.dependence];
        m_space.dependences = std::move(merged);
    }

    void describeNesting()
    {
        const auto main = std::ranges::find_if(m_sites, [&](const Site& site) {
            return site.statement->name == m_slice.statements[m_slice.main].name;
        });
        if (main == m_sites.end())
            return;
        for (const Loop* loop : main->loops) {
            m_space.nesting.push_back(loop->name);
            if (loop->mode != Loop::Mode::Serial)
                m_space.parallel.push_back(loop->name);
        }
    }

    IterationSpace& m_space;
    const Nest& m_original;
    const StagedNest& m_stage;
    const Slice& m_slice;
    std::vector<Site> m_sites;
    std::vector<LocatedInstance> m_instances;
    std::map<InstanceKey, int> m_positions; ///< Of those in the slice.
    std::map<std::pair<const SiteAccess*, const SiteAccess*>, int> m_causes;
    std::map<int, std::set<std::string>> m_distances; ///< By dependence.
};

} // namespace

std::string IterationSpace::distanceOf(const Arrow& arrow) const
{
    const auto text = [](std::int64_t number) {
        return (number < 0 ? "−" : "") + std::to_string(std::abs(number));
    };
    const Point& from = points[arrow.source];
    const Point& to = points[arrow.sink];
    const auto bothHave = [&](const auto& titleOf) {
        return !titleOf(panels[from.panel]).empty() && !titleOf(panels[to.panel]).empty();
    };
    std::string distance;
    if (bothHave([&](const Panel& panel) { return bands[panel.band].title; }))
        distance = text(to.row - from.row);
    if (bothHave([](const Panel& panel) { return panel.columns.title; }))
        distance += (distance.empty() ? "" : ", ") + text(to.column - from.column);
    return distance.empty() ? distance : "(" + distance + ")";
}

Result<IterationSpace> iterationSpaceOf(const Nest& program, const Scheduled& scheduled,
                                        const Parameters& parameters, const Machine& machine,
                                        const SpaceChoice& choice)
{
    if (hasLaunch(program.body))
        return badInput(
            {},
            msg("The threads of a kernel written in CUDA have no order of iterations to "
                "draw."),
            msg("Watch the kernel's warps instead."));
    const std::vector<StagedNest> stages = stagesOf(program, scheduled, parameters, machine);
    const Nest& original = *stages.front().nest;
    IterationSpace space;
    space.hasJumps = hasJumps(program.body);
    std::vector<const Nest*> nests;
    for (const StagedNest& stage : stages) {
        const StepOutcome* step = stage.outcome;
        nests.push_back(stage.nest.get());
        space.stages.push_back(
            step ? IterationSpace::Stage{step->text, step->span, step->verdict == Verdict::Refused}
                 : IterationSpace::Stage{});
    }
    const auto refused = std::ranges::find_if(space.stages, &IterationSpace::Stage::isRefused);
    space.stage = std::clamp(choice.stage.value_or(refused - space.stages.begin()), 0,
                             static_cast<int>(stages.size()) - 1);

    const auto slice = chooseSlice(original, nests, witnessToShow(stages, space.stage), choice);
    if (!slice && hasJumps(program.body))
        return badInput({}, msg("Only a run can tell which iterations these loops have."),
                        msg("This page draws loops that count between known bounds."));
    if (!slice)
        return badInput({}, msg("There are no iterations to draw."),
                        msg("Put a statement inside a loop."));
    describeSlice(space, original, *slice);
    StageDrawer(space, original, stages[space.stage], *slice).draw();
    return space;
}

} // namespace tilescope::inline schedule::inline space
