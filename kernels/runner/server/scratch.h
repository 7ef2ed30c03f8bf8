#pragma once

#include <filesystem>
#include <optional>

namespace tilescope::inline runner::inline server {

/// Makes a folder of this process's own in `parent`. First it removes those that killed runners
/// have left there. Empty, with `errno` set, if `parent` cannot be written.
[[nodiscard]] std::optional<std::filesystem::path> makeScratch(const std::filesystem::path& parent);

} // namespace tilescope::inline runner::inline server
