#pragma once

#include "core/experiment/study.h"

// Changes to one part of an experiment that other parts must follow.

namespace tilescope::inline experiment {

/// Sets one scale's machine. A schedule is written for one kind of machine, so if the other scale
/// has another kind, it follows: to the same machine or, for the real scale of a CPU, to the host.
void changeMachine(Experiment& experiment, Scale scale, const MachineChoice& choice);

/// Sets a parameter at one scale, as its slider does. `shown` is the study on screen, or null.
void changeParameter(Experiment& experiment, const Study* shown, Scale scale,
                     const Parameter& parameter);

/// Replaces the program. Where the new text gives a size a value that the old one did not
/// (`#define N 100`), the experiment's own values for that size go, since they would override it.
void changeProgram(Experiment& experiment, std::string program);

} // namespace tilescope::inline experiment
