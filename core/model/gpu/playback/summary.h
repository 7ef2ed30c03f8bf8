#pragma once

#include "core/model/gpu/model.h"
#include "core/model/gpu/playback/frame.h"

namespace tilescope::inline model::inline gpu {

/// The first positions of a summary's steps, by the rules of pace.h.
[[nodiscard]] std::vector<std::int64_t> summaryStartsOf(const WarpProgram& program);

/// The frame of one typical request in the step. Its global arrays and its sentences are about the
/// whole step.
[[nodiscard]] Result<WarpFrame> summaryFrameOf(const WarpModel& model, Interval step,
                                               const Progress& progress);

} // namespace tilescope::inline model::inline gpu
