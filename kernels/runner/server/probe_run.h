#pragma once

#include "kernels/runner/server/attempt.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// Compiles the probes and runs them, unless the cache has their answer.
[[nodiscard]] Attempt<Ceilings> probe(const Probe& request, const CompileCache& compileCache,
                                      const Announce& announce);

} // namespace tilescope::inline runner::inline server
