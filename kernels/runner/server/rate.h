#pragma once

#include <algorithm>
#include <functional>

namespace tilescope::inline runner::inline server {

/// One timed run of a probe's loop.
struct Lap {
    double work = 0; ///< Operations, bytes or loads.
    double seconds = 0;
};

/// How long a lap must take to count, and how many are run.
struct Laps {
    double seconds = 0;
    int count = 0;
};

/// Work a second, in the best lap: other programs can only slow one down. The repeats double until
/// a lap is long enough.
[[nodiscard]] inline double bestRate(const Laps& wanted, long repeats,
                                     const std::function<Lap(long repeats)>& lapOf)
{
    double best = 0;
    for (int laps = 0; laps < wanted.count;) {
        const Lap lap = lapOf(repeats);
        if (lap.seconds < wanted.seconds) {
            repeats *= 2;
            continue;
        }
        best = std::max(best, lap.work / lap.seconds);
        ++laps;
    }
    return best;
}

} // namespace tilescope::inline runner::inline server
