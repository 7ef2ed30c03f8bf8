#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline schedule::inline dependence {

/// Marks the references that are proved to stay in their arrays. Fails, naming the iteration, if
/// one certainly leaves.
[[nodiscard]] Result<Nest> checkBounds(Nest nest);

} // namespace tilescope::inline schedule::inline dependence
