#pragma once

#include "kernels/runner/server/attempt.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// Compiles, checks and times a job in this process, which is good for nothing else afterwards.
[[nodiscard]] Attempt<Outcome> runJob(const Job& job, const Store& store, const Announce& announce);

} // namespace tilescope::inline runner::inline server
