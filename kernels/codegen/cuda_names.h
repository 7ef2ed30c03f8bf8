#pragma once

#include "core/ir/launch.h"

namespace tilescope::inline codegen {

/// A block's or thread's index, which a kernel declares once, at its top.
struct Coordinate {
    std::string name;
    std::string value;                  ///< "threadIdx.x / 32"
    std::vector<const Loop*> loops;     ///< Those whose variable it is.
    std::vector<std::string> userNames; ///< What the schedule calls them.
};

/// The expression that gives a bound loop's iteration, such as "threadIdx.x".
[[nodiscard]] std::string coordinateOf(const LoopPlacement& placement);

/// Whether steps made all statements in the nodes, of which there is at least one, to move data.
[[nodiscard]] bool onlyCopies(std::span<const Node> nodes);

/// Renames the loops of a lowered nest as textbooks name them, and returns each kernel's
/// coordinates. `kernels` is the nest's plan.
///
///   loops bound to blocks and threads    bx, by, tx, ty
///   to warps, and to a warp's lanes      warp_x, warp_y, lane_x, lane_y
///   the loops of a copy                  m, n, p, ..., and v along a vector
[[nodiscard]] std::vector<std::vector<Coordinate>>
giveTextbookNames(Nest& nest, const std::vector<Kernel>& kernels);

} // namespace tilescope::inline codegen
