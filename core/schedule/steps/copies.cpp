#include "core/schedule/steps/copies.h"

#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/conditions.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {
namespace {

/// A few rounds are unrolled, so that their loads are in flight together.
constexpr std::int64_t kMostUnrolledRounds = 16;

constexpr std::array kAxisNames{"x", "y", "z"};

class CopyWriter {
public:
    CopyWriter(Nest& nest, const TileBox& box, const CopyStyle& style)
        : m_nest(nest), m_box(box), m_style(style)
    {
    }

    Node write(Statement statement, std::optional<Expr> guard)
    {
        std::vector<Expr> conditions;
        if (guard)
            conditions.push_back(std::move(*guard));
        Block block;
        block.push_back(m_style.copyThreads == Dim3{1, 1, 1}
                            ? sequentialCopy({std::move(statement)}, std::move(conditions))
                            : cooperativeCopy({std::move(statement)}, std::move(conditions)));
        rewriteIndices(block, [this](const Index& index) { return withValues(index, m_values); });
        return std::move(block.front());
    }

private:
    Loop newLoop(const std::string& suffix, std::int64_t trips)
    {
        // Append `_`, not a number: with a number, `a1` could become `a12`, another new loop's
        // name.
        std::string name = m_style.stem + suffix;
        while (unusedName(m_nest, name) != name)
            name += "_";
        return {.id = m_nest.newLoopId(), .name = std::move(name), .upper = trips};
    }

    /// "_ty" for a thread's axis and "_wy" for a warp's, if no other owner has that axis.
    [[nodiscard]] std::string suffixOf(const Owner& owner, std::size_t place) const
    {
        if (!m_style.ownersAreThreads)
            return "p" + std::to_string(place);
        if (std::ranges::count(m_box.owners, owner.binding, &Owner::binding) > 1)
            return "t" + std::to_string(place);
        return "_" + owner.binding.level.substr(0, 1) + kAxisNames[owner.binding.axis];
    }

    /// One loop for each owner and each side. The limits become their bounds.
    Node sequentialCopy(Node node, std::vector<Expr> conditions)
    {
        std::vector<Loop> ownerLoops;
        for (const Owner& owner : m_box.owners) {
            Loop loop = newLoop(suffixOf(owner, ownerLoops.size()), owner.count);
            if (m_style.ownersAreThreads) {
                loop.mode = Loop::Mode::Bound;
                loop.binding = owner.binding;
            }
            m_values[owner.number] = Index::variable(loop.id);
            ownerLoops.push_back(std::move(loop));
        }

        std::vector<Index> limits = m_box.limits;
        std::vector<Loop> sideLoops;
        for (std::size_t at = m_box.sides.size(); at-- > 0;) {
            const BoxSide& side = m_box.sides[at];
            m_values[side.counter] = 0;
            if (side.extent == 1)
                continue;
            Loop loop = newLoop(std::to_string(at), side.extent);
            takeBounds(loop, side.counter, limits);
            if (sideLoops.empty() && m_style.isVector)
                loop.mode = Loop::Mode::Vector;
            else if (m_style.isUnrolled)
                loop.unroll = Loop::kUnrollFully;
            if (at + 1 == m_box.sides.size())
                loop.step = m_style.lastStep;
            m_values[side.counter] = Index::variable(loop.id);
            sideLoops.insert(sideLoops.begin(), std::move(loop));
        }
        std::vector<Expr> outerConditions;
        std::ranges::transform(limits, std::back_inserter(outerConditions), atLeastZero);
        node = wrapped(guarded(std::move(node), std::move(conditions)), std::move(sideLoops));
        return wrapped(guarded(std::move(node), std::move(outerConditions)), std::move(ownerLoops));
    }

    /// One loop for each axis of the threads, and one over the rounds. The limits become
    /// conditions.
    Node cooperativeCopy(Node node, std::vector<Expr> conditions)
    {
        std::vector<Loop> loops;
        Index point;
        std::int64_t threads = 1;
        for (int axis = 0; axis < 3; ++axis) {
            if (m_style.copyThreads[axis] == 1)
                continue;
            Loop loop = newLoop(std::string("_t") + kAxisNames[axis], m_style.copyThreads[axis]);
            loop.mode = Loop::Mode::Bound;
            loop.binding = {"thread", axis};
            point = point + Index::variable(loop.id) * threads;
            threads *= m_style.copyThreads[axis];
            loops.insert(loops.begin(), std::move(loop));
        }
        std::int64_t points = 1;
        for (const BoxSide& side : m_box.sides)
            points = saturatedProduct(points, side.extent);
        points /= m_style.width;
        if (const std::int64_t rounds = ceilDiv(points, threads); rounds > 1) {
            loops.push_back(newLoop("r", rounds));
            loops.back().unroll = rounds <= kMostUnrolledRounds ? Loop::kUnrollFully : 1;
            point = point + Index::variable(loops.back().id) * threads;
        }

        std::vector<Range> ranges(m_nest.loopCount);
        for (const Loop& loop : loops)
            ranges[loop.id] = {0, loop.upper.constant() - 1};
        std::int64_t inside = points;
        for (const BoxSide& side : m_box.sides) {
            const bool isSlowest = inside == points;
            const std::int64_t extent =
                side.extent / (&side == &m_box.sides.back() ? m_style.width : 1);
            inside /= extent;
            const Index position = floorDiv(point, inside);
            m_values[side.counter] =
                extent == 1 ? 0
                            : simplified(isSlowest ? position : floorMod(position, extent), ranges);
        }
        std::vector<Index> limits = m_box.limits;
        if (m_style.width > 1)
            node = inLanes(std::move(node), limits);

        std::vector<Expr> tests;
        if (points % threads != 0)
            tests.push_back(atLeastZero(points - 1 - point));
        std::ranges::transform(limits, std::back_inserter(tests), atLeastZero);
        std::ranges::move(conditions, std::back_inserter(tests));
        return wrapped(guarded(std::move(node), std::move(tests)), std::move(loops));
    }

    /// A vector loop along the last side. Limits that may cut a vector short move into it.
    Node inLanes(Node node, std::vector<Index>& limits)
    {
        Loop lanes = newLoop("v", m_style.width);
        lanes.mode = Loop::Mode::Vector;
        const LoopId counter = m_box.sides.back().counter;
        const Index first = m_values[counter] * m_style.width;
        m_values[counter] = first + Index::variable(lanes.id);
        std::vector<Expr> tests;
        std::vector<Index> forAll;
        for (const Index& limit : limits) {
            const bool endsBetween =
                limit.coefficientOf(counter) == -1 &&
                floorMod(limit.substituted(counter, 0) + 1, m_style.width) == 0;
            if (endsBetween || !limit.uses(counter))
                forAll.push_back(limit.substituted(counter, first));
            else
                tests.push_back(atLeastZero(limit));
        }
        limits = std::move(forAll);
        return wrapped(guarded(std::move(node), std::move(tests)), {std::move(lanes)});
    }

    Nest& m_nest;
    const TileBox& m_box;
    const CopyStyle& m_style;
    std::map<LoopId, Index> m_values; ///< The box's variables, in terms of the new loops.
};

} // namespace

Node loopsOver(Nest& nest, const TileBox& box, Statement statement, std::optional<Expr> guard,
               const CopyStyle& style)
{
    return CopyWriter(nest, box, style).write(std::move(statement), std::move(guard));
}

Node wrapped(Node node, std::vector<Loop> loops)
{
    for (; !loops.empty(); loops.pop_back()) {
        loops.back().body.push_back(std::move(node));
        node = {std::move(loops.back())};
    }
    return node;
}

void takeBounds(Loop& loop, LoopId counter, std::vector<Index>& limits)
{
    std::erase_if(limits, [&](const Index& limit) {
        const std::int64_t factor = limit.coefficientOf(counter);
        const Index rest = limit.substituted(counter, 0);
        if (factor > 0)
            loop.lower = maximum(loop.lower, ceilDiv(-rest, factor));
        else if (factor < 0)
            loop.upper = minimum(loop.upper, floorDiv(rest, -factor) + 1);
        return factor != 0;
    });
}

} // namespace tilescope::inline schedule::inline steps
