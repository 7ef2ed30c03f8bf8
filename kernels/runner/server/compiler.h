#pragma once

#include "core/base/os/shared_library.h"
#include "kernels/runner/server/attempt.h"
#include "kernels/runner/server/compile_cache.h"

namespace tilescope::inline runner::inline server {

/// $CC, or else cc. It may be several words.
[[nodiscard]] std::string compilerCommand();
/// Runs a compiler or a similar tool, and returns what it printed.
[[nodiscard]] Attempt<std::string> runTool(const std::vector<std::string>& command);

/// Saves the source as `file` in the working directory, which is the cache's scratch folder, and
/// runs the command with `-o`. It does neither if the cache already has a file for `cacheKey`.
[[nodiscard]] Attempt<std::filesystem::path> buildOnce(const std::string& source, const char* file,
                                                       std::vector<std::string> command,
                                                       const std::string& cacheKey,
                                                       const CompileCache& compileCache);

/// The output of the C compiler's `--version`.
[[nodiscard]] Attempt<std::string> compilerVersion();
/// All that compiled C depends on, besides its source and its flags: the processor, the compiler
/// and the compiler's version.
[[nodiscard]] std::string compilerSignature();

/// Compiles C and loads it. Unless `letsCompilerTry`, the compiler neither vectorises nor reorders
/// loops, so that only the schedule decides.
[[nodiscard]] Attempt<os::SharedLibrary> loadC(const std::string& source, bool letsCompilerTry,
                                               const CompileCache& compileCache);
[[nodiscard]] Attempt<std::string> assemblyOf(const std::string& source, bool letsCompilerTry,
                                              const CompileCache& compileCache);

} // namespace tilescope::inline runner::inline server
