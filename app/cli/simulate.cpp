#include "app/cli/simulate.h"

#include "app/cli/experiment_options.h"
#include "app/pages/accelerator/transfer_file.h"

namespace tilescope::inline cli {
namespace {

class Simulate : public Command {
public:
    Options options() override
    {
        const Options own{
            {"--estimate", "", msg("Answer quickly from samples, where those can be trusted."),
             &m_estimates},
            {"--causes", "", msg("Find the misses' causes even in a long run."), &m_findsCauses},
            {"--transfers", "FILE", msg("Write an accelerator's every transfer as CSV."),
             &m_transfersFile},
        };
        return m_experiment.options() + own;
    }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        if (Result<void> allowed = checkTransfersFile(*study); !allowed)
            return allowed;
        const CountOptions options{m_estimates ? Effort::Estimate : Effort::Exact,
                                   m_findsCauses ? std::optional(true) : std::nullopt};
        Result<void> printed = std::visit(
            [&](const auto& hardware) { return simulateOn(hardware, *study, options, terminal); },
            study->machine.hardware);
        if (!printed || m_transfersFile.empty())
            return printed;
        return saveTransfers(*study, QString::fromStdString(m_transfersFile),
                             terminal.progress(msg("Listing transfers")));
    }

private:
    [[nodiscard]] Result<void> checkTransfersFile(const Study& study) const
    {
        if (m_transfersFile.empty())
            return {};
        if (!study.has(Feature::Mappings))
            return badInput({}, msg("Only an accelerator has transfers to list."),
                            msg("Leave out %1.", code("--transfers")));
        return checkOutputFile(m_transfersFile, m_experiment.inputFiles());
    }

    ExperimentOptions m_experiment = ExperimentOptions::takingTraces();
    bool m_estimates = false;
    bool m_findsCauses = false;
    std::string m_transfersFile;
};

} // namespace

Result<void> printMetricsJson(Json details, const Study& study, const CountOptions& options,
                              Terminal& terminal)
{
    return study.model()->metrics(options).map([&](const Metrics& metrics) {
        for (const Metric& metric : metrics)
            if (!metric.jsonPath.empty())
                details[Json::json_pointer(metric.jsonPath)] =
                    metric.count ? Json(*metric.count) : Json(metric.value);
        terminal.printJson(details);
    });
}

std::unique_ptr<Command> simulateCommand()
{
    return std::make_unique<Simulate>();
}

} // namespace tilescope::inline cli
