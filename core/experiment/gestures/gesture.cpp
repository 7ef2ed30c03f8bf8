#include "core/experiment/gestures/gesture.h"

#include "core/schedule/step_reader.h"

#include <fmt/format.h>

namespace tilescope::inline experiment::inline gestures {
namespace {

/// The steps of `schedule` that `other` lacks.
std::vector<std::string> stepsOnlyIn(std::string_view schedule, std::string_view other)
{
    std::vector<StepLine> unmatched = stepLinesOf(other);
    std::vector<std::string> steps;
    for (const StepLine& step : stepLinesOf(schedule)) {
        const auto same = std::ranges::find(unmatched, step.text, &StepLine::text);
        if (same == unmatched.end())
            steps.push_back(step.text);
        else
            unmatched.erase(same);
    }
    return steps;
}

std::optional<Diagnostic> newProblemOf(const Study& edited, const Study& study)
{
    for (const StepOutcome& step : edited.scheduled.steps) {
        const auto& earlier = study.scheduled.steps;
        const auto isSame = [&](const StepOutcome& old) { return old.text == step.text; };
        const auto failedAlike = [&](const StepOutcome& old) { return isSame(old) && old.problem; };
        if (!step.isSkipped() || std::ranges::any_of(earlier, failedAlike))
            continue;
        Diagnostic problem = *step.problem;
        if (std::ranges::any_of(earlier, isSame)) {
            problem.message =
                msg("The step %1 would no longer apply. %2", code(step.text), problem.message);
            // That hint would be about a misspelling.
            if (step.verdict == StepOutcome::Verdict::Invalid)
                problem.hint = {};
        }
        return problem;
    }
    return std::nullopt;
}

Result<GestureVerdict> judgeRewrite(const Study& study, const Experiment& rewrite,
                                    std::optional<std::int64_t> assumedSize,
                                    const Progress& progress)
{
    const StudyOptions options{
        .schedule = {.findsRepairs = false}, .assumedSize = assumedSize, .results = study.results};
    Result<Study> edited = prepareStudy(rewrite, study.scale, options, progress);
    if (!edited && edited.error().kind == Diagnostic::Kind::Cancelled)
        return cancelled();
    if (!edited)
        return GestureVerdict{rewrite, edited.error()};
    return GestureVerdict{rewrite, newProblemOf(*edited, study),
                          std::make_shared<const Study>(std::move(*edited))};
}

} // namespace

std::vector<TextChange> changesBetween(const Study& study, const Experiment& edited)
{
    std::vector<TextChange> changes;
    for (const std::string& step : stepsOnlyIn(study.experiment.schedule, edited.schedule))
        changes.push_back({TextChange::Kind::Removed, step});
    for (const std::string& step : stepsOnlyIn(edited.schedule, study.experiment.schedule))
        changes.push_back({TextChange::Kind::Added, step});
    for (const auto& [name, value] : edited.parametersAt(study.scale))
        if (const auto old = valueOf(study.parameters, name); old && *old != value)
            changes.push_back(
                {TextChange::Kind::Parameter, fmt::format("{} = {} → {}", name, *old, value)});
    return changes;
}

Result<GestureVerdict> judgeGesture(const Study& study, const Rewrites& rewrites,
                                    std::optional<std::int64_t> assumedSize,
                                    const Progress& progress)
{
    Result<GestureVerdict> first = judgeRewrite(study, rewrites.front(), assumedSize, progress);
    if (!first || !first->refusal)
        return first;
    for (const Experiment& rewrite : std::span(rewrites).subspan(1))
        if (auto other = judgeRewrite(study, rewrite, assumedSize, progress);
            !other || !other->refusal)
            return other;
    return first;
}

Result<std::vector<Total>> previewTotals(const Study& before, const Study& after,
                                         const Progress& progress)
{
    const Result<Metrics> now = predictedScores(after, Effort::Estimate, progress);
    if (!now)
        return failureOf(now);
    const Result<Metrics> earlier = predictedScores(before, Effort::Estimate, progress);
    if (!earlier && earlier.error().kind == Diagnostic::Kind::Cancelled)
        return cancelled();
    return totalsOf(earlier.value_or(Metrics()), *now);
}

} // namespace tilescope::inline experiment::inline gestures
