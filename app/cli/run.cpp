#include "app/cli/experiment_options.h"
#include "app/cli/kernel_faults.h"
#include "app/cli/runner_options.h"
#include "core/base/text.h"
#include "core/experiment/outcome/roofline.h"
#include "core/experiment/reference/emulated_run.h"
#include "core/model/array_grid.h"
#include "kernels/runner/client/measure.h"

#include <fmt/format.h>
#include <ranges>

namespace tilescope::inline cli {
namespace {

constexpr int kMostPrintedElements = 5;
constexpr int kMostJsonElements = 100;

Json jsonOfMismatch(const Nest& original, const Mismatch& mismatch)
{
    const Array& array = original.arrays[arrayOf(original, mismatch)];
    Json elements = Json::array();
    for (const Mismatch::Element& wrong : mismatch.elements | std::views::take(kMostJsonElements))
        elements.push_back({{"element", subscriptsOf(array.extents, wrong.index)},
                            {"expected", wrong.expected},
                            {"actual", wrong.actual}});
    return {{"name", mismatch.array}, {"count", mismatch.count}, {"elements", elements}};
}

/// A run, and what else is known of it.
struct RunReport {
    RooflineRun run;
    std::optional<Ceilings> ceilings;
};

Json jsonOfMisses(const Measurement::Counters& misses)
{
    return {{"l1", misses.l1Misses}, {"last_level", misses.lastLevelMisses}};
}

void printRunAsJson(const RunReport& report, Terminal& terminal)
{
    const auto& [trial, prediction] = report.run;
    Json result = speedJson(trial.measurement);
    result["checksums"] = trial.measurement.checksums;
    if (!trial.measurement.isEmulated)
        result["repeats"] = trial.measurement.repeats;
    result["wrong"] = jsonArray(trial.measurement.mismatches,
                                std::bind_front(jsonOfMismatch, std::cref(*trial.study->original)));
    if (prediction.misses)
        result["predicted_misses"] = jsonOfMisses(*prediction.misses);
    if (trial.measurement.counters)
        result["counted_misses"] = jsonOfMisses(*trial.measurement.counters);
    if (report.ceilings) {
        Json levels = Json::array();
        for (const Roof& roof : roofsOver(prediction, *report.ceilings))
            levels.push_back({{"name", roof.level},
                              {"operations_per_byte", roof.operationsPerByte},
                              {"gflops", roof.gflops}});
        result["roofline"] = Json{{"peak_gflops", peakOf(*report.ceilings, prediction.usesDoubles)},
                                  {"levels", levels},
                                  {"tightest", tightestLevel(report.run, *report.ceilings)}};
    }
    terminal.printJson(result);
}

void printRoofs(const RooflineRun& run, const Ceilings& ceilings, Terminal& terminal)
{
    terminal.print(msg("\n%1.", limitOf(run, ceilings, tightestLevel(run, ceilings))));
    Terminal::Table rows{
        {"", localText(msg("operations per byte (predicted)")), localText(msg("allows GFLOP/s"))}};
    for (const Roof& roof : roofsOver(run.prediction, ceilings))
        rows.push_back(
            {"  " + roof.level, roundedText(roof.operationsPerByte), roundedText(roof.gflops)});
    rows.push_back({localText(msg("  Arithmetic")), "",
                    roundedText(peakOf(ceilings, run.prediction.usesDoubles))});
    if (run.prediction.operations > 0)
        terminal.printTable(rows);
}

void printRun(const RunReport& report, Terminal& terminal)
{
    const std::shared_ptr<const Study>& study = report.run.trial.study;
    const Measurement& measurement = report.run.trial.measurement;
    terminal.print(headingOf(*study));
    terminal.print(msg("%1.", verdictOf(measurement)));
    Terminal::Table rows;
    for (const Mismatch& mismatch : measurement.mismatches)
        for (const auto& element : mismatch.elements | std::views::take(kMostPrintedElements))
            rows.push_back({"", localText(wrongElementText(*study->original, mismatch, element))});
    std::vector<Finding> findings = findingsOf(measurement);
    if (measurement.isEmulated)
        for (const auto& [array, checksum] : measurement.checksums)
            findings.push_back(
                {msg("Checksum of %1", array), verbatim(fmt::format("{}", checksum))});
    else
        std::ranges::move(missFindings(report.run.prediction, measurement),
                          std::back_inserter(findings));
    for (const auto& [label, text, figure] : findings)
        rows.push_back({"  " + localText(label),
                        localText(figure.empty() ? text : msg("%1, %2", figure, text))});
    terminal.printTable(rows, 2);
    if (report.ceilings)
        printRoofs(report.run, *report.ceilings, terminal);
}

class Run : public Command {
public:
    Options options() override
    {
        const Options own{
            {"--roofline", "", msg("Hold the speed against the measured ceilings."),
             &m_showsRoofline},
            {"--emulate", "",
             msg("Get the results from the interpreter: no compiler, no GPU and no time."),
             &m_emulates}};
        return m_experiment.options() + m_runner.all() + own;
    }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        const Result<RunReport> report = reportOn(std::make_shared<const Study>(*study), terminal);
        // The run has checked the kernels already. This repeats what it found, with the file's
        // lines.
        if (report || report.error().kind == Diagnostic::Kind::Refusal)
            if (const Result<void> sound = refuseFaultyKernel(*study, terminal); !sound) {
                if (sound.error().kind == Diagnostic::Kind::Refusal)
                    terminal.printJson({{"correct", false},
                                        {"verdict", "wrong"},
                                        {"check", sound.error().message}});
                return sound;
            }
        if (!report)
            return failureOf(report);
        (terminal.wantsJson() ? printRunAsJson : printRun)(*report, terminal);

        const Measurement& measurement = report->run.trial.measurement;
        if (measurement.verdict == Measurement::Verdict::Wrong)
            return refusal({}, msg("The result is wrong. %1", measurement.howChecked));
        if (measurement.verdict == Measurement::Verdict::Unverified && terminal.wantsJson())
            terminal.note(msg("The result is unverified. %1", measurement.howChecked));
        return {};
    }

private:
    Result<RunReport> emulatedReportOn(const std::shared_ptr<const Study>& study,
                                       const RunOptions& options, Terminal& terminal) const
    {
        if (m_showsRoofline || options.acceptsRecording || !options.via.empty())
            return badInput({}, msg("%1 uses no hardware, so it does not go with %2.",
                                    code("--emulate"),
                                    code(m_showsRoofline            ? "--roofline"
                                         : options.acceptsRecording ? "--recorded"
                                                                    : "--via")));
        return referenceOf(*study)
            .and_then([&](const Reference& expected) {
                return emulatedRun(*study, expected, {.seconds = options.timeLimitSeconds},
                                   terminal.progress(msg("Emulating")));
            })
            .map([&](const Measurement& run) { return RunReport{{{study, run}}}; });
    }

    Result<RunReport> reportOn(const std::shared_ptr<const Study>& study, Terminal& terminal) const
    {
        const Result<RunOptions> options = m_runner.chosen(study->experiment.inputs);
        if (!options)
            return failureOf(options);
        if (m_emulates)
            return emulatedReportOn(study, *options, terminal);
        const Result<Measurement> measurement =
            measureStudy(measure, *study, *options, terminal.progress(msg("Running")));
        if (!measurement)
            return failureOf(measurement);

        // A measurement is worth printing even where no model can follow the nest.
        RunReport report{{{study, *measurement}}};
        const Result<Prediction> prediction =
            predictionOf(report.run.trial, *options, terminal.progress(msg("Simulating")));
        report.run.prediction = prediction.value_or(Prediction());
        if (!m_showsRoofline)
            return report;
        if (!prediction)
            return failureOf(prediction);
        return ceilingsOf({measurement->threads, measurement->ranOnGpu, false, options->via,
                           measurement->isRecorded},
                          terminal.progress(msg("Probing")))
            .map([&](Ceilings ceilings) { return RunReport{report.run, std::move(ceilings)}; });
    }

    ExperimentOptions m_experiment{Scale::Real};
    RunnerOptions m_runner;
    bool m_showsRoofline = false;
    bool m_emulates = false;
};

} // namespace

std::unique_ptr<Command> runCommand()
{
    return std::make_unique<Run>();
}

} // namespace tilescope::inline cli
