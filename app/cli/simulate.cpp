#include "app/cli/simulate.h"

#include "app/cli/experiment_options.h"

namespace tilescope {
namespace {

class Simulate : public Command {
public:
    [[nodiscard]] std::string name() const override { return "simulate"; }
    [[nodiscard]] Message summary() const override
    {
        return msg("Count the data that moves on the machine.");
    }
    Options options() override
    {
        return m_experiment.with({
            {"--estimate", "", msg("Answer at once at any size, from samples."),
             &m_options.estimates},
            {"--causes", "", msg("Find the misses' causes even in a long run."),
             &m_options.findsCauses},
        });
    }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.legalStudy(terminal);
        if (!study)
            return failureOf(study);
        if (study->machine.as<Gpu>() != nullptr)
            return simulateGpu(*study, m_options, terminal);
        if (study->machine.as<Cpu>() != nullptr)
            return simulateCpu(*study, m_options, terminal);
        return badInput({}, msg("There is no model of the machine %1.", code(study->machine.name)));
    }

private:
    ExperimentOptions m_experiment;
    SimulateOptions m_options;
};

} // namespace

std::unique_ptr<Command> simulateCommand()
{
    return std::make_unique<Simulate>();
}

} // namespace tilescope
