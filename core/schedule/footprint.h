#pragma once

#include "core/schedule/dependence/uses.h"
#include "core/schedule/extremes.h"

#include <map>

// Symbolic footprints, from which the steps write buffers and their copy loops. A box's origin and
// limits are functions of the outer loops' variables, so one box serves all their iterations. The
// footprints of core/analysis/footprint.h are numbers, and hold for given values of those loops.

namespace tilescope::inline schedule {

/// One side of a box of elements. It adds `stride * (origin + counter)` to a subscript.
struct BoxSide {
    int dimension = 0; ///< Of the array.
    std::int64_t stride = 1;
    Index origin;
    std::int64_t extent = 1; ///< The most that any iteration needs.
    LoopId counter = 0;      ///< A variable for the offset along it, in `limits`.
    bool varies = true;      ///< Else all uses have one fixed value here.
};

/// Iterations of a loop inside the region that each get a box of their own.
struct Owner {
    LoopId number = 0; ///< A variable for the iteration's number, in origins and limits.
    std::int64_t count = 1;
    Binding binding;
};

/// The box around what one run of a region touches of an array. Where a subscript leaves gaps, it
/// is cut into several sides that leave none:
///
///   A[64*i + k], with i in 0..4 and k in 0..8   =>   a box of 4 x 8, not of 200
struct TileBox {
    ArrayId array = 0;
    std::vector<Owner> owners;
    /// In the array's stored order, slowest first. The field of a struct is no side.
    std::vector<BoxSide> sides;
    /// The points of the box at which all of these are at least 0 lie in the array, and include all
    /// that is touched. They cut it down to short last tiles. Each is linear in the counters.
    std::vector<Index> limits;
    /// For each reference, its owners' numbers and then its offset along each side. Where data
    /// picks the element there is none: the side spans the array, and the subscript stays.
    std::map<const Expr*, std::vector<std::optional<Index>>> offsets;

    /// The array's subscripts in terms of the counters, without a struct's field.
    [[nodiscard]] std::vector<Index> element() const;
};

struct FootprintOptions {
    /// For each use, the loops around it whose iterations own boxes. Empty if there is one box.
    std::vector<std::vector<const Loop*>> ownerLoops;
    bool skipsGaps = true;
};

/// `uses` are those of one array in the region; at least one. New variables come from the nest.
[[nodiscard]] TileBox footprintOf(Nest& nest, const Region& region, std::span<const Use> uses,
                                  const FootprintOptions& options = {});

} // namespace tilescope::inline schedule
