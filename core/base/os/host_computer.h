#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tilescope::inline base::os {

/// Cores that have the same caches and about the same clock. A hybrid processor has several kinds.
struct CoreKind {
    struct Cache {
        std::int64_t sizeBytes = 0;
        std::int64_t lineBytes = 0; ///< 0 if unknown.
        std::int64_t ways = 0;      ///< 0 if unknown, and -1 if it is fully associative.
        bool isPrivate = false;
        int copies = 1; ///< How many copies of this cache these cores use.
    };

    int cores = 1;             ///< Physical cores, whatever their hardware threads.
    std::vector<Cache> caches; ///< For data, innermost first. Empty if the system hides them.
    std::optional<double> clockGhz;
    /// The system's numbers for the cores' hardware threads. Empty for another computer's.
    std::vector<int> cpus;
};

/// The part of this computer that this process may use, within its affinity mask and its cgroups.
struct HostComputer {
    std::string processorName;   ///< Empty if the system does not tell.
    std::string instructionSets; ///< With the name, they decide what `-march=native` means.
    std::vector<CoreKind> kinds; ///< The fastest first. There is at least one.
    int vectorBytes = 16;
    std::int64_t memoryBytes = 0;

    /// The number of cores that are not of the fastest kind.
    [[nodiscard]] int otherCores() const;
};

/// Detects it once. hwloc's variables, such as HWLOC_XMLFILE, put another computer's cores in
/// place of this one's. For the GPU, see `CudaDevice`.
[[nodiscard]] const HostComputer& hostComputer();

/// This computer's name on the network. It needs no detection.
[[nodiscard]] std::string computerName();

} // namespace tilescope::inline base::os
