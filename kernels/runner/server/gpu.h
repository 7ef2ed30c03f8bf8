#pragma once

#include "kernels/runner/server/device.h"
#include "kernels/runner/server/executor.h"

namespace tilescope::inline runner::inline server {

/// An executor that runs the kernels on a device copy of the memory, whose program launches them.
[[nodiscard]] Attempt<ExecutorPointer> gpuKernels(Device& gpu, const Memory& memory,
                                                  const DeviceCode& code,
                                                  const CompileCache& compileCache);

/// An executor that runs cuBLAS, without TF32, on a device copy. Null if it is not installed.
[[nodiscard]] ExecutorPointer cuBlas(Device& gpu, const Memory& memory,
                                     const MatrixProduct& product);

} // namespace tilescope::inline runner::inline server
