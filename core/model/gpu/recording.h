#pragma once

#include "core/base/inputs.h"
#include "core/base/progress.h"
#include "core/model/gpu/program.h"

namespace tilescope::inline model::inline gpu {

/// What one lane did at one position.
struct LaneRecord {
    std::int64_t position = 0;
    /// The element of a request, row-major; for a branch, 1 if the lane took it.
    std::int32_t value = 0;
    std::int32_t lane = 0;
};

/// What the instructions that depend on data did when the interpreter ran the nest.
struct WarpRecording {
    /// By instruction, and then sorted by position.
    std::vector<std::vector<LaneRecord>> records;
    /// The recording ends at this position, since a long run is cut short.
    std::int64_t horizon = 0;
    /// Instances of the user's statements, if the nest was run to its end.
    std::optional<std::int64_t> statements;
};

/// Interprets at most `mostSteps` statements and tests. Fails if the run does, for example on an
/// out-of-bounds subscript.
[[nodiscard]] Result<WarpRecording> recordWarps(const WarpProgram& program, const Inputs& inputs,
                                                std::int64_t mostSteps, const Progress& progress);

} // namespace tilescope::inline model::inline gpu
