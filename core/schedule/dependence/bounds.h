#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline schedule::inline dependence {

/// Marks the references that are proved to stay in bounds. Fails, naming the iteration, if a
/// reference is certainly out of bounds.
[[nodiscard]] Result<Nest> checkBounds(Nest nest);

} // namespace tilescope::inline schedule::inline dependence
