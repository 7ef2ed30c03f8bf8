#include "core/model/position_search.h"

#include <algorithm>

namespace tilescope::inline model {
namespace {

constexpr int kMostTestsEachWay = 100'000;

/// The search on one side. It can be continued.
struct OneWaySearch {
    bool isForwards = true;
    std::vector<Range> waiting; ///< The nearest is last.
    std::vector<std::int64_t> found;
    int tests = 0;

    /// False if it was cancelled.
    [[nodiscard]] bool findUpTo(std::size_t most, const MayHold& mayHold, const Progress& progress)
    {
        while (!waiting.empty() && tests < kMostTestsEachWay) {
            const Range range = waiting.back();
            if (range.size() == 0 || !mayHold(range)) {
                waiting.pop_back();
            } else if (range.size() > 1) {
                const std::int64_t middle = range.low + range.size() / 2;
                const Range first{range.low, middle - 1};
                const Range second{middle, range.high};
                waiting.back() = isForwards ? second : first;
                waiting.push_back(isForwards ? first : second);
            } else if (found.size() < most) {
                found.push_back(range.low);
                waiting.pop_back();
            } else {
                break;
            }
            if (++tests % 64 == 0 && !progress.proceed())
                return false;
        }
        return true;
    }
};

} // namespace

Result<FoundPositions> findPositions(Range whole, std::int64_t around, std::size_t most,
                                     const MayHold& mayHold, const Progress& progress)
{
    around = std::max(whole.low, std::min(around, whole.high));
    OneWaySearch before{false, {{whole.low, around - 1}}};
    OneWaySearch after{true, {{around, whole.high}}};
    if (!before.findUpTo(most / 2, mayHold, progress) ||
        !after.findUpTo(most - before.found.size(), mayHold, progress) ||
        !before.findUpTo(most - after.found.size(), mayHold, progress))
        return cancelled();
    FoundPositions result{{before.found.rbegin(), before.found.rend()}, whole};
    result.positions.insert(result.positions.end(), after.found.begin(), after.found.end());
    if (!before.waiting.empty())
        result.searched.low = before.waiting.back().high + 1;
    if (!after.waiting.empty())
        result.searched.high = after.waiting.back().low - 1;
    return result;
}

} // namespace tilescope::inline model
