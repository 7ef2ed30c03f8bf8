#pragma once

#include "core/base/diagnostic.h"
#include "core/ir/launch.h"
#include "core/machine/machine.h"

namespace tilescope::inline model::inline gpu {

/// The resources that one block needs on a multiprocessor (SM).
struct BlockNeeds {
    std::int64_t threads = 1;
    std::int64_t registers = 0; ///< Of each thread.
    std::int64_t sharedBytes = 0;
};

struct Occupancy {
    enum class Resource { Registers, SharedMemory, WarpSlots, BlockSlots };

    struct Limit {
        Resource resource = Resource::BlockSlots;
        std::int64_t blocks = 0; ///< The blocks that this resource alone would allow.
    };

    /// The tightest limit first. In a tie the slots come first, since no tuning gains more of them.
    /// A resource that the block does not use is left out.
    std::vector<Limit> limits;
    std::int64_t warpsPerBlock = 0;
    std::int64_t warpSlots = 0;

    [[nodiscard]] std::int64_t blocksPerSm() const { return limits.front().blocks; }
    [[nodiscard]] std::int64_t warpsPerSm() const { return blocksPerSm() * warpsPerBlock; }
    /// The share of the warp slots in use, from 0 to 1.
    [[nodiscard]] double share() const;
};

/// How many blocks an SM holds at once: 0 if it cannot take even one.
[[nodiscard]] Occupancy occupancyOf(const BlockNeeds& needs, const Gpu& gpu);

/// Refuses a block that the GPU cannot launch, and says which limit it exceeds.
[[nodiscard]] Result<void> checkLaunchable(const BlockNeeds& needs, const Gpu& gpu);

/// As JSON spells it: "registers", "shared_memory", "warp_slots", "block_slots".
[[nodiscard]] std::string_view keyOf(Occupancy::Resource resource);
/// "registers (40 a thread)"
[[nodiscard]] Message describe(Occupancy::Resource resource, const BlockNeeds& needs,
                               const Gpu& gpu);
/// "Registers cap occupancy at 50%"
[[nodiscard]] Message headlineOf(const Occupancy& occupancy);

/// A kernel's needs, with a guess at the registers, which only the compiler knows.
[[nodiscard]] BlockNeeds estimateNeeds(const Nest& nest, const Kernel& kernel, const Gpu& gpu);

/// The number of the kernel that starts the most threads. Needs at least one.
[[nodiscard]] std::size_t largestKernel(std::span<const Kernel> kernels);

/// A few short lines about the largest kernel: its grid and block, its shared memory, and its
/// occupancy with the limiting resource. If the nest cannot be launched, they say why. This takes
/// well under a millisecond.
[[nodiscard]] std::vector<Message> launchFacts(const Nest& nest, const Gpu& gpu);

} // namespace tilescope::inline model::inline gpu
