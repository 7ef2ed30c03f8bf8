#pragma once

#include "kernels/runner/server/compile_cache.h"
#include "kernels/runner/server/device.h"

namespace tilescope::inline runner::inline server {

/// C for the loops that find the processor's limits. It is compiled where it runs, like a kernel.
[[nodiscard]] std::string probeSource(int vectorBytes);
/// CUDA source of the kernels that measure a GPU's limits.
[[nodiscard]] std::string gpuProbeSource();

/// Each compiles that source and runs it, which takes a second or two.
[[nodiscard]] Attempt<Ceilings> measureCpuCeilings(int threads, const CompileCache& compileCache);
[[nodiscard]] Attempt<Ceilings> measureGpuCeilings(Device& device,
                                                   const CompileCache& compileCache);

} // namespace tilescope::inline runner::inline server
