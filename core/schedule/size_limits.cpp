#include "core/schedule/size_limits.h"

#include "core/base/text.h"
#include "core/nest/ranges.h"
#include "core/nest/walk.h"

#include <algorithm>

namespace tilescope {
namespace {

constexpr int kDeepestLoop = 64;
constexpr std::int64_t kMostUnrolledStatements = 65'536;
/// Leaves room to multiply a variable by a stride.
constexpr std::int64_t kLargestIndex = std::int64_t{1} << 48;

struct Size {
    int depth = 0;
    std::int64_t statements = 0; ///< Once unrolled.
    std::int64_t written = 0;
};

Size sizeOf(const Block& block, std::span<const Range> ranges)
{
    Size size;
    const auto add = [&](const Block& inner, int depth, std::int64_t copies) {
        const Size part = sizeOf(inner, ranges);
        size.depth = std::max(size.depth, part.depth + depth);
        size.statements = saturatedSum(size.statements, saturatedProduct(part.statements, copies));
        size.written += part.written;
    };
    for (const Node& node : block) {
        if (const auto* loop = node.as<Loop>()) {
            const std::int64_t asked =
                loop->unroll == Loop::kUnrollFully ? kIndexLimit : loop->unroll;
            add(loop->body, 1, asked == 1 ? 1 : std::min(asked, mostTrips(*loop, ranges)));
        } else if (const auto* branch = node.as<If>()) {
            add(branch->then, 0, 1);
            add(branch->otherwise, 0, 1);
        } else if (node.as<Statement>()) {
            ++size.statements;
            ++size.written;
        }
    }
    return size;
}

} // namespace

Result<void> checkLimits(const Nest& nest)
{
    const std::vector<Range> ranges = loopRanges(nest);
    const Size size = sizeOf(nest.body, ranges);
    if (size.depth > kDeepestLoop)
        return badInput({}, msg("The loops would lie more than %1 deep.", kDeepestLoop),
                        msg("Split fewer of them."));
    if (size.statements > std::max(kMostUnrolledStatements, size.written))
        return badInput({},
                        msg("Unrolling would make %1 statements, and the limit is %2.",
                            withCommas(size.statements), withCommas(kMostUnrolledStatements)),
                        msg("Unroll by a small factor, like %1.", code("unroll i 4")));
    if (std::ranges::any_of(ranges, [](const Range& range) {
            return range.low < -kLargestIndex || range.high > kLargestIndex;
        }))
        return badInput({}, msg("A loop would count past 2^48."), msg("Use smaller numbers."));
    return {};
}

} // namespace tilescope
