#pragma once

#include "core/base/progress.h"
#include "core/ir/array_values.h"

namespace tilescope::inline ir {

/// The most statements and tests that the threads of written kernels may run in all.
constexpr std::int64_t kMostEmulatedSteps = 20'000'000'000;

/// Runs any nest to its end, kernels written in CUDA included, and gives the arrays' final values.
/// The nest must outlive them. A kernel that leaves an array fails, but races are not looked for.
[[nodiscard]] Result<ArrayValues> emulate(const Nest& nest, const Inputs& inputs,
                                          const Progress& progress = {});

} // namespace tilescope::inline ir
