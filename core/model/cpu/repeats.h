#pragma once

#include "core/model/cpu/counts.h"

namespace tilescope::inline model::inline cpu {

/// Estimates a nest with an outermost loop whose iterations all make the same accesses, as the
/// steps of an iterative solver do, even through index arrays. LRU caches soon reach a steady
/// state, so it counts the first three iterations exactly, and assumes that the others are like the
/// third. Nothing if there is no such loop, or if a count fails.
[[nodiscard]] std::optional<CacheCounts> estimateFromRepeats(const Nest& nest, const Cpu& cpu,
                                                             const CacheOptions& options,
                                                             const Progress& progress);

/// Estimates a nest with jumps that ends with a long counted loop, such as the loop over the rows
/// of a sparse matrix. It counts three equal stretches at the start of that loop. If the last two
/// are alike, it assumes that the rest is too. Nothing otherwise, or if a count fails.
[[nodiscard]] std::optional<CacheCounts> estimateFromStart(const Nest& nest, const Cpu& cpu,
                                                           const CacheOptions& options,
                                                           const Progress& progress);

} // namespace tilescope::inline model::inline cpu
