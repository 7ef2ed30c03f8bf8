#pragma once

#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "core/machine/machine.h"

namespace tilescope::inline model::inline cpu {

/// The lines that one tile accesses, compared with the first level's capacity.
struct TileFit {
    std::vector<std::int64_t> linesByArray; ///< By the ArrayId of the program's arrays.
    std::int64_t lines = 0;
    std::int64_t capacityLines = 0;
    bool isComplete = true; ///< False if the tile is so large that the count was given up.
};

/// Counts the lines of a middle iteration of the innermost tile loop. Nothing if there is no such
/// loop, or if the accesses depend on data.
[[nodiscard]] std::optional<TileFit> tileFit(const Nest& nest, const Cpu& cpu,
                                             const Progress& progress = {});

} // namespace tilescope::inline model::inline cpu
