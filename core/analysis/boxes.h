#pragma once

#include "core/ir/ranges.h"

#include <algorithm>

namespace tilescope::inline analysis {

/// A range for each subscript of an array, or for each variable.
using Box = std::vector<Range>;

/// The intersection, which may be empty.
[[nodiscard]] constexpr Range overlap(Range a, Range b)
{
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}
[[nodiscard]] Box overlap(Box a, const Box& b);

/// The smallest range, or box, that holds both. Neither is empty.
[[nodiscard]] constexpr Range hullOf(Range a, Range b)
{
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}
[[nodiscard]] Box hullOf(Box a, const Box& b);

[[nodiscard]] bool encloses(const Box& outer, const Box& inner);

/// The number of points. It saturates at `kIndexLimit`.
[[nodiscard]] std::int64_t volumeOf(const Box& box);

/// The box that holds only this point.
[[nodiscard]] Box boxAround(std::span<const std::int64_t> point);

/// How many values lie in at least one of some ranges, which are sorted by their low ends.
/// `rangeIn` gives an element's range.
template <typename Elements, typename Projection = std::identity>
[[nodiscard]] std::int64_t sizeOfUnion(const Elements& sorted, const Projection& rangeIn = {})
{
    std::int64_t size = 0;
    std::int64_t next = -kIndexLimit;
    for (const auto& element : sorted) {
        const Range range = std::invoke(rangeIn, element);
        size += overlap(range, {next, range.high}).size();
        next = std::max(next, range.high + 1);
    }
    return size;
}

} // namespace tilescope::inline analysis
