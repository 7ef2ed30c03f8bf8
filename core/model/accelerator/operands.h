#pragma once

#include "core/model/accelerator/perfect_nest.h"

namespace tilescope::inline model::inline accelerator {

/// All linear subscripts of the statement.
[[nodiscard]] std::vector<LinearForm> subscriptFormsOf(const PerfectNest& perfect);

/// The arrays that the statement uses. The weights are the input with a name such as `W`, `weight`,
/// `filter` or `kernel`; failing that, the input with no sliding window; failing that, the input
/// that is read last.
[[nodiscard]] Result<std::vector<Operand>> operandsOf(const PerfectNest& perfect,
                                                      const std::vector<LoopDimension>& dimensions,
                                                      const Nest& nest);

} // namespace tilescope::inline model::inline accelerator
