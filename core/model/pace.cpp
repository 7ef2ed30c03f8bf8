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

std::int64_t iterationsPerStep(double iterationShare)
{
    constexpr double kRoundingSlack = 1e-9;
    if (iterationShare * kMostSweeps >= 1 - kRoundingSlack)
        return 0;
    return std::llround(std::ceil(1 / (iterationShare * kMostSummarySteps) - kRoundingSlack));
}

std::string shareDoneText(std::int64_t done, std::int64_t length)
{
    const double percent = 100 * static_cast<double>(done) / static_cast<double>(length);
    return std::to_string(done == length ? 100 : std::min(99, static_cast<int>(percent))) + "%";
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
