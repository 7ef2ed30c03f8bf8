#pragma once

#include "kernels/runner/server/attempt.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tilescope::inline runner::inline server {

/// A folder of files named by what they were made from: compiled code, reference results and
/// ceilings. Any number of runners may share it. Past its limit, the longest unused files go.
/// Each file has a checksum beside it. One that does not match counts as absent, so it is made
/// again.
class Store {
public:
    static constexpr std::int64_t kLimitBytes = std::int64_t{1} << 30;

    /// `scratch` is a folder of this runner's own, on the same disk.
    Store(std::filesystem::path folder, std::filesystem::path scratch,
          std::int64_t limitBytes = kLimitBytes);

    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder; }
    [[nodiscard]] const std::filesystem::path& scratch() const { return m_scratch; }

    /// Fails, naming the folder, if its disk has no room for a compiler's files. A tool that failed
    /// says so in its own words or not at all, so this is asked before it gets the blame.
    [[nodiscard]] Attempt<void> checkRoom() const;

    /// `recipe` is everything that the file's content depends on.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view recipe) const;
    [[nodiscard]] std::optional<std::string> read(std::string_view recipe) const;
    /// Fills the parts from the file. False, with the parts untouched, unless it is of their size.
    [[nodiscard]] bool read(std::string_view recipe,
                            const std::vector<std::span<char>>& parts) const;

    /// Moves a finished file in from the scratch folder, and says where it now is.
    std::filesystem::path adopt(std::string_view recipe, const std::filesystem::path& file) const;
    /// Keeps the parts as one file, unless that is large for the store or the disk is full.
    void write(std::string_view recipe, const std::vector<std::span<const char>>& parts) const;

private:
    [[nodiscard]] std::filesystem::path pathOf(std::string_view recipe) const;
    void makeRoom(std::int64_t bytes) const;

    std::filesystem::path m_folder;
    std::filesystem::path m_scratch;
    std::int64_t m_limitBytes;
};

/// Says that the folder cannot be written, for the reason that this `errno` gives.
[[nodiscard]] tl::unexpected<Fault> unwritable(const std::filesystem::path& folder, int error);

/// The whole of a file; nothing if it cannot be read.
[[nodiscard]] std::string fileText(const std::filesystem::path& path);

} // namespace tilescope::inline runner::inline server
