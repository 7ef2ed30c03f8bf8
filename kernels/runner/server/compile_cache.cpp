#include "kernels/runner/server/compile_cache.h"

#include "core/base/os/files.h"

#include <algorithm>
#include <cerrno>
#include <fmt/format.h>
#include <fstream>
#include <sstream>

namespace tilescope::inline runner::inline server {
namespace {

namespace fs = std::filesystem;

template <typename Parts>
std::uintmax_t totalBytes(const Parts& parts)
{
    std::uintmax_t bytes = 0;
    for (const auto& part : parts)
        bytes += part.size();
    return bytes;
}

fs::path checksumPathOf(fs::path entry)
{
    return entry += ".sum";
}

/// Covers the bytes, and the permissions that a probe needs to start. Nothing if the file cannot
/// be read. `name` is the entry's, so that one entry cannot pass for another.
std::optional<std::string> checksumOf(const fs::path& path, const fs::path& name)
{
    constexpr std::size_t kChunkBytes = 1 << 16;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::is_regular_file(status))
        return std::nullopt;
    std::ifstream file(path, std::ios::binary);
    std::string chunk(kChunkBytes, '\0');
    std::size_t sum = 0;
    while (file.read(chunk.data(), std::ssize(chunk)).gcount() > 0)
        sum =
            31 * sum + std::hash<std::string_view>()(std::string_view(chunk.data(), file.gcount()));
    if (!file.eof())
        return std::nullopt;
    return fmt::format("{} {:016x} {:o}\n", name.string(), sum,
                       static_cast<unsigned>(status.permissions() & fs::perms::owner_all));
}

/// Renames a file, even over a folder that has taken the entry's name.
bool moveOver(const fs::path& file, const fs::path& entry)
{
    std::error_code error;
    if (fs::is_directory(fs::symlink_status(entry, error)))
        fs::remove_all(entry, error);
    fs::rename(file, entry, error);
    return !error;
}

} // namespace

CompileCache::CompileCache(fs::path folder, fs::path scratch, std::int64_t limitBytes)
    : m_folder(std::move(folder)), m_scratch(std::move(scratch)), m_limitBytes(limitBytes)
{
}

Attempt<void> CompileCache::checkDiskSpace() const
{
    constexpr std::int64_t kNeededBytes = 8 << 20;
    if (os::hasSpaceFor(m_scratch / "space", kNeededBytes))
        return {};
    const int error = errno;
    return unwritable(m_scratch.parent_path(), error);
}

fs::path CompileCache::pathOf(std::string_view cacheKey) const
{
    return m_folder /
           fmt::format("{:016x}-{:x}", std::hash<std::string_view>()(cacheKey), cacheKey.size());
}

std::optional<fs::path> CompileCache::find(std::string_view cacheKey) const
{
    fs::path path = pathOf(cacheKey);
    if (checksumOf(path, path.filename()) != fileText(checksumPathOf(path)))
        return std::nullopt;
    // The modification time records the last use, for eviction.
    std::error_code error;
    for (const fs::path& file : {path, checksumPathOf(path)})
        fs::last_write_time(file, fs::file_time_type::clock::now(), error);
    return error ? std::nullopt : std::optional(std::move(path));
}

std::optional<std::string> CompileCache::read(std::string_view cacheKey) const
{
    const auto path = find(cacheKey);
    return path ? std::optional(fileText(*path)) : std::nullopt;
}

bool CompileCache::read(std::string_view cacheKey, const std::vector<std::span<char>>& parts) const
{
    const auto path = find(cacheKey);
    std::ifstream file(path.value_or(""), std::ios::binary | std::ios::ate);
    if (!file || std::cmp_not_equal(std::streamoff(file.tellg()), totalBytes(parts)))
        return false;
    file.seekg(0);
    for (const std::span<char> part : parts)
        file.read(part.data(), std::ssize(part));
    return file.good();
}

fs::path CompileCache::adopt(std::string_view cacheKey, const fs::path& file) const
{
    std::error_code error;
    evictFor(static_cast<std::int64_t>(fs::file_size(file, error)));
    fs::path path = pathOf(cacheKey);
    // The two files move one after the other. A runner that looks in between makes the entry again.
    const fs::path checksum = m_scratch / "checksum";
    std::ofstream(checksum) << checksumOf(file, path.filename()).value_or("");
    moveOver(checksum, checksumPathOf(path));
    return moveOver(file, path) ? path : file;
}

void CompileCache::write(std::string_view cacheKey,
                         const std::vector<std::span<const char>>& parts) const
{
    if (std::cmp_greater(totalBytes(parts), m_limitBytes / 2))
        return;
    const fs::path path = m_scratch / "entry";
    std::ofstream file(path, std::ios::binary);
    for (const std::span<const char> part : parts)
        file.write(part.data(), std::ssize(part));
    file.close();
    if (file)
        adopt(cacheKey, path);
}

void CompileCache::evictFor(std::int64_t bytes) const
{
    struct Entry {
        fs::file_time_type used;
        std::int64_t bytes = 0;
        fs::path path;
    };
    std::vector<Entry> entries;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(m_folder, error)) {
        const auto size = static_cast<std::int64_t>(entry.file_size(error));
        if (!error)
            entries.push_back({entry.last_write_time(error), size, entry.path()});
    }
    std::ranges::sort(entries, std::greater(), &Entry::used);
    for (const Entry& entry : entries) {
        bytes += entry.bytes;
        if (bytes > m_limitBytes)
            fs::remove(entry.path, error);
    }
}

tl::unexpected<Fault> unwritable(const fs::path& folder, int error)
{
    return tl::unexpected(
        Fault{.kind = Fault::Kind::CannotWrite, .detail = folder, .value = error});
}

std::string fileText(const fs::path& path)
{
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

} // namespace tilescope::inline runner::inline server
