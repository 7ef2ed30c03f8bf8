#pragma once

#include "core/model/cpu/counts.h"

namespace tilescope::inline model::inline cpu {

/// For a nest with an outermost loop whose steps all make the same accesses, as the steps of an
/// iterative solver do, even through index arrays. LRU caches soon do the same in each step too, so
/// it counts the first three steps exactly, and takes the others to be like the third. Nothing if
/// there is no such loop, or if a count fails.
[[nodiscard]] std::optional<CacheCounts> estimateFromRepeats(const Nest& nest, const Cpu& cpu,
                                                             const CacheOptions& options,
                                                             const Progress& progress);

} // namespace tilescope::inline model::inline cpu
