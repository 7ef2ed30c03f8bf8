#pragma once

#include "core/job/protocol.h"
#include "kernels/runner/store.h"

namespace tilescope {

/// A part's name and version, or why it is missing.
[[nodiscard]] Attempt<std::string> findPart(Equipment::Part::Kind kind, const Store& store);

/// Tries each thing that runs use, in the way that they use it.
[[nodiscard]] Attempt<Equipment> surveyEquipment(const Store& store);

} // namespace tilescope
