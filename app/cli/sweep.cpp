#include "core/search/sweep.h"

#include "app/cli/experiment_options.h"
#include "app/cli/picture_options.h"
#include "app/cli/runner_options.h"
#include "core/base/csv.h"
#include "core/base/text_file.h"
#include "core/base/yaml/keys.h"
#include "core/experiment/reference/live_verdict.h"
#include "core/experiment/reference/reference.h"
#include "core/experiment/wording.h"
#include "core/machine/description.h"
#include "core/machine/machine_edit.h"
#include "core/search/machine_axes.h"
#include "kernels/runner/client/measure.h"

#include <fmt/format.h>
#include <functional>
#include <set>

namespace tilescope::inline cli {
namespace {

Json axisValueJson(const SweepAxis& axis, std::int64_t value)
{
    return axis.words.empty() ? Json(value) : Json(axis.textOf(value));
}

Json pointJson(const Sweep& sweep, const SweepPoint& point)
{
    Json parameters = Json::object();
    for (std::size_t at = 0; at < sweep.axes.size(); ++at)
        parameters[point.values[at].name] = axisValueJson(sweep.axes[at], point.values[at].value);
    Json scores = Json::object();
    for (const Metric& score : point.scores) {
        Json& own = scores[score.name] = {{"value", score.value}, {"source", nameOf(score.source)}};
        if (score.spread) {
            own["low"] = score.spread->first;
            own["high"] = score.spread->second;
        }
    }
    Json result{{"params", parameters}, {"scores", scores}};
    if (point.problem)
        result["problem"] = point.problem->text();
    if (const Message why = point.whyUnverified(); !why.empty()) {
        result["correct"] = false;
        result["verdict"] = "unverified";
        result["check"] = why;
    }
    return result;
}

Json sweepJson(const Sweep& sweep, const std::string& score)
{
    Json axes = Json::array();
    for (const SweepAxis& axis : sweep.axes)
        axes.push_back({{"name", axis.parameter},
                        {"values", jsonArray(axis.values, std::bind_front(axisValueJson, axis))}});
    return {{"axes", axes},
            {"points", jsonArray(sweep.points, std::bind_front(pointJson, std::cref(sweep)))},
            {"score", score},
            {"best", pointJson(sweep, *sweep.best(score))}};
}

std::string scoreCell(const Metric& score)
{
    const auto number = [](double value) {
        return value >= 100 ? withCommas(std::llround(value)) : fmt::format("{:.3g}", value);
    };
    return number(score.value) + (score.spread
                                      ? fmt::format(" ({} to {})", number(score.spread->first),
                                                    number(score.spread->second))
                                      : "");
}

void printSweep(const Sweep& sweep, const std::string& name, Terminal& terminal)
{
    const Metrics columns = sweep.columns();
    Terminal::Table table(2);
    for (const SweepAxis& axis : sweep.axes) {
        table[0].push_back(axis.parameter);
        table[1].emplace_back();
    }
    for (const Metric& column : columns) {
        table[0].push_back(column.name);
        table[1].emplace_back(nameOf(column.source));
    }
    std::set<std::string> told;
    for (const SweepPoint& point : sweep.points) {
        std::vector<std::string>& row = table.emplace_back();
        for (std::size_t at = 0; at < sweep.axes.size(); ++at)
            row.push_back(sweep.axes[at].textOf(point.values[at].value));
        for (const Metric& column : columns) {
            const Metric* own = point.score(column.name);
            row.push_back(own != nullptr ? scoreCell(*own) : "-");
        }
        if (point.problem && told.insert(point.problem->message.text()).second)
            terminal.note(msg("At %1: %2", sweep.textOf(point.values), point.problem->message),
                          point.problem->span);
        if (const Message why = point.whyUnverified(); !why.empty()) {
            row.push_back(localText(msg("unverified")));
            if (told.insert(why.text()).second)
                terminal.note(msg("At %1: %2", sweep.textOf(point.values), why));
        }
    }
    terminal.printTable(table, 0);
    const SweepPoint& best = *sweep.best(name);
    const Message values = verbatim(sweep.textOf(best.values));
    terminal.print(msg("\nBest by %1: %2.", name,
                       best.whyUnverified().empty()
                           ? values
                           : withVerdict(values, Measurement::Verdict::Unverified)));
}

class SweepCommand : public Command {
public:
    Options options() override
    {
        const Options own{
            {"--over", "NAME[=VALUES]",
             msg("A parameter to vary, given once or twice: T, T=2,4,8, T=1..16, T=8..64+8 or "
                 "T=4..256x2. A machine's key will do too: L1.ways=1,2,4 or L1.replace=lru,plru."),
             &m_axes},
            {"--estimate", "", msg("Answer quickly from samples, where those can be trusted."),
             &m_estimates},
            {"--measure", "", msg("Also run each point. It implies --real and --estimate."),
             &m_measures},
            {"--score", "NAME", msg("The column to plot, and to pick the best point by."),
             &m_score},
        };
        return m_experiment.options() + m_picture.options() + m_runner.live() + own;
    }

    Result<void> run(Terminal& terminal) override
    {
        if (m_measures)
            m_experiment.useRealScale();
        if (const Result<ExportOptions> picture = m_picture.start(); !picture)
            return failureOf(picture);
        // A step that is refused at the file's own values may be legal at others.
        const Result<Study> study = m_experiment.study(terminal);
        if (!study)
            return failureOf(study);
        if (Result<void> allowed = m_picture.checkAgainst(m_experiment.inputFiles()); !allowed)
            return allowed;
        const Result<Sweep> done = sweepOf(*study, terminal);
        if (!done)
            return failureOf(done);
        const Metrics columns = done->columns();
        if (columns.empty())
            return Failure(*done->points.front().problem);
        const auto measured = std::ranges::find(columns, Source::Measured, &Metric::source);
        if (m_score.empty())
            m_score = measured != columns.end() ? measured->name : done->defaultScore();

        if (terminal.wantsJson()) {
            terminal.printJson(sweepJson(*done, m_score));
        } else {
            terminal.print(headingOf(*study));
            printSweep(*done, m_score, terminal);
        }
        return m_picture.output().isEmpty() ? Result<void>() : write(*done, *study, terminal);
    }

private:
    [[nodiscard]] Result<void> write(const Sweep& sweep, const Study& study,
                                     Terminal& terminal) const
    {
        if (m_picture.output().endsWith(".csv", Qt::CaseInsensitive)) {
            Message machine = withVariedKeys(identifyMachine(study.machine), sweep.axes);
            if (!m_device.empty())
                machine = msg("%1; run on %2", machine, m_device);
            return writeFileAtomically(m_picture.output().toStdString(),
                                       withMachineColumn(csvOf(sweep), machine.text()));
        }
        Figure figure =
            liveVerdictOf(study, nullptr).applyTo(sweepFigure(sweep, m_score, study), msg("Sweep"));
        if (figure.source >= Source::Measured)
            figure.device = m_device;
        return m_picture.write(withUsersTitle(std::move(figure), study, terminal));
    }

    [[nodiscard]] Result<std::vector<SweepAxis>> axesFor(const Study& study) const
    {
        if (m_axes.empty() && study.parameters.empty())
            return badInput({}, msg("The experiment has no parameter to sweep."),
                            msg("Add one under %1, or name a machine's key, as in %2.",
                                code("params"), code("--over L1.ways")));
        std::vector<SweepAxis> axes;
        for (const std::string& text :
             m_axes.empty() ? std::vector{parametersToSweep(study).front()} : m_axes) {
            const Result<SweepAxis> axis = parseSweepAxis(text, study);
            if (!axis)
                return failureOf(axis);
            if (m_measures && !study.trace && isMachineKeyName(axis->parameter))
                return badInput({},
                                msg("Only the model's machine can be varied. A real run uses the "
                                    "real hardware."),
                                msg("Leave out %1.", code("--measure")));
            axes.push_back(*axis);
        }
        return axes;
    }

    [[nodiscard]] Cost costWith(const RunOptions& options)
    {
        Cost predicted =
            predictedCost(m_estimates || m_measures ? Effort::Estimate : Effort::Exact, m_score);
        if (!m_measures)
            return predicted;
        return bothCosts(
            predicted, measuredCost([this, options](const Study& study, const Progress& progress) {
                Result<Measurement> run = measureStudy(measure, study, options, progress);
                if (run)
                    m_device = run->device;
                return run;
            }));
    }

    Result<Sweep> sweepOf(const Study& study, Terminal& terminal)
    {
        const Result<std::vector<SweepAxis>> axes = axesFor(study);
        if (!axes)
            return failureOf(axes);
        Result<RunOptions> options = m_runner.chosen(study.experiment.inputs);
        if (!options)
            return failureOf(options);
        options->timesLibrary = false;

        // A misspelt score stops the sweep after its first point, not its last.
        std::optional<Diagnostic> typo;
        const auto checkScore = [&](const SweepPoint& point) {
            const std::vector<std::string> names = namesOf(point.scores, &Metric::name);
            if (!m_score.empty() && !names.empty() && point.score(m_score) == nullptr)
                typo = badInput({}, msg("There is no score %1.", code(m_score)),
                                suggestion(m_score, names))
                           .value();
        };
        const Progress bar = terminal.progress(msg("Sweeping"));
        Result<Sweep> done =
            runSweep(study.experiment, *axes, costWith(*options),
                     {.scale = study.scale, .onPoint = checkScore},
                     Progress([&](double fraction) { return !typo && bar.proceed(fraction); }));
        return typo ? Failure(*typo) : done;
    }

    ExperimentOptions m_experiment = ExperimentOptions::takingTraces();
    PictureOptions m_picture;
    RunnerOptions m_runner;
    std::vector<std::string> m_axes;
    std::string m_score;
    std::string m_device; ///< What the points ran on.
    bool m_estimates = false;
    bool m_measures = false;
};

} // namespace

std::unique_ptr<Command> sweepCommand()
{
    return std::make_unique<SweepCommand>();
}

} // namespace tilescope::inline cli
