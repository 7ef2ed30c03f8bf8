#include "core/base/os/host_details.h"

#include <algorithm>
#include <fstream>
#include <vector>

namespace tilescope::inline base::os {
namespace {

namespace fs = std::filesystem;

/// The folders of this process's group and of its parents. The controller of cgroup v2 is "".
std::vector<fs::path> groupFolders(const fs::path& root, const std::string& controller)
{
    std::vector<fs::path> folders;
    std::ifstream groups(root / "proc/self/cgroup");
    // Each line reads "4:cpu,cpuacct:/jobs/17".
    for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                                 std::getline(groups, controllers, ':') &&
                                                 std::getline(groups, group);) {
        if (("," + controllers + ",").find("," + controller + ",") == std::string::npos)
            continue;
        // A container may see its own group as the top folder, so that the others do not exist.
        folders.push_back(root / "sys/fs/cgroup" / controller);
        for (const fs::path& name : fs::path(group).relative_path())
            folders.push_back(folders.back() / name);
    }
    return folders;
}

/// The numbers that a file starts with. "max" and -1, which mean no limit, give none.
std::vector<std::int64_t> limitsIn(const fs::path& path)
{
    std::vector<std::int64_t> numbers;
    std::ifstream file(path);
    for (std::int64_t number = 0; file >> number && number > 0;)
        numbers.push_back(number);
    return numbers;
}

} // namespace

ProcessorIdentity processorIdentity()
{
    ProcessorIdentity identity;
    std::ifstream facts("/proc/cpuinfo");
    // Each line reads "key : value". The instruction sets follow the name, for each core in turn.
    for (std::string line; identity.instructionSets.empty() && std::getline(facts, line);) {
        const std::size_t colon = line.find(": ");
        const std::string value = colon == line.npos ? "" : line.substr(colon + 2);
        if (line.starts_with("model name"))
            identity.name = value;
        else if (line.starts_with("flags") || line.starts_with("Features"))
            identity.instructionSets = value;
    }
    return identity;
}

CgroupLimits cgroupLimits(const fs::path& root)
{
    CgroupLimits limits;
    const auto limitCpus = [&](std::int64_t quota, std::int64_t period) {
        const double cpus = static_cast<double>(quota) / static_cast<double>(period);
        limits.cpus = std::min(limits.cpus.value_or(cpus), cpus);
    };
    const auto limitMemory = [&](const fs::path& file) {
        for (const std::int64_t bytes : limitsIn(file))
            limits.memoryBytes = std::min(limits.memoryBytes.value_or(bytes), bytes);
    };
    for (const fs::path& folder : groupFolders(root, "")) {
        if (const auto quota = limitsIn(folder / "cpu.max"); quota.size() == 2)
            limitCpus(quota[0], quota[1]);
        limitMemory(folder / "memory.max");
    }
    for (const fs::path& folder : groupFolders(root, "cpu"))
        for (const std::int64_t quota : limitsIn(folder / "cpu.cfs_quota_us"))
            for (const std::int64_t period : limitsIn(folder / "cpu.cfs_period_us"))
                limitCpus(quota, period);
    for (const fs::path& folder : groupFolders(root, "memory"))
        limitMemory(folder / "memory.limit_in_bytes");
    return limits;
}

} // namespace tilescope::inline base::os
