#pragma once

#include <algorithm>
#include <functional>

namespace tilescope::inline runner::inline server {

/// One timed run of a probe's loop.
struct TimedRun {
    double work = 0; ///< Operations, bytes or loads.
    double seconds = 0;
};

/// How long a timed run must take to count, and how many such runs to make.
struct TimingPlan {
    double seconds = 0;
    int count = 0;
};

/// The work per second in the fastest run, since other programs can only slow a run down. The
/// repeats double until a run is long enough.
[[nodiscard]] inline double bestRate(const TimingPlan& wanted, long repeats,
                                     const std::function<TimedRun(long repeats)>& timeRun)
{
    double best = 0;
    for (int timedRuns = 0; timedRuns < wanted.count;) {
        const TimedRun timedRun = timeRun(repeats);
        if (timedRun.seconds < wanted.seconds) {
            repeats *= 2;
            continue;
        }
        best = std::max(best, timedRun.work / timedRun.seconds);
        ++timedRuns;
    }
    return best;
}

} // namespace tilescope::inline runner::inline server
