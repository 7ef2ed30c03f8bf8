#pragma once

#include "core/base/progress.h"
#include "core/model/gpu/program.h"
#include "core/model/gpu/tally.h"

namespace tilescope::inline model::inline gpu {

/// What the lanes do at one point of an instruction that does not depend on data.
[[nodiscard]] LaneAddresses lanesAt(const Instruction& instruction, Point point, const Gpu& gpu);

/// Adds up all runs in a box of such an instruction, without visiting most of them.
///
/// Two requests cost the same if the same lanes are active and their addresses differ by whole
/// sectors or words. So the box is halved until no guard drifts along any counter; then each
/// counter repeats with a short period, and only one period is visited. After `effort` visits the
/// rest is sampled, and the answer is no longer exact.
[[nodiscard]] Result<WarpTally> tallyOver(const Instruction& instruction, const Box& box,
                                          const Gpu& gpu, std::int64_t effort,
                                          const Progress& progress = {});

} // namespace tilescope::inline model::inline gpu
