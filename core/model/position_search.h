#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"
#include "core/ir/ranges.h"

namespace tilescope::inline model {

struct FoundPositions {
    std::vector<std::int64_t> positions; ///< Ascending.
    Range searched;                      ///< It holds no wanted position but those.
};

/// Whether a range of a run may hold a wanted position. It may err towards yes, except for a range
/// of one position.
using MayHold = std::function<bool(Range)>;

/// Finds up to `most` wanted positions on both sides of `around`, by halving the ranges that may
/// hold one. So the work grows with their number, and only with the logarithm of the run's length.
/// Where `mayHold` rules out too little, it stops early.
[[nodiscard]] Result<FoundPositions> findPositions(Range whole, std::int64_t around,
                                                   std::size_t most, const MayHold& mayHold,
                                                   const Progress& progress);

} // namespace tilescope::inline model
