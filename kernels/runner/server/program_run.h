#pragma once

#include "kernels/runner/server/attempt.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// Builds a probe's program, unless the cache has it, and runs it as a separate process.
[[nodiscard]] Attempt<Printout>
runProgram(const ProbeProgram& program, const CompileCache& compileCache, const Announce& announce);

} // namespace tilescope::inline runner::inline server
