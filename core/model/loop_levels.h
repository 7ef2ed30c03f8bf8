#pragma once

#include "core/base/progress.h"
#include "core/model/model_input.h"

#include <map>

namespace tilescope::inline model {

/// The level of memory that holds a loop's working set.
struct LoopLevel {
    Message name;        ///< "L1", "shared". It ends in "?" if the size is only rough.
    double nearness = 0; ///< From 0 for the outermost memory to 1 beside the arithmetic.
    Message explanation; ///< With the size, and how it is known.
};

struct LoopLevels {
    Message meaning;                   ///< What a level says of its loop on this kind of machine.
    std::map<LoopId, LoopLevel> loops; ///< It lacks those that the machine does not run.
};

/// A level for each loop of the input's nest:
///
/// - On a CPU, the innermost cache that is large enough for the lines that one iteration touches.
/// - On a GPU, the outermost memory that one iteration works on. What it only copies to or from
///   buffers of its own counts as being in those buffers.
/// - On an accelerator, the level that runs the loop: see `bandsOf`.
[[nodiscard]] Result<LoopLevels> loopLevelsOf(const ModelInput& input,
                                              const Progress& progress = {});

} // namespace tilescope::inline model
