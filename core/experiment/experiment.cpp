#include "core/experiment/experiment.h"

#include "core/base/text_file.h"
#include "core/base/yaml/keys.h"
#include "core/machine/host_gpu.h"
#include "core/machine/machine_edit.h"
#include "core/machine/machine_file.h"
#include "core/machine/presets.h"

#include <fmt/format.h>

namespace tilescope::inline experiment {

Parameters Experiment::parametersAt(Scale scale) const
{
    Parameters result = parameters;
    if (scale == Scale::Real) {
        for (const Parameter& parameter : realParameters)
            setValue(result, parameter.name, parameter.value);
    }
    return result;
}

const Machine& Experiment::machineAt(Scale scale) const
{
    return scale == Scale::Real && realMachine ? realMachine->machine : machine.machine;
}

void Experiment::setParameter(Scale scale, const std::string& name, std::int64_t value)
{
    setValue(scale == Scale::Real ? realParameters : parameters, name, value);
}

Result<void> Experiment::setMachineKeys(Scale scale, const std::vector<KeyAssignment>& assignments)
{
    if (assignments.empty())
        return {};
    const Result<MachineChoice> changed =
        withKeys(machineAt(scale), assignments).map([](Machine own) {
            return MachineChoice{"", std::move(own)};
        });
    return scale == Scale::Real ? assign(realMachine, changed) : assign(machine, changed);
}

Result<MachineChoice> chooseMachine(const std::string& name, const std::filesystem::path& folder)
{
    if (const std::optional<Machine> preset = presetMachine(name))
        return MachineChoice{preset->name, *preset};
    if (name == kHostGpuName)
        return failureOf(hostGpu());
    const std::filesystem::path path = folder / name;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        return badInput({}, msg("%1 is neither a preset nor a machine file.", code(name)),
                        suggestion(name, presetNames()));
    Result<Machine> machine = readTextFile(path).and_then(parseMachine);
    if (!machine) {
        // The span refers to the machine's file, not the experiment's, so it goes in the message.
        const Diagnostic& problem = machine.error();
        if (problem.span.line == 0)
            return Failure(problem);
        const std::string place =
            fmt::format("{}:{}:{}", path.string(), problem.span.line, problem.span.column);
        return badInput({}, msg("%1: %2", place, problem.message), problem.hint);
    }
    if (machine->name.empty())
        machine->name = path.stem();
    return MachineChoice{name, std::move(*machine)};
}

} // namespace tilescope::inline experiment
