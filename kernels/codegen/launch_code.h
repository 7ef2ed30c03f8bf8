#pragma once

#include "core/ir/nest.h"
#include "kernels/codegen/job.h"

namespace tilescope::inline codegen {

/// The program of a nest that `hasLaunch`, for the runner, with all its helpers. Its kernels are
/// the user's own text, and are printed from the nest only if that text is lost.
[[nodiscard]] Result<Program> launchCode(const Nest& nest);

/// The same as one piece of CUDA, which defines `name_run` and lacks its `helpersFor`.
[[nodiscard]] Result<Program> standaloneLaunchCode(const Nest& nest, const std::string& name);

/// The kernels of `launchCode` alone, as one piece of CUDA that NVRTC can compile.
[[nodiscard]] Result<std::string> launchedSource(const Nest& nest);

} // namespace tilescope::inline codegen
