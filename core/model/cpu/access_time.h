#pragma once

#include "core/model/cpu/counts.h"

namespace tilescope::inline model::inline cpu {

/// The local miss rate: the share of the accesses that reach a level which miss there. 0 if none
/// do.
[[nodiscard]] double missRateOf(const LevelTally& level);

/// The average memory access time (Hennessy and Patterson, appendix B.1) of the accesses that reach
/// a level: hit time + miss rate x miss penalty. A level's hit time is its latency, and its miss
/// penalty is the average access time of the next. For the number of levels it is DRAM's latency.
[[nodiscard]] double averageAccessCycles(const Cpu& cpu, const CacheCounts& counts,
                                         std::size_t level = 0);

} // namespace tilescope::inline model::inline cpu
