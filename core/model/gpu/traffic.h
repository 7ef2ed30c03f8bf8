#pragma once

#include "core/model/gpu/counts.h"

namespace tilescope::inline model::inline gpu {

/// Estimates what the sectors of the requests (`tallies`, by instruction) cost further out.
///
/// L1 catches what one block reads twice, and writes go through it. L2 catches everything if all
/// arrays fit, and otherwise what the blocks that run at the same time have in common.
[[nodiscard]] std::map<ArrayId, GpuTraffic> estimateTraffic(const WarpProgram& program,
                                                            std::span<const WarpTally> tallies,
                                                            std::span<const KernelCounts> kernels);

} // namespace tilescope::inline model::inline gpu
