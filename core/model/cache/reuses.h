#pragma once

#include "core/model/cache/terms.h"
#include "core/model/cache/windows.h"

namespace tilescope {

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
};

/// Samples lines, finds pairs of successive touches of each, and asks whether enough other lines of
/// its set come between them to push it out. The levels share one line size and are taken as LRU.
/// `near` holds their other misses, which decide how much precision is worth. It takes about
/// `effort` nanoseconds, and has no answer if that was too little.
[[nodiscard]] std::optional<FarMisses> sampleReuses(const Plan& plan,
                                                    std::span<const CacheLevel> levels,
                                                    const std::vector<Cut>& cuts,
                                                    const ExpectedMisses& near, double effort);

} // namespace tilescope
