#include "core/experiment/edits.h"

#include "core/experiment/launch_parameters.h"
#include "core/experiment/wording.h"
#include "core/parse/definitions.h"

namespace tilescope::inline experiment {

void changeMachine(Experiment& experiment, Scale scale, const MachineChoice& choice)
{
    const Scale other = scale == Scale::Real ? Scale::Watched : Scale::Real;
    const bool follows =
        experiment.machineAt(other).hardware.index() != choice.machine.hardware.index();
    if (scale == Scale::Watched || follows)
        experiment.machine = choice;
    if (scale == Scale::Real)
        experiment.realMachine = choice;
    else if (follows)
        experiment.realMachine = choice.machine.as<Cpu>()
                                     ? std::optional(chooseMachine("host").value_or(choice))
                                     : std::nullopt;
}

void changeParameter(Experiment& experiment, const Study* shown, Scale scale,
                     const Parameter& parameter)
{
    const auto& [name, value] = parameter;
    // A default launch's sizes are chosen together, so the others must not change with this one.
    for (const Parameter& other : shown ? launchParameters(*shown) : Parameters())
        if (!valueOf(experiment.parameters, other.name) && !mentions(experiment.program, name))
            experiment.parameters.push_back(other);
    // The program may define the size itself; the real scale needs a watched value to vary.
    if (!valueOf(experiment.parameters, name))
        setValue(experiment.parameters, name,
                 shown ? valueOf(shown->parameters, name).value_or(value) : value);
    setValue(scale == Scale::Real ? experiment.realParameters : experiment.parameters, name, value);
}

void changeProgram(Experiment& experiment, std::string program)
{
    auto before = definitionsIn(experiment.program);
    const auto now = definitionsIn(program);
    experiment.program = std::move(program);
    const auto isRedefined = [&](const Parameter& size) {
        return before && now && now->contains(size.name) &&
               now->at(size.name) != (*before)[size.name];
    };
    std::erase_if(experiment.parameters, isRedefined);
    std::erase_if(experiment.realParameters, isRedefined);
}

} // namespace tilescope::inline experiment
