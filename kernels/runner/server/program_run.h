#pragma once

#include "kernels/runner/server/attempt.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// Builds a probe's program, unless the store has it, and runs it as a process of its own.
[[nodiscard]] Attempt<Printout> runProgram(const ProbeProgram& program, const Store& store,
                                           const Announce& announce);

} // namespace tilescope::inline runner::inline server
