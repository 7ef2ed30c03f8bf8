#pragma once

#include "kernels/runner/server/attempt.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// Does what a request asks, in this process. The working directory is the cache's scratch folder.
[[nodiscard]] Reply answer(const Request& request, const CompileCache& compileCache,
                           const Announce& announce);

/// Compiles, checks and times a job in this process, which must not be reused afterwards.
[[nodiscard]] Attempt<Outcome> answerTo(const Job& job, const CompileCache& compileCache,
                                        const Announce& announce);
/// Compiles the probes and runs them, unless the cache has their answer.
[[nodiscard]] Attempt<Ceilings> answerTo(const Probe& request, const CompileCache& compileCache,
                                         const Announce& announce);
/// Builds a probe's program, unless the cache has it, and runs it as a separate process.
[[nodiscard]] Attempt<Printout>
answerTo(const ProbeProgram& program, const CompileCache& compileCache, const Announce& announce);

} // namespace tilescope::inline runner::inline server
