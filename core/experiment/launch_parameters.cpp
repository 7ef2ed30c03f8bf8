#include "core/experiment/launch_parameters.h"

#include "core/experiment/wording.h"
#include "core/ir/walk.h"

namespace tilescope::inline experiment {

Parameters launchParameters(const Study& study)
{
    const std::string& program = study.experiment.program;
    Parameters found;
    if (!hasLaunch(study.original->body))
        return found;
    for (const char* name : {"THREADS_X", "THREADS_Y", "THREADS_Z"})
        if (const auto value = valueOf(study.parameters, name); value && !mentions(program, name))
            found.push_back({name, *value});
    return found;
}

} // namespace tilescope::inline experiment
