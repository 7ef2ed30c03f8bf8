#include "app/cli/json.h"
#include "app/cli/runner_options.h"
#include "kernels/runner/client/measure.h"

namespace tilescope::inline cli {
namespace {

Json jsonOfDiagnostics(const Diagnostics& diagnostics)
{
    Json parts = Json::object();
    for (const Diagnostics::Item& item : diagnostics.items) {
        Json part{{"found", item.isFound}, {"detail", item.detail}};
        if (!item.isFound)
            part["remedy"] = item.remedy;
        parts[item.key] = part;
    }
    return {{"runs_cpu", diagnostics.runsCpu}, {"runs_gpu", diagnostics.runsGpu}, {"parts", parts}};
}

void printDiagnostics(const Diagnostics& diagnostics, Terminal& terminal)
{
    terminal.print(msg("%1\n%2\n", diagnostics.headline, diagnostics.computer));
    Terminal::Table rows;
    for (const Diagnostics::Item& item : diagnostics.items)
        rows.push_back({localText(item.name), localText(item.state()), localText(item.finding())});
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
        if (terminal.wantsJson())
            terminal.printJson(jsonOfDiagnostics(*diagnostics));
        else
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
