#include "core/experiment/reference/live_verdict.h"

#include "core/analysis/variants.h"
#include "core/analysis/work.h"
#include "core/experiment/outcome/report.h"
#include "core/experiment/reference/emulated_run.h"
#include "core/experiment/scores.h"
#include "core/experiment/wording.h"
#include "core/model/gpu/kernel_check.h"
#include "core/model/measured/checking.h"

namespace tilescope::inline experiment::inline reference {
namespace {

using State = LiveVerdict::State;

constexpr EmulationLimits kLiveLimits{.statements = 10'000'000, .seconds = 20};
/// A curve has dozens of points.
constexpr EmulationLimits kSweepLimits{.statements = 500'000, .seconds = 5};

Message wholeTextOf(const Diagnostic& problem)
{
    return problem.hint.empty() ? problem.message : msg("%1 %2", problem.message, problem.hint);
}

LiveVerdict verdictOfFailure(const Diagnostic& problem, ReferenceKind kind)
{
    const Span& span = problem.span;
    if (span.text == Span::Text::Reference && kind == ReferenceKind::Stated)
        return {.state = State::BadReference,
                .headline = span.line > 0
                                ? msg("Line %1 of the reference: %2", span.line, problem.message)
                                : problem.message,
                .detail = problem.hint,
                .span = span};
    if (span.text == Span::Text::Program)
        return {State::Wrong, msg("Wrong: the program fails in line %1", span.line),
                wholeTextOf(problem)};
    return {State::Undecided, msg("Not compared with %1", referenceName(kind)), problem.message};
}

LiveVerdict verdictOfRun(const Study& study, const Measurement& run)
{
    const Message source = atSize(msg("Emulated"), study);
    LiveVerdict verdict{State::Agrees, msg("Same results as %1", referenceName(run.referenceKind)),
                        msg("%1  ·  %2", source, run.howChecked)};
    if (run.verdict == Measurement::Verdict::Unverified) {
        verdict.state = State::Undecided;
        verdict.headline = msg("The results could not be verified");
    }
    if (run.mismatches.empty())
        return verdict;
    const Mismatch& first = run.mismatches.front();
    verdict.state = State::Wrong;
    verdict.firstWrong = wrongElementText(*study.original, first, first.elements.front());
    verdict.headline = msg("Wrong: %1", verdict.firstWrong);
    verdict.arrays = checkedArrays(*study.original, run);
    std::erase_if(verdict.arrays, [](const CheckedArray& array) { return !array.mismatch; });
    return verdict;
}

LiveVerdict verdictAtWatchedSize(const Study& study, const Study* pinned, const Progress& progress)
{
    if (const Result<KernelCheck> check =
            checkKernels(study.input(), Effort::BestKnown, progress.part(0, 0));
        check && check->fault)
        return {State::Wrong,
                msg("Wrong: the kernel has a fault in line %1", check->fault->problem.span.line)};
    const ReferenceKind kind =
        hasReference(study.experiment) ? ReferenceKind::Stated : ReferenceKind::Pinned;
    const Result<Reference> expected =
        kind == ReferenceKind::Stated ? referenceOf(study) : pinnedReference(study, *pinned);
    if (!expected && kind == ReferenceKind::Pinned)
        return {State::Undecided, msg("Not compared: the pinned version is a different program"),
                expected.error().message};
    if (!expected)
        return verdictOfFailure(expected.error(), kind);
    if (expected->kind == ReferenceKind::Unscheduled && !hasForcedPart(study.nest()))
        return {State::Agrees, msg("Same program as the pinned version"),
                msg("Each edit of the program will be compared with it.")};
    const Result<Measurement> run = emulatedRun(study, *expected, kLiveLimits, progress);
    return run ? verdictOfRun(study, *run) : verdictOfFailure(run.error(), kind);
}

} // namespace

Figure LiveVerdict::applyTo(Figure figure, const Message& label) const
{
    if (isWrong() && !figure.series.empty())
        figure.title = withVerdict(label, Measurement::Verdict::Wrong);
    return figure;
}

LiveVerdict liveVerdictOf(const Study& study, const Study* pinned, const Progress& progress)
{
    // A trace has addresses, but no values.
    if (study.trace || (!hasReference(study.experiment) && (pinned == nullptr || pinned->trace)))
        return {};
    Experiment experiment = study.experiment;
    // Sizes that the window assumed are in the study, but not in its experiment.
    for (const Parameter& parameter : study.parameters)
        if (!valueOf(experiment.parametersAt(Scale::Real), parameter.name))
            experiment.parameters.push_back(parameter);
    const Result<Study> watched =
        study.scale == Scale::Watched
            ? study
            : prepareStudy(experiment, Scale::Watched,
                           {.schedule = {.findsRepairs = false}, .results = study.results},
                           progress.part(0, 0));
    LiveVerdict verdict =
        watched ? verdictAtWatchedSize(*watched, pinned, progress)
                : LiveVerdict{State::Undecided,
                              msg("Not compared: the program fails at the watched size"),
                              watched.error().message};
    verdict.experiment = study.experiment;
    return verdict;
}

Result<void> checkTileSizes(const Study& study, const Study& base, const Progress& progress)
{
    const Work work = countWork(*study.original);
    const Work usual = countWork(*base.original);
    if (work.isExact && work.statements == usual.statements && work.accesses == usual.accesses)
        return {};
    const Result<Reference> expected =
        hasReference(study.experiment) ? referenceOf(study) : pinnedReference(study, base);
    const Result<Measurement> run = expected.and_then(
        [&](const Reference& found) { return emulatedRun(study, found, kSweepLimits, progress); });
    if (!progress.proceed())
        return cancelled();
    const auto leavesRemainder = [&](const std::string& name) {
        const std::int64_t tile = valueOf(study.parameters, name).value_or(0);
        return tile > 0 && std::ranges::any_of(sizeParameters(study), [&](const Parameter& size) {
                   return size.value % tile != 0;
               });
    };
    // A run that is too long to emulate is taken to be wrong if it skips a remainder's work.
    const bool skipsWork =
        work.isExact && work.operations + work.statements < usual.operations + usual.statements &&
        std::ranges::any_of(base.tileParameters, leavesRemainder);
    if (run ? run->verdict == Measurement::Verdict::Wrong
            : skipsWork || run.error().span.text == Span::Text::Program)
        return refusal(
            {},
            run ? msg("With this tile size the program computes other results.")
                : msg("With this tile size the program may leave out some of its work."),
            msg("Choose a size that divides the arrays, or shorten the last tile with %1.",
                code("min")));
    return {};
}

} // namespace tilescope::inline experiment::inline reference
