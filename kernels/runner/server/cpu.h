#pragma once

#include "kernels/runner/server/executor.h"

namespace tilescope::inline runner::inline server {

/// An executor for the memory's program, compiled for this processor.
[[nodiscard]] Attempt<ExecutorPointer> cpuKernel(const Memory& memory, bool letsCompilerTry,
                                                 const CompileCache& compileCache);

/// An executor that runs the product in OpenBLAS, on this memory. Null if it is not installed.
[[nodiscard]] ExecutorPointer openBlas(const Memory& memory, const MatrixProduct& product,
                                       int threads);

/// Sets how many threads kernels and OpenBLAS use, and on which cores, whatever the user's
/// environment says. It works only before either is loaded.
void useThreads(int threads);

} // namespace tilescope::inline runner::inline server
