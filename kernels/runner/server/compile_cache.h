#pragma once

#include "kernels/runner/server/attempt.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tilescope::inline runner::inline server {

/// A folder of compiled code, reference results and ceilings, each named by a hash of what it was
/// made from. Any number of runners may share it. Over its size limit, the least recently used
/// files are removed. Each file has a checksum beside it; a file that does not match counts as
/// absent, so it is made again.
class CompileCache {
public:
    static constexpr std::int64_t kLimitBytes = std::int64_t{1} << 30;

    /// `scratch` is a folder of this runner's own, on the same disk.
    CompileCache(std::filesystem::path folder, std::filesystem::path scratch,
                 std::int64_t limitBytes = kLimitBytes);

    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder; }
    [[nodiscard]] const std::filesystem::path& scratch() const { return m_scratch; }

    /// Fails, naming the folder, if its disk has no space for a compiler's files. Tools report a
    /// full disk in their own way or not at all, so call this before blaming a tool that failed.
    [[nodiscard]] Attempt<void> checkDiskSpace() const;

    /// `cacheKey` is everything that the file's content depends on.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view cacheKey) const;
    [[nodiscard]] std::optional<std::string> read(std::string_view cacheKey) const;
    /// Fills the parts from the file. Returns false, with the parts untouched, if the sizes differ.
    [[nodiscard]] bool read(std::string_view cacheKey,
                            const std::vector<std::span<char>>& parts) const;

    /// Moves a finished file in from the scratch folder, and says where it now is.
    std::filesystem::path adopt(std::string_view cacheKey, const std::filesystem::path& file) const;
    /// Stores the parts as one file, unless it is over half the cache's limit or the disk is full.
    void write(std::string_view cacheKey, const std::vector<std::span<const char>>& parts) const;

private:
    [[nodiscard]] std::filesystem::path pathOf(std::string_view cacheKey) const;
    void evictFor(std::int64_t bytes) const;

    std::filesystem::path m_folder;
    std::filesystem::path m_scratch;
    std::int64_t m_limitBytes;
};

/// Says that the folder cannot be written, for the reason that this `errno` gives.
[[nodiscard]] tl::unexpected<Fault> unwritable(const std::filesystem::path& folder, int error);

/// The whole of a file; nothing if it cannot be read.
[[nodiscard]] std::string fileText(const std::filesystem::path& path);

} // namespace tilescope::inline runner::inline server
