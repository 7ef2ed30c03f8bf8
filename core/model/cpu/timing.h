#pragma once

#include "core/model/cpu/counts.h"

namespace tilescope::inline model::inline cpu {

/// How long a run should take, and what limits it.
struct PredictedTime {
    double seconds = 0;
    double coreSeconds = 0; ///< If every access hit the first level.
    /// The time to bring data in from each level after the first, and last from DRAM.
    std::vector<double> transferSeconds;
    Message limit; ///< The largest part, in words: "arithmetic", "L2", "DRAM".
};

/// Predicts the time from the nest's cache counts, exact or estimated. It is always an estimate.
[[nodiscard]] PredictedTime predictTime(const Nest& nest, const Cpu& cpu,
                                        const CacheCounts& counts);

} // namespace tilescope::inline model::inline cpu
