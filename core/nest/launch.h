#pragma once

#include "core/nest/nest.h"

#include <array>
#include <map>

namespace tilescope {

/// Counts or coordinates along x, y and z.
using Dim3 = std::array<std::int64_t, 3>;

/// Which iteration of a bound loop a block or a thread runs: number
/// `coordinate[axis] / stride`, taken modulo `extent` if the loop `wraps`. If the loop has no such
/// iteration there, that block or thread skips the loop's body.
struct LoopPlacement {
    bool isBlock = false; ///< Whether the coordinate is the block's or the thread's.
    int axis = 0;
    std::int64_t stride = 1;
    std::int64_t extent = 1;
    bool wraps = false; ///< A loop around it shares the axis.
};

/// One GPU kernel: an outermost bound nest, or other code, which gets a single thread.
/// A statement outside every thread loop of an axis runs only at coordinate 0 of that axis, unless
/// it writes a thread's own variable. Every thread of a block reaches every barrier.
struct Kernel {
    const Node* root = nullptr;
    std::vector<const Loop*> hostLoops; ///< Those around it, outermost first.
    Dim3 grid{1, 1, 1};
    Dim3 block{1, 1, 1};
    std::int64_t sharedBytes = 0;
    std::map<LoopId, LoopPlacement> placements;
};

/// The kernels of a nest that `isForGpu`, in source order. The CUDA emitter and the warp model both
/// follow this plan, so that they agree. It points into the nest.
[[nodiscard]] Result<std::vector<Kernel>> planKernels(const Nest& nest);

} // namespace tilescope
