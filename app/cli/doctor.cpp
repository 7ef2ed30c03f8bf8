#include "app/cli/runner_options.h"
#include "kernels/runner/client/measure.h"

namespace tilescope::inline cli {
namespace {

void printDiagnostics(const Diagnostics& diagnostics, Terminal& terminal)
{
    Json parts = Json::object();
    Terminal::Table rows;
    for (const Diagnostics::Item& item : diagnostics.items) {
        parts[item.key] = {{"found", item.isFound}, {"detail", item.detail}};
        if (!item.isFound)
            parts[item.key]["remedy"] = item.remedy;
        rows.push_back({localText(item.name), localText(item.state()), localText(item.finding())});
    }
    terminal.printJson(
        {{"runs_cpu", diagnostics.runsCpu}, {"runs_gpu", diagnostics.runsGpu}, {"parts", parts}});
    terminal.print(msg("%1\n%2\n", diagnostics.headline, diagnostics.computer));
    terminal.printTable(rows, 3);
}

class DoctorCommand : public Command {
public:
    Options options() override { return {viaOption(m_via)}; }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Diagnostics> diagnostics =
            runDiagnostics(m_via, terminal.progress(msg("Looking")));
        if (!diagnostics)
            return failureOf(diagnostics);
        printDiagnostics(*diagnostics, terminal);
        if (!diagnostics->runsCpu)
            return missing(msg("Real runs need a C compiler with OpenMP."));
        return {};
    }

private:
    std::string m_via;
};

} // namespace

std::unique_ptr<Command> doctorCommand()
{
    return std::make_unique<DoctorCommand>();
}

} // namespace tilescope::inline cli
