#pragma once

#include "core/base/progress.h"
#include "core/model/gpu/program.h"
#include "core/model/gpu/tally.h"

namespace tilescope::inline model::inline gpu {

/// The lanes' addresses at one point of an instruction that does not depend on data.
[[nodiscard]] LaneAddresses lanesAt(const Instruction& instruction, Point point, const Gpu& gpu);

/// Sums the counts of a data-independent instruction over a box, without visiting most points.
///
/// Two requests cost the same if the same lanes are active and their addresses differ by whole
/// sectors or words. So the box is halved until every guard is constant or periodic along each
/// counter. The cost then repeats with a short period, and only one period is visited. After
/// `effort` visits the rest is sampled, and the result is no longer exact.
[[nodiscard]] Result<WarpTally> tallyOver(const Instruction& instruction, const Box& box,
                                          const Gpu& gpu, std::int64_t effort,
                                          const Progress& progress = {});

} // namespace tilescope::inline model::inline gpu
