#include "app/cli/experiment_options.h"
#include "app/cli/runner_options.h"
#include "app/cli/search_options.h"
#include "app/document/c_import.h"
#include "core/base/os/interruption.h"
#include "core/base/text.h"
#include "core/experiment/outcome/report.h"
#include "core/search/tuner/tuner.h"
#include "kernels/runner/client/measure.h"

#include <QDeadlineTimer>
#include <cmath>

namespace tilescope::inline cli {
namespace {

Message costSentence(const Message& label, const MapperPlan& plan)
{
    return msg("%1: %2 cycles and %3, %4.", label, withCommas(plan.counts.cycles),
               energyText(plan.counts.energyPj), keyOf(plan.dataflow));
}

class Tune : public Command {
public:
    Options options() override
    {
        const Options own{
            {"--seconds", "S", msg("Search for this long: 30 by default, or 4 on an accelerator."),
             &m_seconds},
            {"-o,--output", "FILE", msg("Write the experiment with the best schedule."), &m_output},
        };
        return m_experiment.options() + m_runner.live() + own + m_search.options();
    }

    Result<void> run(Terminal& terminal) override
    {
        const Result<MapperOptions> options = m_search.read();
        if (!options)
            return failureOf(options);
        if (m_seconds <= 0 || m_seconds > kMostSeconds)
            return badInput({}, msg("%1 must be above 0 and at most %2.", code("--seconds"),
                                    withCommas(kMostSeconds)));
        // Runs use the real scale, so that is where -D and -m apply. The mapper uses either.
        const Result<Experiment> experiment = m_experiment.load(terminal);
        if (experiment && experiment->machineAt(m_experiment.scale()).as<Accelerator>() == nullptr)
            m_experiment.useRealScale();
        const Result<Study> study =
            experiment.and_then([&](const Experiment&) { return m_experiment.study(terminal); });
        if (!study)
            return failureOf(study);
        if (!m_output.empty()) {
            if (Result<void> allowed = m_experiment.checkSave(m_output); !allowed)
                return allowed;
            if (isCFile(m_output))
                return badInput({},
                                msg("%1 is the name of a C file, but the output is an experiment.",
                                    code(m_output)),
                                msg("Choose a name that ends in %1.", code(".tile")));
        }
        if (std::isnan(m_seconds))
            m_seconds = study->has(Feature::RealRuns) ? 30 : 4;
        if (study->has(Feature::RealRuns))
            return tuneProcessor(*study, terminal);
        const os::Interruption interruption;
        const Result<MapperResult> found = search(*study, *options, interruption, terminal);
        if (!found)
            return failureOf(found);

        const std::optional<MapperPlan> before = currentPlan(*study);
        const bool staysBest = before &&
                               !found->best.cost.beats(before->cost(), options->objective) &&
                               options->dataflow.value_or(before->dataflow) == before->dataflow;
        const MapperPlan best = staysBest ? *before
                                          : planOf(found->best.mapping, *study->original,
                                                   *study->machine.as<Accelerator>());
        if (const Result<Study> proved = studyOf(best, *study); !proved)
            return failureOf(proved);
        Result<void> saved = save(study->experiment, best.schedule);
        (terminal.wantsJson() ? printJson : printText)(*study, *found, best, terminal);
        return saved;
    }

private:
    /// The time limit is converted to a number of mappings, so that the answer does not depend on
    /// the clock. The rate is a quarter of the mapper's required speed, to allow for a slow or busy
    /// computer.
    static constexpr double kMappingsPerSecond = 25'000;
    static constexpr std::int64_t kMostSeconds = 86'400;

    [[nodiscard]] Result<void> save(Experiment experiment, const std::string& schedule) const
    {
        experiment.schedule = schedule;
        return m_output.empty() ? Result<void>() : m_experiment.save(experiment, m_output);
    }

    /// On a CPU or a GPU, schedules are run. Ctrl-C ends the search early.
    Result<void> tuneProcessor(const Study& study, Terminal& terminal) const
    {
        if (m_search.namesDataflow())
            return needsAccelerator(msg("Only an accelerator has a dataflow."));
        const Result<RunOptions> options = m_runner.chosen();
        if (!options)
            return failureOf(options);
        const os::Interruption interruption;
        const Progress bar = terminal.progress(msg("Searching"));
        std::size_t told = 0;
        const Result<Tuning> tuning = tune(
            study, benchFor(*options, measure), m_seconds,
            [&](const Tuning& soFar) {
                if (std::exchange(told, soFar.measured.size()) < soFar.measured.size() &&
                    soFar.best() == &soFar.measured.back())
                    terminal.note(msg("After %1: %2.", secondsText(soFar.best()->foundSeconds),
                                      tuningFigures(soFar, study).front().title));
            },
            Progress(
                [&](double share) { return bar.proceed(share) && !interruption.hasHappened(); }));
        if (!tuning)
            return failureOf(tuning);
        const TunedSchedule& best = *tuning->best();
        // Save first, since printing into a closed pipe ends the program.
        Result<void> saved = save(study.experiment, best.schedule);
        Json result = speedJson(best.measurement);
        result["schedule"] = best.schedule;
        result["evaluated"] = tuning->proposed;
        result["measured"] = std::ssize(tuning->measured);
        result["failed"] = tuning->failed;
        terminal.printJson(result);
        terminal.print(headingOf(study));
        terminal.print(msg("The model judged %1 schedules, and %2 were run.", tuning->proposed,
                           tuning->measured.size()));
        for (const Finding& finding : findingsOf(best.measurement))
            terminal.print(finding.figure.empty()
                               ? msg("%1: %2", finding.label, finding.text)
                               : msg("%1: %2, %3", finding.label, finding.figure, finding.text));
        terminal.write("\n" + best.schedule);
        return saved;
    }

    Result<MapperResult> search(const Study& study, MapperOptions options,
                                const os::Interruption& interruption, Terminal& terminal) const
    {
        options.budget = std::max<std::int64_t>(100, std::llround(m_seconds * kMappingsPerSecond));
        const QDeadlineTimer deadline(std::llround(1000 * m_seconds));
        const Progress bar = terminal.progress(msg("Searching"));
        const Progress progress([&](double share) {
            return bar.proceed(share) && !deadline.hasExpired() && !interruption.hasHappened();
        });
        Result<MapperResult> found =
            searchMappings(*study.original, *study.machine.as<Accelerator>(), options, progress);
        if (found && found->wasStopped)
            terminal.note(
                interruption.hasHappened()
                    ? msg("The search was interrupted. This is the best mapping so far.")
                    : msg("Time ran out before the search ended, so another run may differ."));
        return found;
    }

    static void printJson(const Study& study, const MapperResult& found, const MapperPlan& best,
                          Terminal& terminal)
    {
        Json result = planJson(best);
        result["evaluated"] = found.evaluated;
        result["exhaustive"] = found.isExhaustive;
        result["front"] = jsonArray(found.front, [&](const CostedMapping& each) {
            return planJson(
                planOf(each.mapping, *study.original, *study.machine.as<Accelerator>()));
        });
        terminal.printJson(result);
    }

    static void printText(const Study& study, const MapperResult& found, const MapperPlan& best,
                          Terminal& terminal)
    {
        terminal.print(headingOf(study));
        const std::string count = withCommas(found.evaluated);
        terminal.print(found.isExhaustive ? msg("Simulated all %1 valid mappings.", count)
                                          : msg("Simulated %1 valid mappings.", count));
        if (const std::optional<MapperPlan> before = currentPlan(study))
            terminal.print(costSentence(msg("Before"), *before));
        terminal.print(costSentence(msg("Best"), best));
        terminal.write("\n" + best.schedule);
    }

    ExperimentOptions m_experiment;
    SearchOptions m_search;
    RunnerOptions m_runner;
    double m_seconds = NAN; ///< NaN until it is given, or the machine is known.
    std::string m_output;
};

} // namespace

std::unique_ptr<Command> tuneCommand()
{
    return std::make_unique<Tune>();
}

} // namespace tilescope::inline cli
