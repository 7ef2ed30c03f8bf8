#include "kernels/runner/server/executor.h"

#include "core/base/stopwatch.h"

#include <algorithm>

namespace tilescope::inline runner::inline server {
namespace {

constexpr double kTimingSeconds = 0.2;
constexpr double kLongRunSeconds = 1;
constexpr double kMostTimingSeconds = 4;
constexpr std::size_t kFewestRepeats = 3;
constexpr std::size_t kMostRepeats = 200;

} // namespace

Attempt<std::vector<double>> timesOf(Executor& executor,
                                     const std::function<Attempt<void>(bool)>& afterRun)
{
    std::vector<double> times;
    double total = 0;
    double paused = 0;
    const Stopwatch clock;
    for (bool isFirst = true, isLast = false; !isLast; isFirst = false) {
        const Attempt<double> seconds = executor.run();
        if (!seconds)
            return faultOf(seconds);
        if (!isFirst || *seconds > kLongRunSeconds) {
            times.push_back(*seconds);
            total += *seconds;
        }
        isLast = times.size() == kMostRepeats || total > kMostTimingSeconds ||
                 (times.size() >= kFewestRepeats && clock.seconds() - paused > kTimingSeconds);
        const Stopwatch pause;
        if (const auto done = afterRun(isLast); !done)
            return faultOf(done);
        paused += pause.seconds();
    }
    std::ranges::sort(times);
    return times;
}

Attempt<void> runAndFetch(const ExecutorPointer& executor)
{
    return executor->run().and_then([&](double) { return executor->fetch(); });
}

} // namespace tilescope::inline runner::inline server
