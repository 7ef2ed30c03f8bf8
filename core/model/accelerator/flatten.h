#pragma once

#include "core/machine/machine.h"
#include "core/model/accelerator/mapping.h"

namespace tilescope::inline model::inline accelerator {

/// Converts a scheduled nest to a mapping, with one mapped loop for each loop. The nest must be one
/// statement in a perfect nest of rectangular loops, split in any way, with subscripts that are
/// sums of loop variables. Anything else fails with the reason. It checks no hardware constraint.
[[nodiscard]] Result<Mapping> flatten(const Nest& nest, const Accelerator& machine);

/// What the mapper starts from: a dimension for each loop of a nest that is not yet tiled.
[[nodiscard]] Result<std::shared_ptr<const Workload>> workloadOf(const Nest& nest);

} // namespace tilescope::inline model::inline accelerator
