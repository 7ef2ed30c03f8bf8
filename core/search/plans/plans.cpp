#include "core/search/plans/plans.h"

#include "core/model/accelerator/accelerator_model.h"
#include "core/model/accelerator/flatten.h"
#include "core/model/count_limit.h"
#include "core/parse/parser.h"
#include "core/search/plans/schedule_text.h"

#include <algorithm>

namespace tilescope::inline search::inline plans {
namespace {

/// Fixing the dataflow leaves a much smaller space, so a shorter search is enough.
constexpr std::int64_t kDataflowBudget = 12'000;

Result<MapperPlan> bestPlan(const Nest& nest, const Accelerator& machine,
                            const MapperOptions& options, const Progress& progress)
{
    const Result<MapperResult> found = searchMappings(nest, machine, options, progress);
    if (!found)
        return failureOf(found);
    if (found->wasStopped)
        return cancelled();
    return planOf(found->best.mapping, nest, machine);
}

Result<std::vector<DataflowPlan>>
planEach(const std::function<Result<MapperPlan>(Dataflow, const Progress&)>& planOne,
         const Progress& progress)
{
    std::vector<DataflowPlan> plans;
    for (const Dataflow dataflow : kStationaryDataflows) {
        const double share = 1.0 / kStationaryDataflows.size();
        Result<MapperPlan> plan =
            planOne(dataflow, progress.part(plans.size() * share, (plans.size() + 1) * share));
        if (!plan && plan.error().kind != Diagnostic::Kind::Refusal)
            return failureOf(plan);
        plans.push_back({dataflow, std::move(plan)});
    }
    return plans;
}

Result<LayerPlans> planLayer(const Layer& layer, const Accelerator& machine,
                             const NetworkOptions& options, const Progress& progress)
{
    LayerPlans plans{layer, programOf(layer.shape)};
    const Result<ParsedProgram> parsed = parseProgram(plans.program);
    if (!parsed)
        return failureOf(parsed);
    const double share = options.comparesDataflows ? 0.5 : 1;
    Result<MapperPlan> best =
        bestPlan(parsed->nest, machine, options.mapper, progress.part(0, share));
    if (!best)
        return failureOf(best);
    plans.best = std::move(*best);
    if (!options.comparesDataflows)
        return plans;
    const Objective objective = options.mapper.objective;
    auto each = planEach(
        [&](Dataflow dataflow, const Progress& part) {
            return bestPlan(parsed->nest, machine, {objective, dataflow, kDataflowBudget}, part);
        },
        progress.part(share, 1));
    if (!each)
        return failureOf(each);
    plans.byDataflow = std::move(*each);
    for (const auto& [dataflow, plan] : plans.byDataflow) {
        if (plan && plan->cost().beats(plans.best.cost(), objective))
            plans.best = *plan;
    }
    return plans;
}

} // namespace

MapperPlan planOf(const Mapping& mapping, const Nest& nest, const Accelerator& machine)
{
    return {mapping, countAccelerator(mapping, machine), dataflowOf(Tiling(mapping, machine)),
            scheduleText(mapping, nest, machine)};
}

std::optional<MapperPlan> currentPlan(const Study& study)
{
    const Result<CountedMapping> counted = AcceleratorModel(study.input()).counts();
    const auto hasProblem = [](const StepOutcome& step) { return step.problem.has_value(); };
    if (!counted || std::ranges::any_of(study.scheduled.steps, hasProblem))
        return std::nullopt;
    const Tiling tiling(counted->mapping, *study.machine.as<Accelerator>());
    return MapperPlan{counted->mapping, counted->counts, dataflowOf(tiling),
                      study.experiment.schedule};
}

Result<Study> studyOf(const MapperPlan& plan, const Study& study, const Progress& progress)
{
    Experiment planned = study.experiment;
    planned.schedule = plan.schedule;
    // The study's parameters include any that were assumed for it.
    for (const auto& [name, value] : study.parameters)
        planned.setParameter(study.scale, name, value);
    Result<Study> proved = prepareStudy(planned, study.scale, {{.findsRepairs = false}}, progress);
    if (const StepOutcome* skipped = proved ? proved->scheduled.firstSkipped() : nullptr)
        return refusal(
            {},
            msg("The best mapping needs %1, which is refused. %2", code(skipped->text),
                skipped->problem->message),
            msg("The mapper takes loops that may run in any order, as those of a sum may."));
    return proved;
}

Result<MapperPlan> planDataflow(const Nest& nest, const Accelerator& machine, Dataflow dataflow,
                                Objective objective, const Progress& progress)
{
    const auto workload = workloadOf(nest);
    if (workload && dataflow == Dataflow::RowStationary && windowsOf(**workload).size() < 2)
        return refusal({}, msg("Row-stationary is for 2-D convolutions, and this is not one."));
    return bestPlan(nest, machine, {objective, dataflow, kDataflowBudget}, progress);
}

Result<std::vector<DataflowPlan>> planDataflows(const Nest& nest, const Accelerator& machine,
                                                Objective objective, const Progress& progress)
{
    return planEach(
        [&](Dataflow dataflow, const Progress& part) {
            return planDataflow(nest, machine, dataflow, objective, part);
        },
        progress);
}

std::optional<std::size_t> LayerPlans::winner(Objective objective) const
{
    std::optional<std::size_t> found;
    for (std::size_t at = 0; at < byDataflow.size(); ++at) {
        const Result<MapperPlan>& plan = byDataflow[at].plan;
        if (plan && (!found || plan->cost().beats(byDataflow[*found].plan->cost(), objective)))
            found = at;
    }
    return found;
}

std::optional<double> LayerPlans::relativeCostOf(std::size_t dataflow, Objective objective) const
{
    if (dataflow >= byDataflow.size() || !byDataflow[dataflow].plan)
        return std::nullopt;
    const double least = best.cost().valueFor(objective);
    return least > 0 ? byDataflow[dataflow].plan->cost().valueFor(objective) / least : 1;
}

MappingCost NetworkPlans::total() const
{
    MappingCost sum;
    for (const LayerPlans& layer : layers) {
        sum.energyPj += layer.best.counts.energyPj;
        sum.cycles = saturatedSum(sum.cycles, layer.best.counts.cycles);
    }
    return sum;
}

std::optional<double> NetworkPlans::relativeCostOf(std::size_t dataflow) const
{
    double fixed = 0;
    double best = 0;
    for (const LayerPlans& layer : layers) {
        if (!layer.relativeCostOf(dataflow, objective))
            return std::nullopt;
        fixed += layer.byDataflow[dataflow].plan->cost().valueFor(objective);
        best += layer.best.cost().valueFor(objective);
    }
    return best > 0 ? fixed / best : 1;
}

Result<NetworkPlans> planNetwork(const Network& network, const Accelerator& machine,
                                 const NetworkOptions& options, const Progress& progress)
{
    NetworkPlans plans{network.name, options.mapper.objective};
    const double share = 1.0 / network.layers.size();
    for (const Layer& layer : network.layers) {
        const auto alike = std::ranges::find_if(
            plans.layers, [&](const LayerPlans& done) { return done.layer.shape == layer.shape; });
        const double done = plans.layers.size() * share;
        if (!progress.proceed(done))
            return cancelled();
        Result<LayerPlans> planned =
            alike != plans.layers.end()
                ? *alike
                : planLayer(layer, machine, options, progress.part(done, done + share));
        if (!planned && planned.error().kind == Diagnostic::Kind::Cancelled)
            return cancelled();
        if (!planned) {
            Diagnostic problem = planned.error();
            problem.span = {Span::Text::File, layer.line, 1};
            problem.message = msg("Layer %1: %2", code(layer.name), problem.message);
            return Failure(problem);
        }
        planned->layer = layer;
        plans.layers.push_back(std::move(*planned));
        if (isSaturated(plans.total().cycles))
            return tooManyToCount();
        if (options.onLayer)
            options.onLayer(plans);
    }
    return plans;
}

} // namespace tilescope::inline search::inline plans
