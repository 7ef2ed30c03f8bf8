#pragma once

#include "core/model/accelerator/perfect_nest.h"

namespace tilescope::inline model::inline accelerator {

/// All linear subscripts of the statement.
[[nodiscard]] std::vector<LinearForm> subscriptFormsOf(const PerfectNest& perfect);

/// The arrays that the statement uses. The weights are the input named like them (`W`, `weight`,
/// `filter`, `kernel`), else the one that does not slide, else the last that is read.
[[nodiscard]] Result<std::vector<Operand>> operandsOf(const PerfectNest& perfect,
                                                      const std::vector<LoopDimension>& dimensions,
                                                      const Nest& nest);

} // namespace tilescope::inline model::inline accelerator
