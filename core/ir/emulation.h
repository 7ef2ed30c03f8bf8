#pragma once

#include "core/base/progress.h"
#include "core/ir/array_values.h"

namespace tilescope::inline ir {

/// Runs any nest to its end, kernels written in CUDA included, and gives the arrays' final values.
/// The nest must outlive them.
[[nodiscard]] Result<ArrayValues> emulate(const Nest& nest, const Inputs& inputs,
                                          const Progress& progress = {});

} // namespace tilescope::inline ir
