// `ladder`, `scaling` and `precision` each run many variants of one experiment.

#include "app/cli/experiment_options.h"
#include "app/cli/picture_options.h"
#include "app/cli/runner_options.h"
#include "core/base/text.h"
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

SeriesOfRuns ladderSeries(const Ladder& ladder, const Study& study)
{
    SeriesOfRuns found{.figures = ladderFigures(ladder, study)};
    found.table = {localTexts({msg("rung"), msg("time"), msg("GFLOP/s"), msg("of the library"),
                               found.figures.back().y.label})};
    for (const ScheduleVersion& version : ladder) {
        const std::optional<Measurement>& run = version.measurement;
        Json entry = run ? speedJson(*run) : Json{{"problem", version.problem->text()}};
        entry.update({{"title", version.title},
                      {"schedule", version.schedule},
                      {"traffic", Json::object()}});
        for (const Metric& score : version.traffic)
            entry["traffic"][score.name] = {{"value", score.value},
                                            {"source", nameOf(score.source)}};
        found.json["rungs"].push_back(entry);
        found.table.push_back(
            {localText(run ? withVerdict(version.title, run->verdict)
                           : msg("%1 (no result)", version.title)),
             run ? secondsText(run->seconds.median) : "-", run ? roundedText(run->gflops) : "-",
             run && run->library ? localText(shareOfLibrary(*run)) : "-",
             version.traffic.empty() ? "-"
                                     : withCommas(std::llround(version.traffic.front().value))});
    }
    return found;
}

SeriesOfRuns scalingSeries(const Scaling& scaling, const Study& study)
{
    SeriesOfRuns found{
        {{"counted_serial_share", scaling.countedSerialShare}},
        {localTexts({msg("threads"), msg("time"), msg("speed-up"), msg("by Amdahl's law")})},
        scalingFigures(scaling, study)};
    for (const Measurement& run : scaling.runs) {
        const double allowed = amdahl(scaling.countedSerialShare, run.threads);
        Json& entry = found.json["runs"].emplace_back(speedJson(run));
        entry["speed_up"] = scaling.speedUpOf(run);
        entry["amdahl_speed_up"] = allowed;
        found.table.push_back(
            {localText(withVerdict(verbatim(std::to_string(run.threads)), run.verdict)),
             secondsText(run.seconds.median), timesText(scaling.speedUpOf(run)),
             timesText(allowed)});
    }
    if (const auto fitted = scaling.fittedSerialShare())
        found.json["fitted_serial_share"] = *fitted;
    return found;
}

SeriesOfRuns precisionSeries(const Precisions& precisions, const Study& study)
{
    SeriesOfRuns found{
        .table = {localTexts({msg("types"), msg("time"), msg("arrays"), msg("relative error")})},
        .figures = precisionFigures(precisions, study)};
    for (const Precision& each : precisions) {
        Json& entry = found.json["variants"].emplace_back(speedJson(each.measurement));
        entry["inputs"] = typeName(each.inputs);
        entry["sums"] = typeName(each.sums);
        entry["bytes"] = each.bytes;
        entry["relative_error"] = each.relativeError;
        entry["skipped_steps"] = each.skippedSteps;
        found.table.push_back({localText(each.title()),
                               secondsText(each.measurement.seconds.median), bytesText(each.bytes),
                               fmt::format("{:.2g}", each.relativeError)});
    }
    return found;
}

class SeriesCommand : public Command {
public:
    /// `runAll` measures the variants, and `present` turns its results into output.
    template <typename RunAll, typename Runs>
    SeriesCommand(RunAll runAll, SeriesOfRuns (*present)(const Runs&, const Study&))
    {
        m_work = [=](const Study& study, const Bench& bench, const Progress& progress) {
            const Result<Runs> runs = runAll(study, bench, [](const Runs&) {}, progress);
            return runs.map([&](const Runs& all) { return present(all, study); });
        };
    }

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
        const Figure& first = figures.front();
        terminal.printJson(found->json);
        terminal.print(headingOf(*study));
        terminal.printTable(found->table);
        terminal.print(first.source == Source::Recorded
                           ? msg("\n%1. Recorded on %2.", first.title, first.device)
                           : msg("\n%1. Measured on %2.", first.title, first.device));
        if (m_chart < 1 || m_chart > std::ssize(figures))
            return badInput({}, msg("%1 must be from 1 to %2.", code("--chart"), figures.size()));
        return m_picture.write(withUsersTitle(figures[m_chart - 1], *study, terminal));
    }

private:
    std::function<Result<SeriesOfRuns>(const Study&, const Bench&, const Progress&)> m_work;
    ExperimentOptions m_experiment{Scale::Real};
    PictureOptions m_picture;
    RunnerOptions m_runner;
    std::int64_t m_chart = 1;
};

} // namespace

std::unique_ptr<Command> ladderCommand()
{
    return std::make_unique<SeriesCommand>(benchmarkLadder, ladderSeries);
}

std::unique_ptr<Command> scalingCommand()
{
    return std::make_unique<SeriesCommand>(measureScaling, scalingSeries);
}

std::unique_ptr<Command> precisionCommand()
{
    return std::make_unique<SeriesCommand>(comparePrecisions, precisionSeries);
}

} // namespace tilescope::inline cli
