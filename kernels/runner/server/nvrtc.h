#pragma once

#include "kernels/runner/server/compile_cache.h"
#include "kernels/runner/server/cuda_toolkit.h"

namespace tilescope::inline runner::inline server {

enum class CudaOutput { Ptx, Binary };

/// Compiles with the first NVRTC that suits the target. That needs no GPU.
[[nodiscard]] Attempt<std::string> compileCuda(const std::string& source, const CudaTarget& target,
                                               CudaOutput output, const CompileCache& compileCache);

/// Identifies the NVRTC that suits the target, by its version and its file.
[[nodiscard]] Attempt<std::string> nvrtcSignature(const CudaTarget& target);

/// Its version, such as "12.4", once it has compiled an empty kernel.
[[nodiscard]] Attempt<std::string> nvrtcVersion(const CudaTarget& target);

} // namespace tilescope::inline runner::inline server
