#include "app/cli/simulate.h"

#include "app/cli/experiment_options.h"

namespace tilescope::inline cli {
namespace {

class Simulate : public Command {
public:
    Options options() override
    {
        const Options own{
            {"--estimate", "", msg("Answer quickly from samples, where those can be trusted."),
             &m_options.estimates},
            {"--causes", "", msg("Find the misses' causes even in a long run."),
             &m_options.findsCauses},
            {"--transfers", "FILE", msg("Write an accelerator's every transfer as CSV."),
             &m_options.transfersFile},
        };
        return m_experiment.options() + own;
    }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        if (study->machine.as<Accelerator>() != nullptr)
            return checkTransfersFile().and_then(
                [&] { return simulateAccelerator(*study, m_options, terminal); });
        if (!m_options.transfersFile.empty())
            return badInput({}, msg("Only an accelerator has transfers to list."),
                            msg("Leave out %1.", code("--transfers")));
        if (study->machine.as<Gpu>() != nullptr)
            return simulateGpu(*study, m_options, terminal);
        return simulateCpu(*study, m_options, terminal);
    }

private:
    [[nodiscard]] Result<void> checkTransfersFile() const
    {
        const std::string& path = m_options.transfersFile;
        return path.empty() ? Result<void>() : checkOutputFile(path, m_experiment.inputFiles());
    }

    ExperimentOptions m_experiment;
    SimulateOptions m_options;
};

} // namespace

std::unique_ptr<Command> simulateCommand()
{
    return std::make_unique<Simulate>();
}

} // namespace tilescope::inline cli
