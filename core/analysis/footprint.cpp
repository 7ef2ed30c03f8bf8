// The footprints that come from the ranges of indices alone: bounding boxes and estimates.

#include "core/analysis/footprint.h"

#include <cmath>
#include <ranges>

namespace tilescope::inline analysis {
namespace {

/// The stride of each term of an index, narrowest first, with the number of steps that it takes.
std::multimap<std::int64_t, std::int64_t> stridesOf(const Index& index, const Box& variables)
{
    std::multimap<std::int64_t, std::int64_t> strides;
    for (Index::Term term : index.terms()) {
        const std::int64_t stride = std::abs(term.coefficient);
        term.coefficient = 1;
        strides.emplace(stride, rangeOf(Index::rebuilt(term, term.operands), variables).size());
    }
    return strides;
}

/// Runs of neighbouring lines, repeated at wider strides.
struct Lattice {
    double runLines = 1;
    double lineBytes = 1;
    std::multimap<double, double, std::greater<>> strides; ///< Each with its number of steps.

    /// Adds a stride; call it for the narrowest first. A stride that continues where the previous
    /// one ends, as a block's warps do after a warp's lanes, only lengthens that one.
    void repeat(double stride, double steps)
    {
        if (!strides.empty() && strides.begin()->first * strides.begin()->second == stride)
            strides.begin()->second *= steps;
        else
            strides.emplace(stride, steps);
    }

    /// The share of the lattice that a copy, moved by `bytes`, also covers.
    [[nodiscard]] double shareCovered(double bytes) const
    {
        double share = 1;
        for (const auto& [stride, steps] : strides) {
            const double moved = std::clamp(std::round(bytes / stride), 1 - steps, steps - 1);
            share *= 1 - std::abs(moved) / steps;
            bytes -= moved * stride;
        }
        return share * std::max(0.0, 1 - std::floor(std::abs(bytes) / lineBytes) / runLines);
    }

    /// The size of the union of copies at these offsets, as a multiple of one copy.
    [[nodiscard]] double copiesAt(const std::set<std::int64_t>& offsets) const
    {
        double copies = 0;
        for (auto own = offsets.begin(); own != offsets.end(); ++own) {
            double covered = 0;
            for (const std::int64_t other : std::ranges::subrange(offsets.begin(), own))
                covered = std::max(covered, shareCovered(static_cast<double>(*own - other)));
            copies += 1 - covered;
        }
        return copies;
    }
};

} // namespace

SubscriptBoxes boxesTouchedBy(std::span<const Node> nodes, Box variables)
{
    forEach<Loop>(nodes,
                  [&](const Loop& loop) { variables[loop.id] = loopRange(loop, variables); });
    SubscriptBoxes boxes;
    forEachExpr(nodes, [&](const Expr& expr) {
        if (expr.kind != Expr::Kind::Reference || !hasAffineSubscripts(expr))
            return;
        Box& box = boxes[expr.array];
        box.resize(expr.operands.size(), {kIndexLimit, -kIndexLimit});
        for (std::size_t at = 0; at < box.size(); ++at)
            box[at] = hullOf(box[at], rangeOf(expr.operands[at].index, variables));
    });
    return boxes;
}

bool hasGaps(const Index& index, const Box& variables)
{
    std::int64_t covered = 1;
    for (const auto& [stride, steps] : stridesOf(index, variables)) {
        if (steps > 1 && stride > covered)
            return true;
        covered += stride * (steps - 1);
    }
    return false;
}

double estimatedLines(const Index& address, const std::set<std::int64_t>& offsets,
                      const Box& variables, std::int64_t accessBytes, std::int64_t lineBytes)
{
    auto runBytes = static_cast<double>(accessBytes);
    double runs = 1;
    Lattice lattice{.lineBytes = static_cast<double>(lineBytes)};
    for (const std::pair<double, double> term : stridesOf(address, variables)) {
        const auto [stride, steps] = term;
        if (stride <= std::max(runBytes, lattice.lineBytes)) {
            runBytes += stride * (steps - 1);
        } else if (steps >= 1) {
            runs *= steps;
            lattice.repeat(stride, steps);
        }
    }
    lattice.runLines = std::max(1.0, std::ceil(runBytes / lattice.lineBytes));
    return std::round(runs * lattice.runLines * lattice.copiesAt(offsets));
}

} // namespace tilescope::inline analysis
