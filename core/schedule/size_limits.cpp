#include "core/schedule/size_limits.h"

#include "core/base/text.h"
#include "core/ir/addresses.h"
#include "core/ir/ranges.h"
#include "core/ir/walk.h"

#include <algorithm>

namespace tilescope::inline schedule {
namespace {

constexpr int kDeepestLoop = 64;
constexpr std::int64_t kMostUnrolledStatements = 65'536;
/// Leaves room to multiply a variable by a stride.
constexpr std::int64_t kLargestVariable = std::int64_t{1} << 48;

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
            const bool isCounted = loop->form == Loop::Form::Counted;
            add(loop->body, isCounted ? 1 : 0,
                asked == 1 || !isCounted ? 1 : std::min(asked, mostTrips(*loop, ranges)));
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

/// The largest number that arises in any bound, subscript, origin or address.
std::int64_t largestNumberIn(const Nest& nest, std::span<const Range> ranges)
{
    std::int64_t largest = 0;
    const auto include = [&](const Index& index) {
        largest = std::max(largest, magnitudeOf(index, ranges));
    };
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        include(loop.lower);
        include(loop.upper);
        include(loop.step);
    });
    forEach<Statement>(nest.body, [&](const Statement& statement) {
        std::ranges::for_each(statement.origin, include);
    });
    const AddressMap addresses(nest, AddressMap::kGpuAlignmentBytes);
    for (ArrayId array = 0; array < std::ssize(nest.arrays); ++array) {
        const ArrayPlacement& placement = addresses.placementOf(array);
        include(saturatedSum(placement.baseAddress, placement.sizeBytes));
    }
    forEachExpr(nest.body, [&](const Expr& expr) {
        include(expr.index);
        if (expr.kind != Expr::Kind::Reference)
            return;
        for (const ElementAddressing& field : addresses.placementOf(expr.array).fields) {
            std::int64_t address = field.firstByte;
            for (std::size_t at = 0; at < expr.operands.size(); ++at)
                address = saturatedSum(
                    address, saturatedProduct(magnitudeOf(expr.operands[at].index, ranges),
                                              field.strideBytes[at]));
            include(address);
        }
    });
    return largest;
}

} // namespace

Failure overflow()
{
    return badInput({},
                    msg("A bound, a subscript or an address would be too large to compute with."),
                    msg("Use smaller numbers."));
}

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
            return range.low < -kLargestVariable || range.high > kLargestVariable;
        }))
        return badInput({}, msg("A loop would count past 2^48."), msg("Use smaller numbers."));
    if (largestNumberIn(nest, ranges) >= kLargestIndex)
        return overflow();
    return {};
}

} // namespace tilescope::inline schedule
