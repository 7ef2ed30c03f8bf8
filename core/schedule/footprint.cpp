#include "core/schedule/footprint.h"

#include "core/ir/addresses.h"
#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <cstdlib>
#include <set>

namespace tilescope::inline schedule {
namespace {

/// The variables around one use. Owners' numbers stand in for their loops, and count as outer.
struct Scope {
    std::vector<VariableSpan> all;
    std::size_t outerCount = 0;
    std::map<LoopId, Index> ownerValues;  ///< By loop: its variable, in terms of the number.
    std::map<LoopId, Index> ownerNumbers; ///< By number: its value, in terms of the loop.

    [[nodiscard]] std::span<const VariableSpan> inner() const
    {
        return std::span(all).subspan(outerCount);
    }
};

/// One index for each use.
using Column = std::vector<Index>;

class FootprintBuilder {
public:
    FootprintBuilder(Nest& nest, const Region& region, std::span<const Use> uses,
                     const FootprintOptions& options)
        : m_nest(nest), m_uses(uses), m_options(options), m_box{.array = uses.front().array()}
    {
        m_outer = intervalsOf(region.outer);
        findOwners();
        for (std::size_t use = 0; use < uses.size(); ++use)
            m_scopes.push_back(scopeOf(use, region.depth()));
    }

    TileBox measure()
    {
        const Array& array = m_nest.arrays[m_box.array];
        for (const int dimension : storedOrderOf(array))
            if (array.fields.empty() || dimension + 1 < std::ssize(array.extents))
                measureDimension(dimension, array.extents[dimension]);
        for (std::size_t use = 0; use < m_uses.size(); ++use)
            m_box.offsets[m_uses[use].access.reference] = m_offsets[use];
        return std::move(m_box);
    }

private:
    void findOwners()
    {
        m_offsets.resize(m_uses.size());
        if (m_options.ownerLoops.empty())
            return;
        const std::vector<Range> ranges = loopRanges(m_nest);
        for (std::size_t at = 0; at < m_options.ownerLoops.front().size(); ++at) {
            Owner owner{.number = m_nest.newLoopId()};
            for (std::size_t use = 0; use < m_uses.size(); ++use) {
                const Loop& loop = *m_options.ownerLoops[use][at];
                owner.count = std::max(owner.count, mostTrips(loop, ranges));
                owner.binding = loop.binding;
                m_offsets[use].emplace_back(iterationNumberOf(loop));
            }
            m_outer.push_back({owner.number, 0, owner.count - 1});
            m_box.owners.push_back(std::move(owner));
        }
    }

    [[nodiscard]] Scope scopeOf(std::size_t use, int depth) const
    {
        Scope scope{m_outer, m_outer.size()};
        for (const Loop* loop : m_uses[use].loops().subspan(depth)) {
            std::size_t owner = 0;
            while (owner < m_box.owners.size() && m_options.ownerLoops[use][owner] != loop)
                ++owner;
            if (owner == m_box.owners.size()) {
                const VariableSpan interval = intervalOf(*loop);
                scope.all.push_back({loop->id, withValues(interval.low, scope.ownerValues),
                                     withValues(interval.high, scope.ownerValues)});
                continue;
            }
            const LoopId number = m_box.owners[owner].number;
            const Index first = withValues(loop->first(), scope.ownerValues);
            scope.ownerValues[loop->id] = first + Index::variable(number) * loop->step;
            scope.ownerNumbers[number] = iterationNumberOf(*loop);
        }
        return scope;
    }

    void measureDimension(int dimension, std::int64_t extent)
    {
        const BoxSide whole{.dimension = dimension, .extent = extent};
        Column subscripts;
        for (std::size_t use = 0; use < m_uses.size(); ++use)
            if (const Expr& given = subscriptOf(use, dimension); given.kind == Expr::Kind::Index)
                subscripts.push_back(withValues(given.index, m_scopes[use].ownerValues));
        if (subscripts.size() < m_uses.size()) {
            m_box.sides.push_back(whole);
            m_box.sides.back().counter = m_nest.newLoopId();
            for (auto& offsets : m_offsets)
                offsets.emplace_back();
            return;
        }

        std::vector<std::pair<BoxSide, Column>> parts = cut(subscripts, 1);
        if (parts.size() == 1 && parts[0].first.extent > extent)
            parts[0].first = whole;
        const auto longSides =
            std::ranges::count_if(parts, [](const auto& part) { return part.first.extent > 1; });
        Index element;
        for (auto& [side, values] : parts) {
            side.dimension = dimension;
            const Index position = addSide(side, values);
            if (longSides > 1)
                addLimits(position, values);
            element = element + position * side.stride;
        }
        addLimits(element, subscripts);
        addLimit(element);
        addLimit(extent - 1 - element);
    }

    [[nodiscard]] const Expr& subscriptOf(std::size_t use, int dimension) const
    {
        return m_uses[use].reference().operands[dimension];
    }

    /// Returns the position along the side.
    Index addSide(BoxSide side, const Column& values)
    {
        side.counter = m_nest.newLoopId();
        side.varies = std::ranges::any_of(values, [&](const Index& v) { return v != side.origin; });
        for (std::size_t use = 0; use < m_uses.size(); ++use)
            m_offsets[use].emplace_back(
                withValues(values[use] - side.origin, m_scopes[use].ownerNumbers));
        m_outer.push_back({side.counter, 0, side.extent - 1});
        m_box.sides.push_back(side);
        return side.extent > 1 ? side.origin + Index::variable(side.counter) : side.origin;
    }

    /// The shortest side that covers the values.
    [[nodiscard]] BoxSide sideAround(const Column& values) const
    {
        std::vector<Index> origins = lowerBoundsOf(values.front(), m_scopes.front().inner());
        origins.emplace_back(0);
        BoxSide best{.extent = kIndexLimit};
        for (const Index& origin : origins) {
            Range range{kIndexLimit, -kIndexLimit};
            for (std::size_t use = 0; use < values.size(); ++use) {
                range.low = std::min(range.low, leastOf(values[use] - origin, m_scopes[use].all));
                range.high =
                    std::max(range.high, greatestOf(values[use] - origin, m_scopes[use].all));
            }
            if (range.size() < best.extent)
                best = {.origin = origin + range.low,
                        .extent = std::max<std::int64_t>(range.size(), 1)};
        }
        return best;
    }

    /// The steps by which inner loops move the values, smallest first.
    [[nodiscard]] std::set<std::int64_t> stridesIn(const Column& values) const
    {
        std::set<std::int64_t> strides;
        for (std::size_t use = 0; use < values.size(); ++use)
            for (const VariableSpan& interval : m_scopes[use].inner())
                strides.insert(std::abs(values[use].coefficientOf(interval.variable)));
        strides.erase(0);
        strides.erase(1);
        return strides;
    }

    /// Writes the values as `stride * high + low` where the lows leave a gap. Slowest first.
    [[nodiscard]] std::vector<std::pair<BoxSide, Column>> cut(const Column& values,
                                                              std::int64_t unit) const
    {
        BoxSide uncut = sideAround(values);
        uncut.stride = unit;
        for (const std::int64_t stride :
             m_options.skipsGaps ? stridesIn(values) : std::set<std::int64_t>{}) {
            Column highs;
            Column lows;
            for (const Index& value : values) {
                // A neighbour's offset goes to the nearest multiple: A[i*N + j - 1] is in row i.
                Index high =
                    floorDiv(value.constant() - values[0].constant() + stride / 2, stride) +
                    floorDiv(values[0].constant(), stride);
                for (Index::Term term : value.terms()) {
                    if (term.coefficient % stride != 0)
                        continue;
                    term.coefficient /= stride;
                    high = high + Index::rebuilt(term, term.operands);
                }
                lows.push_back(value - high * stride);
                highs.push_back(std::move(high));
            }
            BoxSide low = sideAround(lows);
            if (low.extent >= stride ||
                saturatedProduct(low.extent, sideAround(highs).extent) >= uncut.extent)
                continue;
            low.stride = unit;
            auto parts = cut(highs, unit * stride);
            parts.emplace_back(low, lows);
            return parts;
        }
        return {{uncut, values}};
    }

    /// Keeps `position` between the least and the greatest of the values.
    void addLimits(const Index& position, const Column& values)
    {
        for (const std::int64_t sign : {-1, 1}) {
            std::vector<Index> bounds = upperBoundsOf(values[0] * sign, m_scopes[0].inner());
            for (std::size_t use = 1; use < values.size(); ++use) {
                const auto others = upperBoundsOf(values[use] * sign, m_scopes[use].inner());
                // A bound holds for all uses only if each has a bound that differs from it by a
                // constant.
                std::vector<Index> common;
                for (const Index& bound : bounds)
                    for (const Index& other : others)
                        if ((bound - other).isConstant())
                            common.push_back(maximum(bound, other));
                bounds = std::move(common);
            }
            for (const Index& bound : bounds)
                addLimit(bound - position * sign);
        }
    }

    void addLimit(const Index& limit)
    {
        if (leastOf(limit, m_outer) >= 0)
            return;
        for (Index& other : m_box.limits) {
            if ((other - limit).isConstant()) {
                other = minimum(other, limit);
                return;
            }
        }
        m_box.limits.push_back(limit);
    }

    Nest& m_nest;
    std::span<const Use> m_uses;
    const FootprintOptions& m_options;
    TileBox m_box;
    std::vector<VariableSpan> m_outer; ///< The region's loops, the owners, and the counters so far.
    std::vector<Scope> m_scopes;
    std::vector<std::vector<std::optional<Index>>> m_offsets;
};

} // namespace

std::vector<Index> TileBox::element() const
{
    std::vector<Index> subscripts;
    for (const BoxSide& side : sides) {
        subscripts.resize(std::max<std::size_t>(subscripts.size(), side.dimension + 1));
        const Index offset = side.extent > 1 ? Index::variable(side.counter) : 0;
        subscripts[side.dimension] =
            subscripts[side.dimension] + (side.origin + offset) * side.stride;
    }
    return subscripts;
}

TileBox footprintOf(Nest& nest, const Region& region, std::span<const Use> uses,
                    const FootprintOptions& options)
{
    return FootprintBuilder(nest, region, uses, options).measure();
}

} // namespace tilescope::inline schedule
