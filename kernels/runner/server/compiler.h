#pragma once

#include "core/base/os/shared_library.h"
#include "kernels/runner/server/attempt.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// $CC, or else cc. It may be several words.
[[nodiscard]] std::string compilerCommand();
/// Runs a compiler or its like, and gives what it printed.
[[nodiscard]] Attempt<std::string> runTool(const std::vector<std::string>& command);

/// Saves the source as `file` in the working directory, which is the store's scratch folder, and
/// runs the command with `-o`. If the store has what the `recipe` makes, it does neither.
[[nodiscard]] Attempt<std::filesystem::path> buildOnce(const std::string& source, const char* file,
                                                       std::vector<std::string> command,
                                                       const std::string& recipe,
                                                       const Store& store);

/// What the C compiler says of itself.
[[nodiscard]] Attempt<std::string> compilerVersion();
/// All that compiled C depends on, besides its source and its flags: the processor, the compiler
/// and the compiler's version.
[[nodiscard]] std::string compilerSignature();

/// Compiles C and loads it. Unless the compiler may try, it neither vectorises nor reorders loops,
/// so that only the schedule decides.
[[nodiscard]] Attempt<os::SharedLibrary> loadC(const std::string& source, bool letsCompilerTry,
                                               const Store& store);
[[nodiscard]] Attempt<std::string> assemblyOf(const std::string& source, bool letsCompilerTry,
                                              const Store& store);

} // namespace tilescope::inline runner::inline server
