#pragma once

#include "core/schedule/space/instances.h"

namespace tilescope::inline schedule::inline space {

/// Gives the space a point for each instance of `nest`, with its bands, panels and tiles.
///
/// An axis follows one loop of the program as written through all steps. Its value is that loop's
/// index as skewed, shifted or mirrored, with the tiles put together again: `4 * jo + ji`.
void place(IterationSpace& space, const Nest& original, const Nest& nest, const Slice& slice,
           const std::vector<LocatedInstance>& instances);

} // namespace tilescope::inline schedule::inline space
