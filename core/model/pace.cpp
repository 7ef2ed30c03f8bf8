#include "core/model/pace.h"

#include "core/model/playback.h"

#include <algorithm>
#include <cmath>

namespace tilescope::inline model {

std::vector<std::int64_t> evenSteps(std::int64_t length)
{
    // Without loops to follow, the picture jumps from step to step, so there are few of them.
    constexpr std::int64_t kEvenSteps = 64;
    std::vector<std::int64_t> starts;
    for (std::int64_t begin = 0; begin < length; begin += ceilDiv(length, kEvenSteps))
        starts.push_back(begin);
    return starts;
}

NestCut cutOf(std::span<const std::int64_t> trips, double share)
{
    NestCut cut;
    double iterationShare = share / static_cast<double>(trips.front());
    while (cut.depth + 1 < trips.size() && iterationShare * kMostSweeps >= 1)
        iterationShare /= static_cast<double>(trips[++cut.depth]);
    const double wanted = std::ceil(1 / (iterationShare * kMostSummarySteps));
    cut.iterations = std::llround(std::min(wanted, static_cast<double>(trips[cut.depth])));
    return cut;
}

Result<std::vector<std::int64_t>> Playback::summarySteps(const Progress&)
{
    return evenSteps(length());
}

Result<std::shared_ptr<const Frame>> Playback::summaryOf(std::int64_t, std::int64_t end,
                                                         const Progress& progress)
{
    return frameAt(end - 1, progress);
}

} // namespace tilescope::inline model
