#include "core/analysis/boxes.h"

namespace tilescope::inline analysis {

Box overlap(Box a, const Box& b)
{
    for (std::size_t at = 0; at < a.size(); ++at)
        a[at] = overlap(a[at], b[at]);
    return a;
}

Box hullOf(Box a, const Box& b)
{
    for (std::size_t at = 0; at < a.size(); ++at)
        a[at] = hullOf(a[at], b[at]);
    return a;
}

bool encloses(const Box& outer, const Box& inner)
{
    return std::ranges::equal(outer, inner, [](Range around, Range within) {
        return around.low <= within.low && within.high <= around.high;
    });
}

std::int64_t volumeOf(const Box& box)
{
    std::int64_t volume = 1;
    for (const Range& range : box)
        volume = saturatedProduct(volume, range.size());
    return volume;
}

Box boxAround(std::span<const std::int64_t> point)
{
    Box box;
    for (const std::int64_t value : point)
        box.push_back({value, value});
    return box;
}

} // namespace tilescope::inline analysis
