#pragma once

#include "core/model/array_grid.h"
#include "core/model/gpu/model.h"

namespace tilescope::inline model::inline gpu {

/// All threads of a block, one warp of them, or one lane of that.
struct Threads {
    std::optional<std::int64_t> warp;
    std::optional<std::int64_t> lane;

    [[nodiscard]] Box narrowed(Box box) const;
};

/// The elements that lanes access if they start at `firsts`. A wide access covers several.
[[nodiscard]] Box elementsFrom(Box firsts, const Instruction& request, const Nest& nest);

/// Adds the cells that a request touches in an interval. A pattern that needs more than
/// `mostPieces` rectangles is rounded, and then the answer is false. The rectangles are
/// bounding boxes, which it halves until the warp program's lane masks and `hasGaps` leave no
/// holes.
bool addTouchedCells(const WarpModel& model, const Instruction& request, Interval interval,
                     const ArrayGrid& grid, std::size_t mostPieces, std::vector<Cells>& cells,
                     const Threads& threads = {});

} // namespace tilescope::inline model::inline gpu
