#include "core/analysis/tile_loops.h"

#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"

#include <cstdlib>

namespace tilescope::inline analysis {
namespace {

/// The size of each tile loop's tiles.
using TileSizes = std::map<LoopId, std::int64_t>;

bool mayBeTiled(const Loop& loop)
{
    return loop.form == Loop::Form::Counted && loop.mode != Loop::Mode::Bound;
}

class TileFinder {
public:
    explicit TileFinder(const Nest& nest) : m_nest(nest), m_ranges(loopRanges(nest)) {}

    TileSizes find()
    {
        visit(m_nest.body);
        return std::move(m_sizes);
    }

private:
    struct Subscript {
        const Index* index = nullptr;
        bool isOfVector = false;
    };

    void visit(const Block& block)
    {
        for (const Node& node : block) {
            if (const auto* branch = node.as<If>()) {
                visit(branch->then);
                visit(branch->otherwise);
            } else if (const auto* loop = node.as<Loop>(); loop && !loop->launch) {
                const bool counts = mayBeTiled(*loop);
                if (counts) {
                    findTileLoopOf(*loop);
                    m_around.push_back(loop);
                }
                visit(loop->body);
                if (counts)
                    m_around.pop_back();
            }
        }
    }

    void findTileLoopOf(const Loop& inner)
    {
        const std::vector<Subscript> subscripts = subscriptsUsing(inner);
        for (std::size_t at = m_around.size(); at-- > 0;) {
            const Loop& outer = *m_around[at];
            const std::int64_t size = inner.lower.isConstant()
                                          ? sizeBySubscripts(at, inner, subscripts)
                                          : sizeByBounds(outer, inner);
            if (size == 0)
                continue;
            m_sizes.emplace(outer.id, size);
            for (const Loop* between : std::span(m_around).subspan(at + 1))
                if (std::abs(between->step) > 1 && between->lower.isConstant())
                    m_sizes.emplace(between->id, std::abs(between->step));
            return;
        }
    }

    /// The tile size if `inner` starts where an iteration of `outer` does, and ends before the
    /// next one's start. Otherwise 0.
    [[nodiscard]] std::int64_t sizeByBounds(const Loop& outer, const Loop& inner) const
    {
        if (!inner.lower.uses(outer.id))
            return 0;
        const std::int64_t size = saturatedProduct(
            std::max<std::int64_t>(inner.lower.coefficientOf(outer.id), 1), std::abs(outer.step));
        const std::int64_t trips = mostTrips(inner, m_ranges);
        const bool staysInside =
            trips > 0 && saturatedProduct(trips - 1, std::abs(inner.step)) < size;
        return staysInside && (size > 1 || inner.upper.uses(outer.id)) ? size : 0;
    }

    /// The tile size if each subscript with `inner` adds it to the start of a tile of the loop at
    /// `depth`. Otherwise 0.
    [[nodiscard]] std::int64_t sizeBySubscripts(std::size_t depth, const Loop& inner,
                                                const std::vector<Subscript>& subscripts) const
    {
        const Loop& outer = *m_around[depth];
        const std::int64_t size =
            saturatedProduct(mostTrips(inner, m_ranges), std::abs(inner.step));
        const auto continuesTile = [&](const Subscript& subscript) {
            const std::int64_t within = subscript.index->coefficientOf(inner.id);
            const std::int64_t across = subscript.index->coefficientOf(outer.id);
            return within > 0 && across > 0 &&
                   saturatedProduct(across, std::abs(outer.step)) == saturatedProduct(within, size);
        };
        if (subscripts.empty() || !std::ranges::all_of(subscripts, continuesTile))
            return 0;
        // `A[i * N + j]` has the same form, if its two loops just walk along the rows of a matrix.
        const auto isTileLoop = [&](const Loop* loop) { return m_sizes.contains(loop->id); };
        const bool walksRows = std::abs(outer.step) == 1 && depth + 1 == m_around.size() &&
                               std::ranges::all_of(subscripts, &Subscript::isOfVector) &&
                               std::ranges::none_of(m_around, isTileLoop);
        return walksRows ? 0 : size;
    }

    /// Leaves out local arrays, since the buffer of a tile is indexed from the tile's start.
    [[nodiscard]] std::vector<Subscript> subscriptsUsing(const Loop& loop) const
    {
        std::vector<Subscript> found;
        forEachExpr(loop.body, [&](const Expr& expr) {
            if (expr.kind != Expr::Kind::Reference || m_nest.arrays[expr.array].isLocal)
                return;
            const std::size_t fields = m_nest.arrays[expr.array].fields.empty() ? 0 : 1;
            for (const Expr& operand : expr.operands)
                if (operand.kind == Expr::Kind::Index && operand.index.uses(loop.id))
                    found.push_back({&operand.index, expr.operands.size() - fields == 1});
        });
        return found;
    }

    const Nest& m_nest;
    std::vector<Range> m_ranges;
    std::vector<const Loop*> m_around; ///< Outermost first.
    TileSizes m_sizes;
};

} // namespace

Nest withTileLoopsMarked(Nest nest)
{
    const TileSizes sizes = TileFinder(nest).find();
    forEach<Loop>(nest.body, [&](Loop& loop) { loop.countsTiles |= sizes.contains(loop.id); });
    return nest;
}

std::vector<std::int64_t> tileSizesOf(const Nest& nest)
{
    std::vector<std::int64_t> sizes;
    for (const auto& [loop, size] : TileFinder(nest).find())
        sizes.push_back(size);
    if (!hasLaunch(nest.body))
        return sizes;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (loop.mode == Loop::Mode::Bound && loop.binding.level == "thread")
            sizes.push_back(loop.upper.constant());
    });
    for (const Array& array : nest.arrays)
        if (array.space == Space::Shared)
            sizes.insert(sizes.end(), array.extents.begin(), array.extents.end());
    return sizes;
}

} // namespace tilescope::inline analysis
