#pragma once

#include <filesystem>
#include <string_view>

namespace tilescope::inline runner::inline server {

/// Answers requests on standard input and output until the input ends or a signal asks it to stop.
/// Each request is served by a child process with a scratch folder, and neither outlives it.
void serve();

/// The child is this program again. Its arguments are this flag and those of `serveOneRequest`.
constexpr std::string_view kChildFlag = "--serve-one-request";

/// Reads one request from standard input, and answers it in this process.
void serveOneRequest(const std::filesystem::path& cacheFolder,
                     const std::filesystem::path& scratch);

} // namespace tilescope::inline runner::inline server
