#pragma once

#include "core/experiment/study.h"

namespace tilescope::inline experiment {

/// Holds a scheduled study to its accelerator's capacity and network. Only the whole schedule can
/// be judged, since a later `bind` shrinks each PE's tile. Each violation refuses the step that
/// brought it in. That step stays applied, so that the picture can show what does not fit.
/// Fails if no step is to blame.
[[nodiscard]] Result<void> checkAcceleratorLimits(Study& study);

} // namespace tilescope::inline experiment
