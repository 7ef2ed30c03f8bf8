#pragma once

#include "core/base/progress.h"
#include "core/model/cpu/terms.h"
#include "core/model/cpu/windows.h"

namespace tilescope::inline model::inline cpu {

/// How far one level's expected misses may be off, in misses.
struct MissUncertainty {
    double variance = 0; ///< From sampling.
    /// Hits and misses decided by about one line, in a level that sees only inner levels' misses.
    double marginal = 0;
    /// Not decided: the count took too long, or the policy is not LRU and could go either way.
    double undecided = 0;

    void add(const MissUncertainty& other, double times);
};

/// The misses that the windows cannot see: those of accesses whose line was last accessed before
/// their window, or never.
struct FarMisses {
    /// Some lines that are first touched at about the same time.
    struct FirstTouch {
        AccessInstance instance;
        double lines = 0;
    };

    ExpectedMisses misses;
    std::vector<FirstTouch> firstTouches;       ///< They are part of `misses`, at every level.
    std::vector<MissUncertainty> uncertainties; ///< By level.
};

/// The budget for sampling, in units of about a nanosecond.
struct ReuseEffort {
    double usual = 0;
    double most = 0; ///< The limit while a level's relative error is still above `error`.
    double error = 0;
};

struct ReuseQuery {
    const Plan* plan = nullptr;
    /// If `plan` is one core's, the plan of all cores, whose writes may invalidate its lines.
    const Plan* allCores = nullptr;
    std::span<const CacheLevel> levels; ///< They share one line size.
    std::int64_t innerBytes = 0;        ///< The total size of the next level inwards, if any.
    bool isOrderRough = false;          ///< The plan only approximates the cores' interleaving.
    /// By slot: the accesses whose line had no earlier access in their window.
    std::span<const double> farAccesses;
};

/// Estimates the far misses. It samples lines, finds pairs of successive accesses to each, and asks
/// whether enough other lines of its set are accessed in between to evict it under LRU. `near`
/// holds the levels' other misses, which decide how much precision is needed. Nothing if the
/// accesses are too hard to find, or if cancelled.
[[nodiscard]] std::optional<FarMisses> sampleReuses(const ReuseQuery& query,
                                                    const std::vector<ChunkedLoop>& chunkedLoops,
                                                    const ExpectedMisses& near, ReuseEffort effort,
                                                    const Progress& progress);

} // namespace tilescope::inline model::inline cpu
