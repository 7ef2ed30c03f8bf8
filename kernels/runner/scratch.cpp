#include "kernels/runner/scratch.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tilescope::inline runner {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScratchPrefix = "tilescope-scratch-";

/// A folder's name holds its owner's computer and process, since a lab may share its homes.
std::string prefixOfThisComputer()
{
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    return fmt::format("{}{}+", kScratchPrefix, host.data());
}

bool isAbandoned(const fs::path& folder, const std::string& ownPrefix)
{
    constexpr std::time_t kWeekSeconds = std::time_t{7} * 24 * 3600;
    const std::string name = folder.filename();
    struct stat status{};
    if (!name.starts_with(kScratchPrefix) || lstat(folder.c_str(), &status) != 0 ||
        status.st_uid != geteuid())
        return false;
    // Another computer's processes cannot be asked, but no job lasts this long.
    if (!name.starts_with(ownPrefix))
        return std::time(nullptr) - status.st_mtime > kWeekSeconds;
    const auto owner = static_cast<pid_t>(std::strtol(&name[ownPrefix.size()], nullptr, 10));
    return kill(owner, 0) != 0 && errno == ESRCH;
}

} // namespace

std::optional<fs::path> makeScratch(const fs::path& parent)
{
    const std::string prefix = prefixOfThisComputer();
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, error)) {
        if (isAbandoned(entry.path(), prefix))
            fs::remove_all(entry.path(), error);
    }
    std::string scratch = parent / fmt::format("{}{}-XXXXXX", prefix, getpid());
    return mkdtemp(scratch.data()) != nullptr ? std::optional<fs::path>(scratch) : std::nullopt;
}

} // namespace tilescope::inline runner
