#pragma once

#include "core/model/gpu/model.h"
#include "core/model/gpu/playback/frame.h"

namespace tilescope::inline model::inline gpu {

/// Fills in all of a frame but its sentences.
[[nodiscard]] WarpFrame sceneAt(const WarpModel& model, const Slot& slot);

/// The request of a slot, lane by lane.
[[nodiscard]] ShownRequest showRequest(const WarpModel& model, const Slot& slot);

/// Fills in the strip of phases or instructions, and which of them the slot is in.
void addSteps(const WarpModel& model, const Slot& slot, WarpFrame& frame);

/// The points of another instruction in the execution of its phase that is nearest to the slot: the
/// same iteration of the loops that they share, and the first or the last of its other loops.
[[nodiscard]] Box nearestRun(const WarpProgram& program, const Instruction& other,
                             const Slot& slot);

} // namespace tilescope::inline model::inline gpu
