#pragma once

#include "core/model/gpu/occupancy.h"

namespace tilescope::inline model::inline gpu {

/// An array that lives on the card while the kernels run.
struct DeviceArray {
    ArrayId array = 0;
    std::int64_t bytes = 0;
    bool goesIn = false;
    bool comesBack = false;
};

/// How a kernel's blocks are dealt out to the multiprocessors (SMs), taking all blocks to last
/// equally long. They then start in waves, each dealt round the SMs like cards.
struct Deal {
    Dim3 grid{};
    std::int64_t multiprocessors = 1;
    std::int64_t blocksPerSm = 1;

    [[nodiscard]] std::int64_t blocksPerWave() const { return multiprocessors * blocksPerSm; }
    [[nodiscard]] std::int64_t waves() const;
    [[nodiscard]] std::int64_t blocksIn(std::int64_t wave) const;
    /// How many of a wave's first `dealt` blocks go to this SM.
    [[nodiscard]] std::int64_t heldBy(std::int64_t sm, std::int64_t dealt) const;
};

/// One thing that the host does.
struct HostStep {
    enum class Kind { Allocate, CopyIn, Launch, CopyBack };

    Kind kind = Kind::Allocate;
    Message label;
    Message headline;
    Message detail;
    std::string call; ///< In CUDA, for the step's first array.
    int kernel = 0;   ///< That it launches; before the launches the first, and after them the last.
};

struct HostPlan {
    std::vector<DeviceArray> arrays;
    std::vector<Deal> deals; ///< By kernel.
    std::vector<HostStep> steps;
    int mainStep = 0; ///< The launch of the largest kernel.
};

/// Fails if there is no kernel, or if one cannot start on this card.
[[nodiscard]] Result<HostPlan> planHost(const Nest& nest, const Gpu& gpu);

} // namespace tilescope::inline model::inline gpu
