// The measured speed of each variant that the user has tried.

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/catalogue.h"

#include <algorithm>

namespace tilescope::inline figures {
namespace {

using Trials = std::vector<const Trial*>;
constexpr std::size_t kMostTrials = 7;

/// The latest trials of the study's program. Another program's speed would not compare.
Trials trialsOf(const FigureRequest& request)
{
    Trials shown;
    for (const Trial& trial : request.trials) {
        if (trial.study->experiment.program == request.study.experiment.program)
            shown.push_back(&trial);
    }
    // The unscheduled program is the baseline, so it goes first and is never dropped.
    const auto scheduled = std::ranges::stable_partition(
        shown, [](const Trial* trial) { return appliedSteps(*trial->study).empty(); });
    const auto first = scheduled.begin() == shown.begin() ? shown.begin() : shown.begin() + 1;
    if (shown.size() > kMostTrials)
        shown.erase(first, first + static_cast<std::ptrdiff_t>(shown.size() - kMostTrials));
    return shown;
}

/// The parameters of `trial` that have a different value in some other trial.
Parameters distinctParameters(const Trial& trial, const Trials& trials)
{
    Parameters distinct = usedParameters(*trial.study);
    std::erase_if(distinct, [&](const Parameter& own) {
        return std::ranges::all_of(trials, [&](const Trial* other) {
            return valueOf(usedParameters(*other->study), own.name).value_or(own.value) ==
                   own.value;
        });
    });
    return distinct;
}

/// A label of the trial's steps, or only of those that it adds to the previous trial.
Message stepsLabel(const Trials& trials, std::size_t at)
{
    std::vector<std::string> steps = appliedSteps(*trials[at]->study);
    if (steps.empty())
        return msg("No schedule");
    const auto before = at == 0 ? std::vector<std::string>() : appliedSteps(*trials[at - 1]->study);
    const auto isOld = [&](const std::string& step) {
        return std::ranges::count(before, step) != 0;
    };
    const auto isKept = [&](const std::string& step) {
        return std::ranges::count(steps, step) != 0;
    };
    const bool extends = !before.empty() && std::ranges::all_of(before, isKept) &&
                         !std::ranges::all_of(steps, isOld);
    if (extends)
        std::erase_if(steps, isOld);
    constexpr std::size_t kLongestLabel = 48;
    const std::string all = joined(steps, "; ");
    // Variants of a long schedule tend to differ at its end.
    const Message label = all.size() > kLongestLabel && steps.size() > 2
                              ? msg("%1 steps, up to %2", steps.size(), steps.back())
                              : verbatim(all);
    return extends ? msg("+ %1", label) : label;
}

Message rowLabel(const Trials& trials, std::size_t at)
{
    const Measurement& measured = trials[at]->measurement;
    Message label = stepsLabel(trials, at);
    if (const Parameters distinct = distinctParameters(*trials[at], trials); !distinct.empty())
        label = msg("%1: %2", parametersText(distinct), label);
    if (measured.threads > 1 && !measured.ranOnGpu)
        label = msg("%1 (%2 threads)", label, measured.threads);
    if (measured.verdict == Measurement::Verdict::Wrong)
        return msg("Wrong result: %1", label);
    return measured.verdict == Measurement::Verdict::Correct ? label : msg("Unverified: %1", label);
}

/// The one tile size in which the scheduled trials differ, if nothing else sets them apart.
std::optional<std::string> soleDifference(const Trials& trials)
{
    std::optional<std::string> name;
    const Trial& last = *trials.back();
    for (const Trial* trial : trials) {
        if (trial->measurement.verdict != Measurement::Verdict::Correct ||
            sizeParameters(*trial->study) != sizeParameters(*last.study))
            return std::nullopt;
        if (appliedSteps(*trial->study).empty() && trial->study->tileParameters.empty())
            continue;
        const Parameters distinct = distinctParameters(*trial, trials);
        if (appliedSteps(*trial->study) != appliedSteps(*last.study) || distinct.size() != 1)
            return std::nullopt;
        name = distinct[0].name;
    }
    return name;
}

/// Whether the trial ran the experiment as it stands.
bool isCurrent(const Trial& trial, const Study& study)
{
    const Parameters now = study.experiment.parametersAt(Scale::Real);
    return appliedSteps(*trial.study) == appliedSteps(study) &&
           std::ranges::all_of(usedParameters(*trial.study), [&](const Parameter& own) {
               return valueOf(now, own.name).value_or(own.value) == own.value;
           });
}

Message titleOf(const Trial& trial, const Trials& trials, bool isOfNow)
{
    const Measurement& measured = trial.measurement;
    if (!isOfNow)
        return msg("This variant has not run yet");
    if (measured.verdict == Measurement::Verdict::Wrong)
        return msg("It runs, and the result is wrong");
    const Trial& plain = *trials.front();
    if (&plain != &trial && appliedSteps(*plain.study).empty() &&
        !appliedSteps(*trial.study).empty() && !measured.ranOnGpu &&
        sizeParameters(*plain.study) == sizeParameters(*trial.study) &&
        measured.seconds.median > 0) {
        const double gain = plain.measurement.seconds.median / measured.seconds.median;
        if (gain >= 1.1)
            return msg("On this CPU it runs %1 faster", timesText(gain));
        return gain <= 1 / 1.1 ? msg("On this CPU it runs %1 slower", timesText(1 / gain))
                               : msg("On this CPU it runs no faster");
    }
    if (measured.library && measured.library->gflops > 0) {
        const double share = measured.gflops / measured.library->gflops;
        const Message library = libraryLabel(*measured.library, measured.threads);
        return share < 1 ? msg("%1 of the way to %2", percentText(share), library)
                         : msg("%1 of the speed of %2", percentText(share), library);
    }
    return measured.gflops > 0
               ? msg("It runs at %1 GFLOP/s", roundedText(measured.gflops))
               : msg("It takes %1 ms", roundedText(measuredScores(measured).front().value));
}

void addBars(const Trials& trials, const std::optional<std::string>& tileSize, Figure& figure)
{
    const auto hasRate = [](const Trial* trial) {
        return measuredScores(trial->measurement).size() > 1;
    };
    const bool showsRate = std::ranges::all_of(trials, hasRate);
    for (std::size_t at = 0; at < trials.size(); ++at) {
        const Metrics scores = measuredScores(trials[at]->measurement);
        addBar(figure, at, showsRate ? scores.front() : scores.back());
        const auto size = valueOf(tuningParameters(*trials[at]->study), tileSize.value_or(""));
        figure.x.categories.push_back(!tileSize ? rowLabel(trials, at)
                                      : size    ? verbatim(std::to_string(*size))
                                                : msg("none"));
    }
}

Result<Figure> speed(const FigureRequest& request)
{
    Trials trials = trialsOf(request);
    if (trials.empty())
        return Figure{.title = msg("How fast is it really?"),
                      .source = Source::Measured,
                      .subtitle = msg("A real run compiles this very nest, checks its result and "
                                      "times it. Each variant that you run adds a bar here.")};
    const Trial* subject = trials.back();
    const std::optional<std::string> tileSize = soleDifference(trials);
    if (tileSize)
        std::ranges::stable_sort(trials, {}, [&](const Trial* trial) {
            return valueOf(tuningParameters(*trial->study), *tileSize);
        });
    Figure figure{.kind = tileSize ? Figure::Kind::Columns : Figure::Kind::Rows,
                  .x = {tileSize ? tuningLabel(*subject->study, *tileSize) : msg("variant")}};
    addBars(trials, tileSize, figure);
    for (std::size_t at = 0; at < trials.size(); ++at) {
        if (isCurrent(*trials[at], request.study)) {
            figure.currentX = static_cast<double>(at);
            subject = trials[at];
        }
    }

    const Measurement& measured = subject->measurement;
    const Message what = atSize(figure.y.label, *subject->study);
    figure.title = titleOf(*subject, trials, figure.currentX.has_value());
    if (figure.currentX && measured.verdict == Measurement::Verdict::Unverified)
        figure.title = withVerdict(figure.title, measured.verdict);
    figure.device = measured.device;
    figure.source = sourceOfRun(measured.isRecorded);
    figure.subtitle = measured.ranOnGpu || (!tileSize && trials.size() > 1) ? what
                      : measured.threads == 1 ? msg("%1, one thread", what)
                                              : msg("%1, %2 threads", what, measured.threads);
    if (measured.library && measured.library->gflops > 0)
        figure.markers.push_back({msg("%1 %2", libraryLabel(*measured.library, measured.threads),
                                      roundedText(measured.library->gflops)),
                                  measured.library->gflops});
    return figure;
}

} // namespace

std::vector<FigureKind> speedFigures()
{
    const auto fit = [](const Study& study) {
        if (study.trace)
            return FigureKind::Fit::None;
        return study.has(Feature::RealRuns) ? FigureKind::Fit::Featured : FigureKind::Fit::Offered;
    };
    return {{"speed", msg("Measured speed"), fit, speed, true}};
}

} // namespace tilescope::inline figures
