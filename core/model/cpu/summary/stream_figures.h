#pragma once

#include "core/model/cpu/counts.h"
#include "core/model/cpu/summary/cache_summary.h"

namespace tilescope::inline model::inline cpu {

/// Fills in the summary's traffic and headline from the counts of the whole run. The step lasts
/// from `from` to `to`, as shares of the run, and runs `nodes`. The summary must have its arrays.
void describeTraffic(const Nest& nest, const Cpu& cpu, const CacheCounts& counts,
                     std::span<const Node> nodes, double from, double to, CacheSummary& summary);

} // namespace tilescope::inline model::inline cpu
