#pragma once

#include "kernels/runner/server/attempt.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// Does what a request asks, in this process. The working directory is the cache's scratch folder.
[[nodiscard]] Reply answer(const Request& request, const CompileCache& compileCache,
                           const Announce& announce);

} // namespace tilescope::inline runner::inline server
