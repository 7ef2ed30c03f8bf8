#pragma once

#include "kernels/codegen/reference.h"

namespace tilescope::inline codegen {

/// All that the runner needs to check and time `scheduled`: CUDA if it `isForGpu`, else C with
/// vectors of `vectorBytes`. If its arrays have other types than the original's, the job measures
/// what that costs in accuracy.
[[nodiscard]] Result<Job> makeJob(const Nest& original, const Nest& scheduled,
                                  const RunOptions& options, int vectorBytes,
                                  std::int64_t mostReferenceStatements = kMostReferenceStatements);

/// The source that the runner compiles. In C, loops bound to a GPU run sequentially; CUDA needs a
/// nest that `isForGpu`.
[[nodiscard]] Result<std::string> kernelSource(const Nest& scheduled, Dialect dialect,
                                               int vectorBytes);

/// The kernel with a `main` that checks and times it, and exits 0 if it is right.
[[nodiscard]] Result<std::string> wholeProgram(const Nest& original, const Nest& scheduled,
                                               Dialect dialect, const RunOptions& options,
                                               int vectorBytes);

} // namespace tilescope::inline codegen
