#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline analysis {

/// Sets `countsTiles` on the loops that the user tiled by hand, as a `split` does on its outer
/// loop. These are `ii`, `jj` and `io` in:
///
///   for (ii = 0; ii < N; ii += T)   for (i = ii; i < min(ii + T, N); i++)   A[i]
///   for (jj = 0; jj < N; jj += T)   for (j = 0; j < T; j++)                 A[jj + j]
///   for (io = 0; io < N / T; io++)  for (ii = 0; ii < T; ii++)              A[io * T + ii][k]
///
/// A loop with a longer step between such a pair counts too: its tile is written out in the body.
[[nodiscard]] Nest withTileLoopsMarked(Nest nest);

/// The sizes of the nest's tiles: of those loops, and of a written kernel's blocks and shared
/// arrays. Empty if it has none.
[[nodiscard]] std::vector<std::int64_t> tileSizesOf(const Nest& nest);

} // namespace tilescope::inline analysis
