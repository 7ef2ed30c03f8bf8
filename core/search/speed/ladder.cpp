#include "core/search/speed/ladder.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/ir/walk.h"
#include "core/machine/description.h"
#include "core/search/sweep.h"

#include <algorithm>

namespace tilescope::inline search::inline speed {
namespace {

/// A version that takes longer than this is left out, so that the others still get to run.
constexpr double kMostVersionSeconds = 40;

Message titleOfSpeeds(const Ladder& ladder)
{
    const auto first = std::ranges::find_if(
        ladder, [](const ScheduleVersion& version) { return version.measurement.has_value(); });
    if (first == ladder.end() || !ladder.back().measurement)
        return ladder.back().problem ? ladder.back().problem->message : msg("Climbing…");
    const Measurement& top = *ladder.back().measurement;
    const std::string gain = timesText(first->measurement->seconds.median / top.seconds.median);
    return withVerdict(!top.library || top.library->gflops <= 0
                           ? msg("The last rung runs at %1 the speed of the first", gain)
                           : msg("%1 the first rung, and %2 of %3", gain,
                                 percentText(top.gflops / top.library->gflops),
                                 libraryLabel(*top.library, top.threads)),
                       top.verdict);
}

Figure speedsOf(const Ladder& ladder, const Study& study, Figure figure)
{
    figure.name = "ladder";
    figure.source = Source::Measured; // A recorded bar changes this.
    figure.title = titleOfSpeeds(ladder);
    std::map<int, Marker> libraries; // By thread count. The latest version's run wins.
    for (std::size_t at = 0; at < ladder.size(); ++at) {
        const std::optional<Measurement>& run = ladder[at].measurement;
        if (ladder[at].problem)
            figure.x.categories[at] = msg("%1 (no result)", ladder[at].title);
        if (!run)
            continue;
        figure.x.categories[at] = withVerdict(ladder[at].title, run->verdict);
        addBar(figure, at, measuredScores(*run).front());
        figure.device = run->device;
        figure.currentX = static_cast<double>(at);
        if (const auto& library = run->library; library && library->gflops > 0)
            libraries[library->threads] = {libraryLabel(*library, 1), library->gflops};
    }
    for (const auto& [threads, marker] : libraries)
        figure.markers.push_back(marker);
    figure.subtitle = atSize(figure.y.label, study);
    return figure;
}

Figure trafficOf(const Ladder& ladder, const Study& study, Figure figure)
{
    figure.name = "ladder-traffic";
    figure.machine = describeMachine(study.machine);
    for (std::size_t at = 0; at < ladder.size(); ++at)
        if (!ladder[at].traffic.empty())
            addBar(figure, at, ladder[at].traffic.front());
    if (figure.series.empty())
        return {.name = figure.name};
    const std::vector<double>& values = figure.series.front().y;
    const double cut = values.front() / std::max(values.back(), 1.0);
    figure.title =
        cut >= 1.1 ? msg("Traffic falls %1", timesText(cut)) : msg("Traffic does not fall");
    figure.subtitle = atSize(figure.y.label, study);
    return figure;
}

/// Fills in each version's predicted traffic, and returns the study of each version.
std::vector<Result<Study>> predictVersions(Ladder& ladder, const Study& study,
                                           const std::function<void(const Ladder&)>& onChange,
                                           const Progress& progress)
{
    std::vector<Result<Study>> variants;
    for (ScheduleVersion& version : ladder) {
        variants.push_back(
            variantOf(study, study.experiment.program, version.schedule, progress.part(0, 0)));
        version.traffic =
            variants.back()
                .and_then([&](const Study& variant) {
                    return predictedScores(variant, Effort::Estimate, progress.part(0, 0));
                })
                .value_or(Metrics());
        onChange(ladder);
    }
    return variants;
}

} // namespace

Ladder versionsOf(const Study& study)
{
    std::vector<std::string> lines = textLines(study.experiment.schedule);
    std::ranges::transform(lines, lines.begin(), trimmedText);
    const std::vector<StepOutcome>& steps = study.scheduled.steps;
    const auto endsParagraph = [&](std::size_t at) {
        return at + 1 < steps.size() && steps[at].span.line < steps[at + 1].span.line &&
               std::any_of(
                   lines.begin() + steps[at].span.line, lines.begin() + steps[at + 1].span.line - 1,
                   [](const std::string& line) { return line.empty(); });
    };
    bool hasParagraphs = false;
    std::size_t firstRunnable = 0;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        hasParagraphs = hasParagraphs || endsParagraph(at);
        firstRunnable = keywordOf(steps[at].text) == "bind" ? at : firstRunnable;
    }

    Ladder ladder;
    if (isForGpu(*study.original) == isForGpu(study.nest()))
        ladder.push_back({msg("No schedule")});
    std::vector<std::string> all;
    std::size_t first = 0;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        all.push_back(steps[at].text);
        if (at + 1 < steps.size() && (at < firstRunnable || (hasParagraphs && !endsParagraph(at)) ||
                                      steps[at].span.line == steps[at + 1].span.line))
            continue;
        const std::string above =
            steps[first].span.line > 1 ? lines[steps[first].span.line - 2] : "";
        const std::size_t words =
            above.starts_with('#') ? above.find_first_not_of("# ") : std::string::npos;
        const std::string own = first < at ? all[first] + " … " + all[at] : all[at];
        ladder.push_back({verbatim(words != std::string::npos ? above.substr(words) : own),
                          joined(all, "\n") + "\n"});
        first = at + 1;
    }
    return ladder;
}

void predictLadder(const Study& study, const std::function<void(const Ladder&)>& onChange,
                   const Progress& progress)
{
    Ladder ladder = versionsOf(study);
    predictVersions(ladder, study, onChange, progress);
}

Result<Ladder> benchmarkLadder(const Study& study, const Bench& bench,
                               const std::function<void(const Ladder&)>& onChange,
                               const Progress& progress)
{
    Ladder ladder = versionsOf(study);
    const auto share = [&](std::size_t at) {
        return static_cast<double>(at) / static_cast<double>(ladder.size());
    };
    // The model goes first: it is quick, and needs no GPU.
    const std::vector<Result<Study>> variants = predictVersions(ladder, study, onChange, progress);
    for (std::size_t at = 0; at < ladder.size(); ++at) {
        const Result<Measurement> run = variants[at].and_then([&](const Study& variant) {
            return bench.run(variant, progress.part(share(at), share(at + 1)),
                             [](RunOptions& options) {
                                 options.timeLimitSeconds =
                                     std::min(options.timeLimitSeconds, kMostVersionSeconds);
                             });
        });
        if (!run && isFatalFailure(run.error()))
            return failureOf(run);
        if (run && !run->gpuAttributes.empty())
            ladder[at].traffic = predictedScores(onGpuOf(*run, *variants[at]), Effort::Estimate,
                                                 progress.part(share(at + 1), share(at + 1)))
                                     .value_or(ladder[at].traffic);
        if (run)
            ladder[at].measurement = *run;
        else
            ladder[at].problem = run.error();
        onChange(ladder);
    }
    // If the program itself differs from its reference, so does every version.
    const auto hasFailed = [](const ScheduleVersion& version) {
        return version.problem.has_value();
    };
    if (hasReference(study.experiment) && !ladder.empty() && std::ranges::all_of(ladder, hasFailed))
        return Failure(*ladder.front().problem);
    return ladder;
}

std::vector<Figure> ladderFigures(const Ladder& ladder, const Study& study)
{
    Figure rows{.x = {msg("rung")}};
    for (const ScheduleVersion& version : ladder)
        rows.x.categories.push_back(version.title);
    return {speedsOf(ladder, study, rows), trafficOf(ladder, study, rows)};
}

} // namespace tilescope::inline search::inline speed
