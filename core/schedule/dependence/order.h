#pragma once

#include "core/schedule/step.h"

#include <functional>

namespace tilescope::inline schedule::inline dependence {

/// Changes `nest` in place, and may add notes.
using Rewrite = std::function<Result<void>(Applied& applied)>;

/// Applies a rewrite that changes the order of the instances inside some sibling loops, and objects
/// if two that touch one element would change places. Accumulations may.
///
/// The proof looks at the nest that the rewrite really made: each statement carries its old time
/// through the rewrite, behind its origin.
[[nodiscard]] Result<Applied> reordering(const StepContext& context,
                                         const std::vector<LoopId>& roots, const Rewrite& rewrite);

} // namespace tilescope::inline schedule::inline dependence
