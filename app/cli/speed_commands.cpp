// `ladder`, `scaling` and `precision` each run many variants of one experiment.

#include "app/cli/experiment_options.h"
#include "app/cli/json.h"
#include "app/cli/picture_options.h"
#include "app/cli/runner_options.h"
#include "app/cli/speed.h"
#include "core/base/text.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/outcome/report.h"
#include "core/experiment/wording.h"
#include "core/search/speed/ladder.h"
#include "core/search/speed/precision.h"
#include "core/search/speed/scaling.h"
#include "kernels/runner/client/measure.h"

#include <fmt/format.h>

namespace tilescope::inline cli {
namespace {

/// The results of such a command, in each output form.
struct SeriesOfRuns {
    Json json = Json::object();
    Terminal::Table table;
    std::vector<Figure> figures;
};

Message shareOfLibrary(const Measurement& run)
{
    return msg("%1, %2", percentText(run.gflops / run.library->gflops),
               libraryLabel(*run.library, run.threads));
}

Result<SeriesOfRuns> ladderOf(const Study& study, const Bench& bench, const Progress& progress)
{
    return benchmarkLadder(
               study, bench, [](const Ladder&) {}, progress)
        .map([&](const Ladder& ladder) {
            SeriesOfRuns found{.figures = ladderFigures(ladder, study)};
            found.table = {localTexts({msg("rung"), msg("time"), msg("GFLOP/s"),
                                       msg("of the library"), found.figures.back().y.label})};
            Json versions = Json::array();
            for (const ScheduleVersion& version : ladder) {
                const std::optional<Measurement>& run = version.measurement;
                Json entry = run ? speedJson(*run) : Json{{"problem", version.problem->text()}};
                Json traffic = Json::object();
                for (const Metric& score : version.traffic)
                    traffic[score.name] =
                        Json{{"value", score.value}, {"source", nameOf(score.source)}};
                entry["title"] = version.title;
                entry["schedule"] = version.schedule;
                entry["traffic"] = traffic;
                versions.push_back(entry);
                found.table.push_back(
                    {localText(run ? withVerdict(version.title, run->verdict)
                                   : msg("%1 (no result)", version.title)),
                     run ? secondsText(run->seconds.median) : "-",
                     run ? roundedText(run->gflops) : "-",
                     run && run->library ? localText(shareOfLibrary(*run)) : "-",
                     version.traffic.empty()
                         ? "-"
                         : withCommas(std::llround(version.traffic.front().value))});
            }
            found.json = {{"rungs", versions}};
            return found;
        });
}

Result<SeriesOfRuns> scalingOf(const Study& study, const Bench& bench, const Progress& progress)
{
    return measureScaling(
               study, bench, [](const Scaling&) {}, progress)
        .map([&](const Scaling& scaling) {
            SeriesOfRuns found{.table = {localTexts({msg("threads"), msg("time"), msg("speed-up"),
                                                     msg("by Amdahl's law")})},
                               .figures = scalingFigures(scaling, study)};
            Json runs = Json::array();
            for (const Measurement& run : scaling.runs) {
                const double allowed = amdahl(scaling.countedSerialShare, run.threads);
                Json entry = speedJson(run);
                entry["speed_up"] = scaling.speedUpOf(run);
                entry["amdahl_speed_up"] = allowed;
                runs.push_back(entry);
                found.table.push_back(
                    {localText(withVerdict(verbatim(std::to_string(run.threads)), run.verdict)),
                     secondsText(run.seconds.median), timesText(scaling.speedUpOf(run)),
                     timesText(allowed)});
            }
            found.json = {{"runs", runs}, {"counted_serial_share", scaling.countedSerialShare}};
            if (const auto fitted = scaling.fittedSerialShare())
                found.json["fitted_serial_share"] = *fitted;
            return found;
        });
}

Result<SeriesOfRuns> precisionsOf(const Study& study, const Bench& bench, const Progress& progress)
{
    return comparePrecisions(
               study, bench, [](const Precisions&) {}, progress)
        .map([&](const Precisions& precisions) {
            SeriesOfRuns found{.table = {localTexts({msg("types"), msg("time"), msg("arrays"),
                                                     msg("relative error")})},
                               .figures = precisionFigures(precisions, study)};
            Json variants = Json::array();
            for (const Precision& each : precisions) {
                Json entry = speedJson(each.measurement);
                entry["inputs"] = typeName(each.inputs);
                entry["sums"] = typeName(each.sums);
                entry["bytes"] = each.bytes;
                entry["relative_error"] = each.relativeError;
                entry["skipped_steps"] = each.skippedSteps;
                variants.push_back(entry);
                found.table.push_back(
                    {localText(each.title()), secondsText(each.measurement.seconds.median),
                     bytesText(each.bytes), fmt::format("{:.2g}", each.relativeError)});
            }
            found.json = {{"variants", variants}};
            return found;
        });
}

class SeriesCommand : public Command {
public:
    using Work = Result<SeriesOfRuns> (*)(const Study&, const Bench&, const Progress&);

    explicit SeriesCommand(Work work) : m_work(work) {}
    Options options() override
    {
        const Options own{
            {"--chart", "N", msg("Which of its charts to write; the first by default."), &m_chart}};
        return m_experiment.options() + m_picture.options() + m_runner.all() + own;
    }

    Result<void> run(Terminal& terminal) override
    {
        const Result<ExportOptions> picture = m_picture.start();
        const Result<RunOptions> options = m_runner.chosen();
        if (!picture || !options)
            return picture ? failureOf(options) : failureOf(picture);
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        if (Result<void> allowed = m_picture.checkAgainst(m_experiment.inputFiles()); !allowed)
            return allowed;
        const Result<SeriesOfRuns> found =
            m_work(*study, benchFor(*options, measure), terminal.progress(msg("Measuring")));
        if (!found)
            return failureOf(found);
        const std::vector<Figure>& figures = found->figures;
        if (terminal.wantsJson()) {
            terminal.printJson(found->json);
        } else {
            terminal.print(headingOf(*study));
            terminal.printTable(found->table);
            terminal.print(
                figures.front().source == Source::Recorded
                    ? msg("\n%1. Recorded on %2.", figures.front().title, figures.front().device)
                    : msg("\n%1. Measured on %2.", figures.front().title, figures.front().device));
        }
        if (m_chart < 1 || m_chart > std::ssize(figures))
            return badInput({}, msg("%1 must be from 1 to %2.", code("--chart"), figures.size()));
        return m_picture.write(figures[m_chart - 1]);
    }

private:
    Work m_work;
    ExperimentOptions m_experiment{Scale::Real};
    PictureOptions m_picture;
    RunnerOptions m_runner;
    std::int64_t m_chart = 1;
};

} // namespace

Json speedJson(const Measurement& measurement)
{
    constexpr std::array kVerdicts{"correct", "wrong", "unverified"};
    const Seconds& seconds = measurement.seconds;
    Json result{
        {"correct", measurement.verdict == Measurement::Verdict::Correct},
        {"verdict", kVerdicts.at(static_cast<std::size_t>(measurement.verdict))},
        {"check", measurement.howChecked},
        {"source", nameOf(sourceOfRun(measurement.isRecorded))},
        {"device", measurement.device},
        {"gflops", measurement.gflops},
        {"seconds", Json{{"min", seconds.min}, {"median", seconds.median}, {"max", seconds.max}}}};
    if (measurement.ranOnGpu)
        result["transfer_seconds"] = measurement.transferSeconds;
    else
        result["threads"] = measurement.threads;
    if (const auto& library = measurement.library) {
        Json reference{{"name", library->name}, {"gflops", library->gflops}};
        if (!measurement.ranOnGpu) {
            reference["kernels"] = library->kernels;
            reference["threads"] = library->threads;
        }
        result["reference"] = reference;
    }
    return result;
}

std::unique_ptr<Command> ladderCommand()
{
    return std::make_unique<SeriesCommand>(ladderOf);
}

std::unique_ptr<Command> scalingCommand()
{
    return std::make_unique<SeriesCommand>(scalingOf);
}

std::unique_ptr<Command> precisionCommand()
{
    return std::make_unique<SeriesCommand>(precisionsOf);
}

} // namespace tilescope::inline cli
