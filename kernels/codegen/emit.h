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

/// A nest as part of a whole program, where it defines `name_run`. It lacks its `helpersFor`. Only
/// launches run on a GPU.
[[nodiscard]] Result<Program> programCode(const Nest& nest, const Style& style,
                                          const std::string& name);
/// The same for the scheduled nest, whose bound loops run on a GPU too if the dialect is CUDA.
[[nodiscard]] Result<Program> kernelCode(const Nest& nest, const Style& style);

/// The nest's set-up code, or null if no array takes its values from it.
[[nodiscard]] Result<const Nest*> neededSetupOf(const Nest& nest);

} // namespace tilescope::inline codegen
