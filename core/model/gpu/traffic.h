#pragma once

#include "core/model/gpu/counts.h"

namespace tilescope::inline model::inline gpu {

/// Estimates each array's L2 and DRAM traffic from the requests (`tallies`, by instruction).
///
/// L1 serves what one block reads twice, and is write-through. L2 serves every reuse if all arrays
/// fit in it, and otherwise only the reuse among blocks that run at the same time.
[[nodiscard]] std::map<ArrayId, GpuTraffic> estimateTraffic(const WarpProgram& program,
                                                            std::span<const WarpTally> tallies,
                                                            std::span<const KernelCounts> kernels);

} // namespace tilescope::inline model::inline gpu
