#pragma once

#include "core/base/diagnostic.h"

#include <filesystem>

namespace tilescope {

constexpr std::size_t kLargestFileBytes = std::size_t{1} << 20;

/// Reads one of the user's files. Refuses one over 1 MiB, and one that is not text.
[[nodiscard]] Result<std::string> readTextFile(const std::filesystem::path& path);

/// Replaces a file in one step: after a crash or on a full disk it holds the old bytes or the new.
/// It keeps the file's permissions, and writes through a symbolic link.
[[nodiscard]] Result<void> writeFileAtomically(const std::filesystem::path& path,
                                               std::string_view bytes);

/// Drops a byte order mark, and ends every line with a line feed alone.
[[nodiscard]] std::string withPlainLineEnds(std::string_view text);

} // namespace tilescope
