#include "core/base/os/files.h"

#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tilescope::inline base::os {
namespace {

namespace fs = std::filesystem;

fs::path folderNamedBy(const char* variable, const fs::path& otherwise)
{
    const char* value = std::getenv(variable);
    return value != nullptr && *value == '/' ? value : otherwise;
}

} // namespace

bool syncToDisk(std::FILE* file)
{
    return fsync(fileno(file)) == 0;
}

bool isWritable(const fs::path& path)
{
    return access(path.c_str(), W_OK) == 0;
}

bool isExecutable(const fs::path& path)
{
    return access(path.c_str(), X_OK) == 0;
}

bool isOwnFile(const fs::path& path)
{
    struct stat status{};
    return lstat(path.c_str(), &status) == 0 && status.st_uid == geteuid();
}

bool hasSpaceFor(const fs::path& path, std::int64_t bytes)
{
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    const int error = posix_fallocate(file, 0, bytes);
    close(file);
    unlink(path.c_str());
    errno = error;
    return error == 0;
}

std::optional<fs::path> makeUniqueFolder(const fs::path& prefix)
{
    std::string folder = prefix.string() + "XXXXXX";
    return mkdtemp(folder.data()) != nullptr ? std::optional<fs::path>(folder) : std::nullopt;
}

fs::path userCacheFolder()
{
    return folderNamedBy("XDG_CACHE_HOME", folderNamedBy("HOME", "/dev/null") / ".cache");
}

fs::path temporaryFolder()
{
    return folderNamedBy("TMPDIR", "/tmp");
}

void setTemporaryFolder(const fs::path& folder)
{
    setenv("TMPDIR", folder.c_str(), 1);
}

std::vector<std::string> pathsMatching(const std::string& folder, const std::string& pattern)
{
    std::string whole;
    for (const char letter : folder)
        whole += letter == '/' ? "/" : std::string{'\\', letter};
    glob_t found{};
    glob((whole + "/" + pattern).c_str(), 0, nullptr, &found);
    std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    return paths;
}

} // namespace tilescope::inline base::os
