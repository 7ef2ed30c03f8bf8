#pragma once

#include "core/base/progress.h"
#include "core/model/cpu/terms.h"
#include "core/model/cpu/windows.h"

namespace tilescope::inline model::inline cpu {

/// How far one level's expected misses may be off, in misses.
struct MissDoubt {
    double variance = 0; ///< From sampling.
    /// Decided by a line or so, in a level that sees only what the inner ones pass on.
    double marginal = 0;
    /// Not decided: the count took too long, or the policy is not LRU and could go either way.
    double undecided = 0;

    void add(const MissDoubt& other, double times);
};

/// The misses that windows cannot see: those of accesses whose line was last touched before their
/// window, or never.
struct FarMisses {
    /// Some lines that are first touched at about the same time.
    struct FirstTouch {
        Instant instant;
        double lines = 0;
    };

    ExpectedMisses misses;
    std::vector<FirstTouch> firstTouches; ///< They are part of `misses`, at every level.
    std::vector<MissDoubt> doubts;        ///< By level.
};

/// In about nanoseconds.
struct ReuseEffort {
    double usual = 0;
    double most = 0; ///< It goes on up to this while a level's relative error is above `error`.
    double error = 0;
};

struct ReuseQuestion {
    const Plan* plan = nullptr;
    /// If the plan is one core's, that of all: a write by another core takes a line away.
    const Plan* allCores = nullptr;
    std::span<const CacheLevel> levels; ///< They share one line size.
    std::int64_t innerBytes = 0; ///< Of all copies of the level inside the first, if there is one.
    bool isOrderRough = false;   ///< The plan only roughly has the order of the cores' accesses.
    /// By slot, as the windows found them: the accesses that they leave to be judged here.
    std::span<const double> farAccesses;
};

/// Samples lines, finds pairs of successive touches of each, and asks whether enough other lines of
/// its set come between them to push it out under LRU. `near` holds the levels' other misses, which
/// decide how much precision is worth. Nothing if touches are too hard to find, or if cancelled.
[[nodiscard]] std::optional<FarMisses> sampleReuses(const ReuseQuestion& question,
                                                    const std::vector<Cut>& cuts,
                                                    const ExpectedMisses& near, ReuseEffort effort,
                                                    const Progress& progress);

} // namespace tilescope::inline model::inline cpu
