#pragma once

#include "kernels/runner/server/device.h"
#include "kernels/runner/server/executor.h"

namespace tilescope::inline runner::inline server {

/// The kernels at work on a copy of the memory on the card. The memory's program starts them.
[[nodiscard]] Attempt<ExecutorPointer> gpuKernels(Card& card, const Memory& memory,
                                                  const DeviceCode& code, const Store& store);

/// cuBLAS, without TF32, at work on a copy of the memory; null if it is not installed.
[[nodiscard]] ExecutorPointer cuBlas(Card& card, const Memory& memory,
                                     const MatrixProduct& product);

} // namespace tilescope::inline runner::inline server
