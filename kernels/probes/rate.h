#pragma once

#include <algorithm>
#include <functional>

namespace tilescope {

/// One timed run of a probe's loop.
struct Lap {
    double work = 0; ///< Operations, bytes or loads.
    double seconds = 0;
};

/// Work a second, in the best of several laps: other programs can only slow one down. The repeats
/// double until a lap is long enough to time.
[[nodiscard]] inline double bestRate(long repeats, const std::function<Lap(long repeats)>& lapOf)
{
    constexpr double kLapSeconds = 0.004;
    constexpr int kLaps = 7;
    double best = 0;
    for (int laps = 0; laps < kLaps;) {
        const Lap lap = lapOf(repeats);
        if (lap.seconds < kLapSeconds) {
            repeats *= 2;
            continue;
        }
        best = std::max(best, lap.work / lap.seconds);
        ++laps;
    }
    return best;
}

} // namespace tilescope
