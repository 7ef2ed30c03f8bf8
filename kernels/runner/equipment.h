#pragma once

#include "core/job/protocol.h"
#include "kernels/runner/store.h"

namespace tilescope {

/// Tries each thing that runs use, in the way that they use it.
[[nodiscard]] Equipment surveyEquipment(const Store& store);

} // namespace tilescope
