#include "app/cli/experiment_options.h"
#include "app/cli/kernel_faults.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <array>

namespace tilescope::inline cli {
namespace {

Json jsonOf(const Witness::Instance& instance)
{
    return {{"statement", instance.statement},
            {"loops", instance.loops},
            {"iteration", instance.iteration}};
}

Json jsonOf(const Witness& witness)
{
    constexpr std::array kKinds{"flow", "anti", "output"};
    return {{"kind", kKinds[static_cast<std::size_t>(witness.kind)]},
            {"array", witness.array},
            {"element", witness.element},
            {"source", jsonOf(witness.source)},
            {"sink", jsonOf(witness.sink)}};
}

const char* verdictOf(const StepOutcome& step)
{
    constexpr std::array kVerdicts{"proved", "unproved", "forced", "refused", "invalid"};
    return kVerdicts[static_cast<std::size_t>(step.verdict)];
}

Json stepJson(const StepOutcome& step)
{
    Json result{{"step", step.text}, {"verdict", verdictOf(step)}, {"notes", step.notes}};
    if (step.problem)
        result["message"] = step.problem->text();
    if (step.witness)
        result["witness"] = jsonOf(*step.witness);
    for (const Repair& repair : step.repairs)
        result["repairs"].push_back(repair.steps);
    return result;
}

void printJson(const Study& study, const StepOutcome* culprit, const KernelCheck& kernels,
               Terminal& terminal)
{
    Json result = kernelCheckJson(kernels, study);
    result["legal"] = culprit == nullptr && !kernels.fault;
    result["steps"] = jsonArray(study.scheduled.steps, stepJson);
    if (culprit != nullptr && culprit->witness)
        result["witness"] = jsonOf(*culprit->witness);
    terminal.printJson(result);
}

void printSteps(const Study& study, const StepOutcome* culprit, const KernelCheck& kernels,
                Terminal& terminal)
{
    terminal.print(headingOf(study));
    Terminal::Table rows;
    for (const StepOutcome& step : study.scheduled.steps) {
        rows.push_back({"  " + localText({verdictOf(step)}), step.text});
        for (const Message& note : step.notes)
            rows.push_back({"", "  " + localText(note)});
    }
    terminal.printTable(rows, 2);
    if (kernels.fault)
        terminal.print(msg("A kernel has a fault: %1.", titleOf(kernels.fault->kind)));
    else if (!kernels.summary.empty())
        terminal.print(kernels.summary);
    else if (culprit == nullptr && !rows.empty())
        terminal.print(msg("The schedule is legal."));
    else if (culprit == nullptr && isStatic(study.nest()))
        terminal.print(msg("The program is sound. It has no schedule."));
    else if (culprit == nullptr)
        terminal.print(msg("The program has no schedule to check. Data decides some of its "
                           "subscripts or loops, so only a run, such as %1, can test those.",
                           code("run --emulate")));
}

class CheckCommand : public Command {
public:
    Options options() override { return m_experiment.options(); }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Study> study = m_experiment.study(terminal);
        if (!study) {
            if (study.error().kind == Diagnostic::Kind::Refusal)
                terminal.printJson({{"legal", false}});
            return failureOf(study);
        }
        // Forcing a step lets it run, and does not make it legal.
        const std::vector<StepOutcome>& steps = study->scheduled.steps;
        const auto withProblem = std::ranges::find_if(
            steps, [](const StepOutcome& step) { return step.problem.has_value(); });
        const StepOutcome* culprit = study->scheduled.firstSkipped();
        if (culprit == nullptr && withProblem != steps.end())
            culprit = &*withProblem;

        const Result<KernelCheck> kernels = checkKernelsOf(*study, Effort::Exact, terminal);
        if (!kernels) {
            if (kernels.error().kind == Diagnostic::Kind::Refusal)
                terminal.printJson({{"legal", false}});
            return failureOf(kernels);
        }
        printJson(*study, culprit, *kernels, terminal);
        printSteps(*study, culprit, *kernels, terminal);
        if (kernels->fault)
            return Failure(kernels->fault->problem);
        return culprit == nullptr ? Result<void>() : Failure(problemOf(*culprit));
    }

private:
    ExperimentOptions m_experiment;
};

} // namespace

std::unique_ptr<Command> checkCommand()
{
    return std::make_unique<CheckCommand>();
}

} // namespace tilescope::inline cli
