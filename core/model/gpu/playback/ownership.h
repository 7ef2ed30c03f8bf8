#pragma once

#include "core/base/figure.h"
#include "core/model/array_grid.h"
#include "core/model/gpu/model.h"

namespace tilescope::inline model::inline gpu {

/// One thread of a kernel's first launch.
struct ThreadChoice {
    int kernel = 0;
    Dim3 block{};
    Dim3 thread{};

    bool operator==(const ThreadChoice&) const = default;
};

/// What a thread, its warp and its block write of an array or, if the kernel writes none of it,
/// what they read.
struct OwnedArray {
    ArrayId array = 0;
    ArrayGrid grid;
    bool isWritten = false;
    std::vector<Cells> ofBlock;
    std::vector<Cells> ofWarp;
    std::vector<Cells> ofThread;
    std::int64_t threadElements = 0;
    bool isAtomic = false; ///< Only atomics write it, so several threads may share an element.
};

struct Ownership {
    ThreadChoice choice;
    Dim3 grid{};
    Dim3 block{};
    int warpLanes = 0;
    Source source = Source::Simulated;
    Message headline;
    Message detail;
    Message gridLoops; ///< "x is jo, y is io"
    Message blockLoops;
    std::vector<std::string> formulas; ///< "i = 8 * io + ii = 19"
    std::vector<OwnedArray> arrays;    ///< The arrays in global memory.
};

/// What a thread owns. A choice outside the grid or the block is clamped. The kernel must exist.
[[nodiscard]] Ownership ownershipOf(const WarpModel& model, ThreadChoice choice);

/// The first thread that writes the element or, if the kernel writes none of the array, reads it.
[[nodiscard]] std::optional<ThreadChoice> ownerOf(const WarpModel& model, int kernel, ArrayId array,
                                                  const Point& element);

} // namespace tilescope::inline model::inline gpu
