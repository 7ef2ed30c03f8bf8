#include "core/experiment/study.h"

#include "core/analysis/input_ranges.h"
#include "core/analysis/tile_loops.h"
#include "core/base/text.h"
#include "core/experiment/tile_parameters.h"
#include "core/experiment/trace_study.h"
#include "core/ir/walk.h"
#include "core/machine/host_gpu.h"
#include "core/machine/presets.h"
#include "core/parse/parser.h"
#include "core/schedule/dependence/bounds.h"

#include <algorithm>

namespace tilescope::inline experiment {
namespace {

/// A CUDA kernel, or a schedule that binds loops to blocks or threads, is for a GPU, whatever
/// machine the file names.
void moveToGpu(Study& study)
{
    study.machine = presetMachine("h100").value();
    const MessageArgument name = code(study.machine.name);
    study.notes.push_back(
        {.kind = Diagnostic::Kind::Note,
         .message =
             hasLaunch(study.nest().body)
                 ? msg("A CUDA kernel needs a GPU, so the model uses %1.", name)
                 : msg("The loops are bound to a GPU, so the model uses %1 in place of the CPU.",
                       name)});
}

/// Whether the steps fail at the real scale, where a file names another kind of machine than the
/// accelerator that they were written for.
bool isForWatchedAccelerator(const Experiment& experiment, const Scheduled& real)
{
    return experiment.machineAt(Scale::Watched).as<Accelerator>() &&
           !experiment.machineAt(Scale::Real).as<Accelerator>() &&
           std::ranges::any_of(real.steps, &StepOutcome::isSkipped);
}

Result<Study> onWatchedAccelerator(const Experiment& experiment, const StudyOptions& options,
                                   const Progress& progress)
{
    Experiment changed = experiment;
    changed.realMachine.reset();
    return prepareStudy(changed, Scale::Real, options, progress).map([&](Study study) {
        study.experiment = experiment;
        study.notes.push_back(
            {.kind = Diagnostic::Kind::Note,
             .message = msg("The steps are for an accelerator, so the real scale uses the watched "
                            "scale's machine.")});
        return study;
    });
}

void markIfForced(Scheduled& scheduled)
{
    if (std::ranges::count(scheduled.steps, StepOutcome::Verdict::Forced, &StepOutcome::verdict) ==
        0)
        return;
    Nest marked = *scheduled.nest;
    marked.hasForcedStep = true;
    scheduled.nest = std::make_shared<const Nest>(std::move(marked));
}

/// Refuses the step that brought in each violation of the machine's limits. That step stays
/// applied, so that the picture can show what does not fit. Fails if no step is to blame.
Result<void> refuseViolatingSteps(Study& study)
{
    std::vector<StepOutcome>& steps = study.scheduled.steps;
    for (LimitViolation& violation : study.model()->violations()) {
        const auto isIn = [&](const std::shared_ptr<const Nest>& nest) {
            return std::ranges::count(makeModel(study.input(nest))->violations(), violation.limit,
                                      &LimitViolation::limit) > 0;
        };
        if (steps.empty() || isIn(study.original))
            return Failure(violation.problem);
        auto blamed = steps.end() - 1;
        while (blamed != steps.begin() && isIn(blamed[-1].after))
            --blamed;
        if (blamed->problem)
            continue;
        violation.problem.span = blamed->span;
        blamed->problem = violation.problem;
        blamed->verdict = lowerCase(blamed->text).starts_with("force")
                              ? StepOutcome::Verdict::Forced
                              : StepOutcome::Verdict::Refused;
    }
    return {};
}

} // namespace

ModelInput Study::input(const std::shared_ptr<const Nest>& other) const
{
    return {other ? other : scheduled.nest, machine, experiment.inputs, results, trace};
}

Result<Study> prepareStudy(const Experiment& experiment, Scale scale, const StudyOptions& options,
                           const Progress& progress)
{
    if (experiment.trace)
        return prepareTraceStudy(experiment, scale, options, progress);
    if (experiment.program.find_first_not_of(" \t\n") == std::string::npos)
        return badInput(
            {Span::Text::Program}, msg("The experiment has no program."),
            msg("Write a loop nest in C. In a file it goes under %1.", code("program: |")));
    Result<ParsedProgram> parsed = parseProgram(experiment.program, experiment.parametersAt(scale),
                                                {.assumedSize = options.assumedSize});
    if (!parsed)
        return failureOf(parsed);
    Result<Nest> original = checkBounds(std::move(parsed->nest));
    if (!original)
        return failureOf(original);

    Study study{.experiment = experiment,
                .scale = scale,
                .parameters = std::move(parsed->parameters),
                .machine = experiment.machineAt(scale),
                .original = std::make_shared<const Nest>(
                    withInputRanges(withTileLoopsMarked(std::move(*original)))),
                .notes = std::move(parsed->notes)};
    study.tileParameters = tileParametersOf(experiment.program, study.parameters, *study.original);
    if (options.results)
        study.results = options.results;
    Result<Scheduled> scheduled =
        applySchedule(*study.original, experiment.schedule, study.parameters, study.machine,
                      options.schedule, progress);
    if (!scheduled)
        return failureOf(scheduled);
    if (scale == Scale::Real && isForWatchedAccelerator(experiment, *scheduled))
        return onWatchedAccelerator(experiment, options, progress);
    study.scheduled = std::move(*scheduled);
    markIfForced(study.scheduled);
    if (hasLaunch(study.nest().body) ? !study.has(Feature::Warps)
                                     : study.has(Feature::Caches) && isForGpu(study.nest()))
        moveToGpu(study);
    if (study.machine.name == "host" && study.machine == hostMachine())
        for (const Message& caveat : hostCaveats())
            study.notes.push_back({.kind = Diagnostic::Kind::Note, .message = caveat});
    return refuseViolatingSteps(study).map([&] { return std::move(study); });
}

Study onGpuOf(const Measurement& run, Study study)
{
    if (const std::optional<Gpu> gpu = gpuFromAttributes(run.gpuAttributes))
        study.machine = {run.device, *gpu};
    return study;
}

} // namespace tilescope::inline experiment
