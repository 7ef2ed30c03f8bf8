#pragma once

#include "kernels/runner/server/compile_cache.h"
#include "kernels/runner/server/device.h"

namespace tilescope::inline runner::inline server {

/// The GPU, or null if no part of the job needs one. It fails if the job's arrays do not fit there.
/// Where there is no GPU, it compiles the job's CUDA before it fails.
[[nodiscard]] Attempt<std::shared_ptr<Device>> deviceFor(const Job& job,
                                                         const CompileCache& compileCache);

} // namespace tilescope::inline runner::inline server
