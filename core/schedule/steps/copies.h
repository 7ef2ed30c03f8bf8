#pragma once

#include "core/ir/launch.h"
#include "core/schedule/footprint.h"

namespace tilescope::inline schedule::inline steps {

/// How the loops over a box are written.
struct CopyStyle {
    std::string stem; ///< Loops are named a0, a1, ... or a_tx, a_ty, if this is "a".
    /// The shape of the group of threads that copy cooperatively. With more than one, consecutive
    /// threads take consecutive points, in as many rounds as it takes.
    Dim3 copyThreads{1, 1, 1};
    std::int64_t width = 1; ///< Points that a thread copies at a time. It divides the last side.
    bool ownersAreThreads = false; ///< Each owner's loop is bound as the loop that it stands for.
    bool isUnrolled = false;
    bool isVector = false;     ///< Whether the innermost loop is vectorized.
    std::int64_t lastStep = 1; ///< The step of the loop along the last side, if one thread copies.
};

/// Loops that run the statement once for each owner and each point of the box that lies within
/// its limits and meets the guard. The statement and the guard are in terms of the box's variables.
[[nodiscard]] Node loopsOver(Nest& nest, const TileBox& box, Statement statement,
                             std::optional<Expr> guard, const CopyStyle& style);

/// The node, inside these loops, outermost first.
[[nodiscard]] Node wrapped(Node node, std::vector<Loop> loops);

/// Moves the limits that use `counter`, which stands for the loop's variable, into its bounds.
void takeBounds(Loop& loop, LoopId counter, std::vector<Index>& limits);

} // namespace tilescope::inline schedule::inline steps
