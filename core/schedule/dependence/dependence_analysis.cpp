#include "core/schedule/dependence/dependence_analysis.h"

#include "core/schedule/dependence/conflicts.h"
#include "core/schedule/dependence/witness.h"

namespace tilescope::inline schedule::inline dependence {
namespace {

/// The pairs that lie in one iteration of the outermost `depth` loops.
isl::map withinIteration(isl::map pairs, int depth)
{
    for (int level = 0; level < depth; ++level)
        pairs = isl::manage(isl_map_equate(pairs.release(), isl_dim_in, level, isl_dim_out, level));
    return pairs;
}

} // namespace

DependenceAnalysis::DependenceAnalysis(const Nest& nest, Prover* prover)
    : m_nest(nest),
      m_ownProver(prover ? nullptr : std::make_unique<Prover>(Progress())),
      m_prover(prover ? prover : m_ownProver.get())
{
}

isl::map DependenceAnalysis::elementsOf(const Use& use) const
{
    m_prover->beginQuery();
    const PointSpace space(*m_prover, use.site->loops);
    const Expr& reference = use.reference();
    isl::map elements = space.mapTo({});
    for (std::size_t dimension = 0; dimension < reference.operands.size(); ++dimension) {
        const Expr& subscript = reference.operands[dimension];
        const Index any = Index::variable(0);
        const std::int64_t extent = m_nest.arrays[reference.array].extents[dimension];
        const isl::set inExtent =
            PointSpace(*m_prover, std::vector{0}).where({any, Index(extent - 1) - any});
        isl::map values = subscript.kind == Expr::Kind::Index
                              ? space.mapTo({subscript.index})
                              : isl::manage(isl_map_from_domain_and_range(
                                    space.passing({}).release(), inExtent.copy()));
        elements = isl::manage(isl_map_flat_range_product(elements.release(), values.release()));
    }
    return elements.intersect_domain(
        space.running(*use.site).intersect(space.passing(use.access.guards)));
}

isl::map DependenceAnalysis::valuesAt(const Use& use, const std::vector<Index>& indices) const
{
    return PointSpace(*m_prover, use.site->loops).mapTo(indices);
}

isl::map DependenceAnalysis::agreeing(const Use& a, const std::vector<Index>& atA, const Use& b,
                                      const std::vector<Index>& atB) const
{
    return valuesAt(a, atA).apply_range(valuesAt(b, atB).reverse());
}

isl::map DependenceAnalysis::sameElementPairs(const Use& a, const Use& b) const
{
    return elementsOf(a).apply_range(elementsOf(b).reverse());
}

isl::map DependenceAnalysis::dependences(const Use& a, const Use& b, int depth) const
{
    return ordered(sameElementPairs(a, b), a, b, depth);
}

isl::set DependenceAnalysis::upwardExposed(const Use& read, std::span<const Use> uses,
                                           int depth) const
{
    isl::set instances = PointSpace(*m_prover, read.site->loops).running(*read.site);
    if (!hasAffineSubscripts(read.reference()))
        return instances;
    for (const Use& use : uses)
        if (overwrites(use))
            instances = instances.subtract(dependences(use, read, depth).range());
    return instances;
}

std::optional<Witness> DependenceAnalysis::witnessOf(const Use& a, const Use& b,
                                                     const isl::map& pairs) const
{
    if (pairs.is_empty())
        return std::nullopt;
    // The element is the last part of the point. If `a`'s subscripts depend on data, choose an
    // element that `b` touches too.
    isl::map elements = isl::manage(isl_map_domain_map(pairs.copy())).apply_range(elementsOf(a));
    if (!hasAffineSubscripts(a.reference()))
        elements = elements.intersect(
            isl::manage(isl_map_range_map(pairs.copy())).apply_range(elementsOf(b)));
    const auto point = firstPointOf(elements.wrap().flatten());
    if (!point)
        return std::nullopt;
    const std::span<const std::int64_t> values(*point);
    const std::size_t first = a.site->loops.size();
    const std::size_t second = b.site->loops.size();
    const std::span<const std::int64_t> element = values.subspan(first + second);
    return Witness{AccessPair{&a.access, &b.access}.kind(),
                   m_nest.arrays[a.array()].name,
                   {element.begin(), element.end()},
                   instanceAt(*a.site, values.first(first)),
                   instanceAt(*b.site, values.subspan(first, second))};
}

std::string DependenceAnalysis::elementOf(const Witness& witness) const
{
    for (ArrayId array = 0;; ++array)
        if (m_nest.arrays[array].name == witness.array &&
            m_nest.arrays[array].extents.size() == witness.element.size())
            return m_nest.elementName(array, witness.element);
}

isl::map orderedAt(const isl::map& pairs, const Use& a, const Use& b, int level)
{
    if (level == commonDepth(a, b))
        return precedesInText(a, b) ? withinIteration(pairs, level)
                                    : isl::map::empty(pairs.space());
    const auto order = a.loops()[level]->step > 0 ? isl_map_order_lt : isl_map_order_gt;
    return isl::manage(
        order(withinIteration(pairs, level).release(), isl_dim_in, level, isl_dim_out, level));
}

isl::map ordered(const isl::map& pairs, const Use& a, const Use& b, int depth)
{
    isl::map found = isl::map::empty(pairs.space());
    for (int level = depth; level <= commonDepth(a, b); ++level)
        if (const isl::map part = orderedAt(pairs, a, b, level); !part.is_empty())
            found = found.unite(part);
    return found;
}

bool overwrites(const Use& use)
{
    return use.access.isWrite && !use.access.isUncertain && !use.access.reduction &&
           use.site->statement->op == Operator::None;
}

} // namespace tilescope::inline schedule::inline dependence
