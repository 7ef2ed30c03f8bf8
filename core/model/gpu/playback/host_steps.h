#pragma once

#include "core/model/gpu/occupancy.h"

namespace tilescope::inline model::inline gpu {

/// An array that is in the GPU's memory while the kernels run.
struct DeviceArray {
    ArrayId array = 0;
    std::int64_t bytes = 0;
    bool goesIn = false;
    bool comesBack = false;
};

/// How a kernel's blocks are distributed over the multiprocessors (SMs), assuming that all blocks
/// take equally long. They then start in waves, each assigned to the SMs round-robin.
struct BlockDistribution {
    Dim3 grid{};
    std::int64_t multiprocessors = 1;
    std::int64_t blocksPerSm = 1;

    [[nodiscard]] std::int64_t blocksPerWave() const { return multiprocessors * blocksPerSm; }
    [[nodiscard]] std::int64_t waves() const;
    [[nodiscard]] std::int64_t blocksIn(std::int64_t wave) const;
    /// How many of a wave's first `started` blocks go to this SM.
    [[nodiscard]] std::int64_t heldBy(std::int64_t sm, std::int64_t started) const;
};

/// One thing that the host does.
struct HostStep {
    enum class Kind { Allocate, CopyIn, Launch, CopyBack };

    Kind kind = Kind::Allocate;
    Message label;
    Message headline;
    Message detail;
    std::string call; ///< In CUDA, for the step's first array.
    int kernel = 0;   ///< The kernel that it launches, or else that of the nearest launch.
};

struct HostPlan {
    std::vector<DeviceArray> arrays;
    std::vector<BlockDistribution> distributions; ///< By kernel.
    std::vector<HostStep> steps;
    int mainStep = 0; ///< The launch of the largest kernel.
};

/// Fails if there is no kernel, or if one cannot be launched on this GPU.
[[nodiscard]] Result<HostPlan> planHost(const Nest& nest, const Gpu& gpu);

} // namespace tilescope::inline model::inline gpu
