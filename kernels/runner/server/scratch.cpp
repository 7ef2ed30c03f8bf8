#include "kernels/runner/server/scratch.h"

#include "core/base/os/files.h"
#include "core/base/os/host_computer.h"
#include "core/base/os/this_process.h"

#include <chrono>
#include <cstdlib>
#include <fmt/format.h>

namespace tilescope::inline runner::inline server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScratchPrefix = "tilescope-scratch-";

bool isAbandoned(const fs::path& folder, const std::string& ownPrefix)
{
    const std::string name = folder.filename();
    if (!name.starts_with(kScratchPrefix) || !os::isOwnFile(folder))
        return false;
    if (name.starts_with(ownPrefix))
        return !os::isProcessRunning(
            static_cast<int>(std::strtol(&name[ownPrefix.size()], nullptr, 10)));
    // Another computer's processes cannot be asked, but no job lasts a week.
    std::error_code error;
    return fs::last_write_time(folder, error) <
           fs::file_time_type::clock::now() - std::chrono::weeks(1);
}

} // namespace

std::optional<fs::path> makeScratch(const fs::path& parent)
{
    // A folder's name holds its owner's computer and process, since a lab may share its homes.
    const std::string prefix = fmt::format("{}{}+", kScratchPrefix, os::computerName());
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, error)) {
        if (isAbandoned(entry.path(), prefix))
            fs::remove_all(entry.path(), error);
    }
    return os::makeUniqueFolder(parent / fmt::format("{}{}-", prefix, os::thisProcessId()));
}

} // namespace tilescope::inline runner::inline server
