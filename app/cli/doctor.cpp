#include "app/cli/json.h"
#include "app/cli/runner_options.h"
#include "kernels/runner/client/measure.h"

namespace tilescope::inline cli {
namespace {

Json jsonOfCheckup(const Checkup& checkup)
{
    Json parts = Json::object();
    for (const Checkup::Item& item : checkup.items) {
        Json part{{"found", item.isFound}, {"detail", item.detail}};
        if (!item.isFound)
            part["remedy"] = item.remedy;
        parts[item.key] = part;
    }
    return {{"runs_cpu", checkup.runsCpu}, {"runs_gpu", checkup.runsGpu}, {"parts", parts}};
}

void printCheckup(const Checkup& checkup, Terminal& terminal)
{
    terminal.print(msg("%1\n%2\n", checkup.headline, checkup.computer));
    Terminal::Table rows;
    for (const Checkup::Item& item : checkup.items)
        rows.push_back({said(item.name), said(item.state()), said(item.finding())});
    terminal.printTable(rows, 3);
}

class DoctorCommand : public Command {
public:
    Options options() override { return {viaOption(m_via)}; }

    Result<void> run(Terminal& terminal) override
    {
        const Result<Checkup> checkup = checkUp(m_via, terminal.progress(msg("Looking")));
        if (!checkup)
            return failureOf(checkup);
        if (terminal.wantsJson())
            terminal.printJson(jsonOfCheckup(*checkup));
        else
            printCheckup(*checkup, terminal);
        if (!checkup->runsCpu)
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
