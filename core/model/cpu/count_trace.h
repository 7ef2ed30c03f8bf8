#pragma once

#include "core/analysis/address_trace.h"
#include "core/model/cpu/counts.h"

namespace tilescope::inline model::inline cpu {

/// Simulates every access of an address trace, on one core. `nest` is the trace's `namingNest`.
[[nodiscard]] Result<CacheCounts> countTrace(const Nest& nest, const RecordedAccesses& accesses,
                                             Cpu cpu, const CacheOptions& options = {},
                                             const Progress& progress = {});

} // namespace tilescope::inline model::inline cpu
