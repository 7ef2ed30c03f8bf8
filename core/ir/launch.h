#pragma once

#include "core/ir/walk.h"

#include <array>
#include <map>

namespace tilescope::inline ir {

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
    bool wraps = false; ///< An outer loop shares the axis, with a larger stride.

    /// The iteration's number, counted from 0 whatever the loop's bounds and step.
    [[nodiscard]] std::int64_t iterationAt(const Dim3& block, const Dim3& thread) const
    {
        const std::int64_t number = (isBlock ? block : thread)[axis] / stride;
        return wraps ? number % extent : number;
    }
    bool operator==(const LoopPlacement&) const = default;
};

/// The number of blocks in a grid, or of threads in a block.
[[nodiscard]] std::int64_t countOf(const Dim3& size);
/// The coordinates of block or thread number `number`, with x fastest.
[[nodiscard]] Dim3 coordinatesOf(std::int64_t number, const Dim3& size);
[[nodiscard]] std::int64_t numberOf(const Dim3& coordinates, const Dim3& size);

/// One GPU kernel: an outermost bound nest, or other code, which gets a single thread. In a nest
/// that `hasLaunch`, the host runs that other code itself.
///
/// Every thread runs through the whole kernel and tests every condition that it meets. Of nested
/// loops on one axis, the inner varies faster. A kernel with warp loops has a one-dimensional
/// block, along x: there the thread loops of a warp loop are its lanes, x fastest. Except in a
/// `Launch`, a barrier appears only where every thread of a block reaches it.
struct Kernel {
    const Node* root = nullptr;
    const Launch* launch = nullptr;     ///< Null unless the user wrote the kernel in CUDA.
    std::vector<const Loop*> hostLoops; ///< The loops around the kernel, outermost first.
    Dim3 grid{1, 1, 1};
    Dim3 block{1, 1, 1};
    std::int64_t sharedBytes = 0;
    std::map<LoopId, LoopPlacement> placements;
    /// The thread-private arrays: those declared in the kernel and not shared. An array or scalar
    /// that is declared outside every kernel lies in global memory.
    std::vector<ArrayId> ownArrays;

    [[nodiscard]] std::int64_t threadCount() const;
    [[nodiscard]] bool owns(ArrayId array) const;

    /// The parts of the coordinates that no loop around a statement uses. The statement runs only
    /// where `iterationAt` is 0 for all of them, so that it runs once. There are none for a
    /// statement that writes only thread-private variables, since each thread needs the value.
    [[nodiscard]] std::vector<LoopPlacement>
    spareCoordinates(const Statement& statement, std::span<const Loop* const> loopsAround) const;
    /// The parts of the coordinates that none of the loops uses, regardless of the statement.
    [[nodiscard]] std::vector<LoopPlacement>
    spareCoordinates(std::span<const Loop* const> loopsAround) const;
};

/// The kernels of a nest that `isForGpu`, in source order. The CUDA emitter and the warp model both
/// follow this plan, so that they agree. It points into the nest. The host runs the loops and the
/// conditions that lie outside every kernel; these are all affine unless the nest `hasLaunch`.
[[nodiscard]] Result<std::vector<Kernel>> planKernels(const Nest& nest, int warpLanes = 32);

} // namespace tilescope::inline ir
