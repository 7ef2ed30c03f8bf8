#include "app/cli/machine_options.h"

#include "core/experiment/experiment.h"

namespace tilescope::inline cli {
namespace {

Failure setsNoKey(const std::string& define)
{
    return badInput(
        {}, msg("%1 does not set a key of the machine.", code("-D " + define)),
        msg("Write %1 or %2.", code("-D LEVEL.KEY=VALUE"), code("-D machine.KEY=VALUE")));
}

} // namespace

Result<std::vector<KeyAssignment>> takeKeyAssignments(std::vector<std::string>& defines)
{
    std::vector<KeyAssignment> assignments;
    std::vector<std::string> others;
    for (const std::string& define : defines) {
        const std::size_t equals = define.find('=');
        if (!isMachineKeyName(define.substr(0, equals)))
            others.push_back(define);
        else if (equals == std::string::npos)
            return setsNoKey(define);
        else
            assignments.push_back({define.substr(0, equals), define.substr(equals + 1)});
    }
    defines = std::move(others);
    return assignments;
}

Options MachineOptions::options(Message help)
{
    return {{"-m,--machine", "MACHINE", std::move(help), &m_name},
            {"-D,--define", "LEVEL.KEY=VALUE", msg("Set a key of the machine."), &m_defines}};
}

Result<Machine> MachineOptions::read() const
{
    std::vector<std::string> others = m_defines;
    const Result<std::vector<KeyAssignment>> assignments = takeKeyAssignments(others);
    if (!assignments)
        return failureOf(assignments);
    if (!others.empty())
        return setsNoKey(others.front());
    return chooseMachine(m_name).and_then(
        [&](const MachineChoice& choice) { return withKeys(choice.machine, *assignments); });
}

} // namespace tilescope::inline cli
