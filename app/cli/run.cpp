#include "app/cli/experiment_options.h"
#include "app/cli/runner_options.h"
#include "core/experiment/outcome/report.h"
#include "core/model/array_grid.h"
#include "kernels/measure/measure.h"

#include <QJsonArray>
#include <ranges>

namespace tilescope {
namespace {

constexpr int kMostPrintedElements = 5;
constexpr int kMostJsonElements = 100;

QJsonObject jsonOfMismatch(const Nest& original, const Mismatch& mismatch)
{
    QJsonArray elements;
    for (const Mismatch::Element& wrong : mismatch.elements | std::views::take(kMostJsonElements)) {
        QJsonArray subscripts;
        for (const std::int64_t subscript :
             subscriptsOf(original.arrays[arrayOf(original, mismatch)].extents, wrong.index))
            subscripts.append(json(subscript));
        elements.append(QJsonObject{
            {"element", subscripts}, {"expected", wrong.expected}, {"actual", wrong.actual}});
    }
    return {{"name", json(mismatch.array)}, {"count", json(mismatch.count)}, {"elements", elements}};
}

QJsonObject jsonOfRun(const Nest& original, const Measurement& measurement)
{
    constexpr std::array kVerdicts{"correct", "wrong", "unverified"};
    QJsonObject checksums;
    for (const auto& [name, sum] : measurement.checksums)
        checksums[QString::fromStdString(name)] = sum;
    QJsonArray wrong;
    for (const Mismatch& mismatch : measurement.mismatches)
        wrong.append(jsonOfMismatch(original, mismatch));
    const Seconds& seconds = measurement.seconds;
    QJsonObject result{
        {"correct", measurement.verdict == Measurement::Verdict::Correct},
        {"verdict", kVerdicts.at(static_cast<std::size_t>(measurement.verdict))},
        {"check", json(measurement.howChecked)},
        {"wrong", wrong},
        {"checksums", checksums},
        {"gflops", measurement.gflops},
        {"seconds",
         QJsonObject{{"min", seconds.min}, {"median", seconds.median}, {"max", seconds.max}}},
        {"repeats", measurement.repeats},
        {"device", json(measurement.device)}};
    if (measurement.ranOnGpu)
        result["transfer_seconds"] = measurement.transferSeconds;
    else
        result["threads"] = measurement.threads;
    if (measurement.library)
        result["reference"] = QJsonObject{{"name", json(measurement.library->name)},
                                          {"gflops", measurement.library->gflops}};
    return result;
}

void printRun(const Study& study, const Measurement& measurement, Terminal& terminal)
{
    terminal.print(headingOf(study));
    terminal.print(msg("%1.", verdictOf(measurement)));
    Terminal::Table rows;
    for (const Finding& finding : findingsOf(measurement))
        rows.push_back({"  " + finding.label.text(), finding.text.text()});
    for (const Mismatch& mismatch : measurement.mismatches)
        for (const auto& element : mismatch.elements | std::views::take(kMostPrintedElements))
            rows.push_back({"", wrongElementText(*study.original, mismatch, element).text()});
    terminal.printTable(rows, 2);
}

class Run : public Command {
public:
    [[nodiscard]] std::string name() const override { return "run"; }
    [[nodiscard]] Message summary() const override
    {
        return msg("Compile the nest, check its results and time it, at the real scale.");
    }
    Options options() override { return m_experiment.with(m_runner.all()); }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        const Result<Measurement> measurement =
            m_runner.chosen(study->experiment.inputs).and_then([&](const RunOptions& options) {
                return measure(*study->original, study->nest(), options,
                               terminal.progress(msg("Running")));
            });
        if (!measurement)
            return failureOf(measurement);

        if (terminal.wantsJson())
            terminal.printJson(jsonOfRun(*study->original, *measurement));
        else
            printRun(*study, *measurement, terminal);
        if (measurement->verdict == Measurement::Verdict::Wrong)
            return refusal({}, msg("The result is wrong. %1", measurement->howChecked));
        if (measurement->verdict == Measurement::Verdict::Unverified && terminal.wantsJson())
            terminal.note(msg("The result is unverified. %1", measurement->howChecked));
        return {};
    }

private:
    ExperimentOptions m_experiment{Scale::Real};
    RunnerOptions m_runner;
};

} // namespace

std::unique_ptr<Command> runCommand()
{
    return std::make_unique<Run>();
}

} // namespace tilescope
