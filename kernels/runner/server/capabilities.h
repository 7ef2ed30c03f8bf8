#pragma once

#include "kernels/runner/protocol.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// A part's name and version, or why it is missing.
[[nodiscard]] Attempt<std::string> findPart(Equipment::Part::Kind kind, const Store& store);

/// Tries each thing that runs use, in the way that they use it.
[[nodiscard]] Attempt<Equipment> surveyEquipment(const Store& store);

} // namespace tilescope::inline runner::inline server
