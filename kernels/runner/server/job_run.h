#pragma once

#include "kernels/runner/server/attempt.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// Compiles, checks and times a job in this process, which must not be reused afterwards.
[[nodiscard]] Attempt<Outcome> runJob(const Job& job, const CompileCache& compileCache,
                                      const Announce& announce);

} // namespace tilescope::inline runner::inline server
