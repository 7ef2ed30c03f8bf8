#pragma once

#include "core/schedule/step.h"

#include <functional>

namespace tilescope::inline schedule::inline dependence {

/// Changes `nest` in place, and may add notes.
using Rewrite = std::function<Result<void>(Applied& applied)>;

/// Applies a rewrite that reorders the instances inside the sibling loops `roots`. It reports a
/// violation if a dependence would be reversed, except one between accumulations, which commute.
///
/// The proof examines the nest that the rewrite really produced: each statement carries its old
/// time through the rewrite, appended to its `origin`.
[[nodiscard]] Result<Applied> reordering(const StepContext& context,
                                         const std::vector<LoopId>& roots, const Rewrite& rewrite);

} // namespace tilescope::inline schedule::inline dependence
