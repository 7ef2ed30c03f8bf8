#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

// What `hostComputer` needs to know, and no portable library tells.

namespace tilescope::inline base::os {

struct ProcessorIdentity {
    std::string name;
    std::string instructionSets;
};

[[nodiscard]] ProcessorIdentity processorIdentity();

/// What a container or a batch system allows this process, through Linux's control groups.
struct CgroupLimits {
    std::optional<double> cpus; ///< Seconds of processor time in each second.
    std::optional<std::int64_t> memoryBytes;
};

/// The tightest limits of this process's groups and their parents, in cgroup v1 or v2. `root` is
/// the folder that holds `proc` and `sys`.
[[nodiscard]] CgroupLimits cgroupLimits(const std::filesystem::path& root);

} // namespace tilescope::inline base::os
