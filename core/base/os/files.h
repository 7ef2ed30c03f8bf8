#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What std::filesystem lacks. A function that fails leaves the reason in `errno`.

namespace tilescope::inline base::os {

/// Waits until the disk has what was flushed to the file.
[[nodiscard]] bool syncToDisk(std::FILE* file);

[[nodiscard]] bool isWritable(const std::filesystem::path& path);
[[nodiscard]] bool isExecutable(const std::filesystem::path& path);
/// Whether the file belongs to this process's user. A symbolic link is not followed.
[[nodiscard]] bool isOwnFile(const std::filesystem::path& path);

/// Whether a file of this size can be made at `path`. It leaves no file there.
[[nodiscard]] bool hasSpaceFor(const std::filesystem::path& path, std::int64_t bytes);

/// Makes a folder that only this user may read. Its path is `prefix` and six random characters.
[[nodiscard]] std::optional<std::filesystem::path>
makeUniqueFolder(const std::filesystem::path& prefix);

/// Where this user's programs keep what they can make again. It need not exist.
[[nodiscard]] std::filesystem::path userCacheFolder();
[[nodiscard]] std::filesystem::path temporaryFolder();
/// For the programs that this process starts later.
void setTemporaryFolder(const std::filesystem::path& folder);

/// The paths under a folder that match a pattern with `*`. The folder's own name is no pattern.
[[nodiscard]] std::vector<std::string> pathsMatching(const std::string& folder,
                                                     const std::string& pattern);

} // namespace tilescope::inline base::os
