#include "core/model/cpu/summary/core_ranges.h"

#include "core/model/cpu/core_interleaver.h"

namespace tilescope::inline model::inline cpu {
namespace {

/// The values of the iterations with these numbers, of a loop that runs through `values`.
Range valuesNumbered(const Loop& loop, Range values, Range numbers)
{
    const std::int64_t stride = std::abs(loop.step);
    const std::int64_t last = std::min(numbers.high, ceilDiv(values.size(), stride) - 1);
    if (last < numbers.low)
        return {0, -1};
    return loop.step > 0 ? Range{values.low + numbers.low * stride, values.low + last * stride}
                         : Range{values.high - last * stride, values.high - numbers.low * stride};
}

} // namespace

std::int64_t CoreRanges::tripsOf(const Loop& loop) const
{
    return ceilDiv(variables[loop.id].size(), std::abs(loop.step));
}

std::vector<std::int64_t> CoreRanges::lowest() const
{
    std::vector<std::int64_t> values(variables.size());
    std::ranges::transform(variables, values.begin(), &Range::low);
    return values;
}

CoreTeam teamInside(const Loop& loop, const CoreTeam& outside, int cores)
{
    CoreTeam team;
    for (const CoreRanges& around : outside) {
        const Range values{rangeOf(loop.lower, around.variables).low,
                           rangeOf(loop.upper, around.variables).high - 1};
        const std::int64_t trips = ceilDiv(values.size(), std::abs(loop.step));
        const int sharers = loop.mode == Loop::Mode::Parallel && !around.core ? cores : 1;
        for (int core = 0; core < std::min<std::int64_t>(sharers, trips); ++core) {
            CoreRanges& own = team.emplace_back(around);
            own.variables[loop.id] =
                valuesNumbered(loop, values, blockOfCore({0, trips - 1}, core, sharers));
            if (sharers > 1)
                own.core = core;
        }
    }
    return team;
}

CoreTeam teamRunning(const Loop& loop, CoreTeam team, Range numbers)
{
    for (CoreRanges& own : team)
        own.variables[loop.id] = valuesNumbered(loop, own.variables[loop.id], numbers);
    std::erase_if(team, [&](const CoreRanges& own) { return own.tripsOf(loop) == 0; });
    return team;
}

CoreTeam teamTaking(const If& branch, bool side, CoreTeam team)
{
    std::erase_if(team, [&](const CoreRanges& own) {
        for (LoopId loop = 0; loop < std::ssize(own.variables); ++loop)
            if (own.variables[loop].size() > 1 && usesVariable(branch.condition, loop))
                return false;
        return (evaluateAffine(branch.condition, own.lowest()) != 0) != side;
    });
    return team;
}

std::int64_t longestShareOf(const Loop& loop, const CoreTeam& team)
{
    std::int64_t trips = 0;
    for (const CoreRanges& own : team)
        trips = std::max(trips, own.tripsOf(loop));
    return trips;
}

} // namespace tilescope::inline model::inline cpu
