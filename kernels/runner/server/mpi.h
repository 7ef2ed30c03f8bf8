#pragma once

#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// Open MPI's version, such as "5.0.8". Other MPIs start their ranks with other options.
[[nodiscard]] Attempt<std::string> mpiVersion();

/// The first words of a command that compiles an MPI program in C.
[[nodiscard]] std::vector<std::string> mpiCompiler();

/// The first words of a command that runs a program as so many ranks. They stay on this computer,
/// where they share a clock, and talk through shared memory.
[[nodiscard]] std::vector<std::string> mpiLauncher(int ranks, const CompileCache& compileCache);

} // namespace tilescope::inline runner::inline server
