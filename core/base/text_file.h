#pragma once

#include "core/base/encoding.h"

#include <filesystem>

namespace tilescope::inline base {

constexpr std::size_t kLargestFileBytes = std::size_t{1} << 20;

/// Reads a user's file as UTF-8. Refuses one over 1 MiB, or one that `decodedText` refuses.
[[nodiscard]] Result<std::string> readTextFile(const std::filesystem::path& path);

/// The files that a command or a window has read.
using InputFiles = std::vector<std::filesystem::path>;

/// Whether both lead to one existing file, by whatever links and spellings.
[[nodiscard]] bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// Fails if writing to `path` would replace one of the inputs, or is not possible. It changes no
/// file. Call it before the work whose result goes there.
[[nodiscard]] Result<void> checkOutputFile(const std::filesystem::path& path,
                                           const InputFiles& inputs);

/// Replaces a file in one step: after a crash or on a full disk it holds the old bytes or the new.
/// It keeps the file's permissions, and writes through a symbolic link.
[[nodiscard]] Result<void> writeFileAtomically(const std::filesystem::path& path,
                                               std::string_view bytes);

using AppendBytes = std::function<void(std::string_view)>;

/// Likewise, for a file too large to hold in memory. If `produce` fails, the old file stays.
[[nodiscard]] Result<void>
writeFileAtomically(const std::filesystem::path& path,
                    const std::function<Result<void>(const AppendBytes&)>& produce);

} // namespace tilescope::inline base
