#pragma once

#include "core/model/array_grid.h"
#include "core/model/warp/model.h"

namespace tilescope {

/// Adds the cells that a request touches in an interval. A pattern that needs more than
/// `mostPieces` rectangles is rounded outwards.
void addTouchedCells(const WarpModel& model, const Instruction& request, Interval interval,
                     const ArrayGrid& grid, std::size_t mostPieces, std::vector<Cells>& cells);

} // namespace tilescope
