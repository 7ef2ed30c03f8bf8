#pragma once

#include "core/schedule/dependence/uses.h"
#include "core/schedule/symbolic_bounds.h"

#include <map>

// Symbolic footprints, from which the steps write buffers and their copy loops. A box's origin and
// limits are functions of the outer loops' variables, so one box serves all their iterations. The
// footprints of core/analysis/footprint.h are numbers, and hold for given values of those loops.

namespace tilescope::inline schedule {

/// One side of a box of elements. It adds `stride * (origin + counter)` to a subscript.
struct BoxSide {
    int dimension = 0; ///< The array dimension that it belongs to.
    std::int64_t stride = 1;
    Index origin;
    std::int64_t extent = 1; ///< The largest extent that any iteration needs.
    LoopId counter = 0;      ///< The variable for the offset along the side, used in `limits`.
    bool varies = true;      ///< False if all uses have the same fixed value on this side.
};

/// A loop inside the region, such as a thread loop, whose iterations each get a box of their own.
struct Owner {
    LoopId number = 0; ///< A variable for the iteration's number, in origins and limits.
    std::int64_t count = 1;
    Binding binding;
};

/// The bounding box of the elements of an array that one run of a region touches. A subscript that
/// leaves gaps is split into several sides without gaps:
///
///   A[64*i + k], with i in 0..4 and k in 0..8   =>   a box of 4 x 8, not of 200
struct TileBox {
    ArrayId array = 0;
    std::vector<Owner> owners;
    /// In the array's stored order, slowest first. The field of a struct does not get a side.
    std::vector<BoxSide> sides;
    /// Inequalities, each `limit >= 0` and linear in the counters, that clip the box for short last
    /// tiles. The points that satisfy them lie in the array, and include all that are touched.
    std::vector<Index> limits;
    /// For each reference, its owners' numbers and then its offset along each side. A
    /// data-dependent subscript has no offset: the side spans the array, and the subscript is kept.
    std::map<const Expr*, std::vector<std::optional<Index>>> offsets;

    /// The array's subscripts in terms of the counters, without a struct's field.
    [[nodiscard]] std::vector<Index> element() const;
};

struct FootprintOptions {
    /// For each use, the loops around it whose iterations own boxes. Empty if there is one box.
    std::vector<std::vector<const Loop*>> ownerLoops;
    bool skipsGaps = true;
};

/// Computes the box. `uses` are the region's uses of one array, and must not be empty. The ids of
/// new variables are allocated from `nest`.
[[nodiscard]] TileBox footprintOf(Nest& nest, const Region& region, std::span<const Use> uses,
                                  const FootprintOptions& options = {});

} // namespace tilescope::inline schedule
