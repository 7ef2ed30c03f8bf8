#include "core/schedule/dependence/conditions.h"

#include "core/ir/rewriting.h"
#include "core/schedule/dependence/dependence_analysis.h"

#include <cstdlib>
#include <isl/constraint.h>

namespace tilescope::inline schedule::inline dependence {
namespace {

/// The terms that are added and those that are taken away, both with positive coefficients.
std::pair<Index, Index> sidesOf(const Index& index)
{
    Index added;
    for (const Index::Term& term : index.terms())
        if (term.coefficient > 0)
            added = added + Index::rebuilt(term, term.operands);
    return {added, added - index + index.constant()};
}

/// Rounds down, as isl's own divisions do.
Index indexOf(const isl::aff& fraction, std::span<const LoopId> variables)
{
    const isl::val denominator = isl::manage(isl_aff_get_denominator_val(fraction.get()));
    const auto coefficient = [&](isl_dim_type type, int at) {
        return isl::manage(isl_aff_get_coefficient_val(fraction.get(), type, at))
            .mul(denominator)
            .num_si();
    };
    Index sum = fraction.constant_val().mul(denominator).num_si();
    for (int at = 0; at < std::ssize(variables); ++at)
        sum = sum + Index::variable(variables[at]) * coefficient(isl_dim_in, at);
    for (int at = 0; at < isl_aff_dim(fraction.get(), isl_dim_div); ++at)
        if (const std::int64_t factor = coefficient(isl_dim_div, at); factor != 0)
            sum =
                sum + indexOf(isl::manage(isl_aff_get_div(fraction.get(), at)), variables) * factor;
    return floorDiv(sum, denominator.num_si());
}

Expr conditionFor(const isl::basic_set& piece, std::span<const LoopId> variables)
{
    const std::unique_ptr<isl_constraint_list, decltype(&isl_constraint_list_free)> list(
        isl_basic_set_get_constraint_list(piece.get()), isl_constraint_list_free);
    std::vector<Expr> conditions;
    for (int at = 0; at < isl_constraint_list_size(list.get()); ++at) {
        const std::unique_ptr<isl_constraint, decltype(&isl_constraint_free)> constraint(
            isl_constraint_list_get_at(list.get(), at), isl_constraint_free);
        const Index index =
            indexOf(isl::manage(isl_constraint_get_aff(constraint.get())), variables);
        if (isl_constraint_is_equality(constraint.get()) == isl_bool_true) {
            const auto [added, taken] = sidesOf(index);
            conditions.push_back(comparison(added, Operator::Equal, taken - index.constant()));
        } else {
            conditions.push_back(atLeastZero(index));
        }
    }
    return conditions.empty() ? atLeastZero(0) : joinedBy(Operator::And, std::move(conditions));
}

Expr conditionFor(const isl::set& points, std::span<const LoopId> variables)
{
    std::vector<Expr> pieces;
    isl::manage(isl_set_compute_divs(points.copy()))
        .foreach_basic_set(
            [&](const isl::basic_set& piece) { pieces.push_back(conditionFor(piece, variables)); });
    return pieces.empty() ? atLeastZero(-1) : joinedBy(Operator::Or, std::move(pieces));
}

} // namespace

Expr atLeastZero(const Index& index)
{
    const auto [added, taken] = sidesOf(index);
    if (taken.isConstant())
        return comparison(added, Operator::GreaterEqual, -index.constant());
    return comparison(taken, Operator::Less, added + index.constant() + 1);
}

Block guarded(Block body, std::vector<Expr> conditions)
{
    if (conditions.empty())
        return body;
    Block block;
    block.push_back({If{joinedBy(Operator::And, std::move(conditions)), std::move(body)}});
    return block;
}

Node guarded(Node node, std::vector<Expr> conditions)
{
    return std::move(guarded(Block{std::move(node)}, std::move(conditions)).front());
}

bool isGuard(const If& branch)
{
    return branch.span.line == 0 && branch.otherwise.empty() && isAffine(branch.condition);
}

std::optional<Expr> conditionForTouched(const DependenceAnalysis& deps, const Region& region,
                                        const TileBox& box, std::span<const Use> uses)
{
    std::vector<LoopId> variables;
    std::vector<Index> inside = box.limits;
    std::vector<Index> onStride;
    const auto add = [&](LoopId variable, const Index& lower, const Index& upper) {
        variables.push_back(variable);
        inside.push_back(Index::variable(variable) - lower);
        inside.push_back(upper - 1 - Index::variable(variable));
    };
    // A key is an iteration of the outer loops, then an owner, then an element.
    std::vector<Index> iteration;
    for (const Loop* loop : region.outer) {
        add(loop->id, loop->lower, loop->upper);
        iteration.push_back(Index::variable(loop->id));
        onStride.push_back(floorMod(iteration.back() - loop->first(), std::abs(loop->step)));
    }
    std::vector<Index> key = iteration;
    for (const Owner& owner : box.owners) {
        add(owner.number, 0, owner.count);
        key.push_back(Index::variable(owner.number));
    }
    for (const BoxSide& side : box.sides)
        add(side.counter, 0, side.extent);
    const std::vector<Index> element = box.element();
    key.insert(key.end(), element.begin(), element.end());
    if (const Expr& reference = uses.front().reference();
        reference.operands.size() > element.size())
        key.push_back(reference.operands.back().index);

    const PointSpace space(deps.prover(), variables);
    const isl::set points = space.where(inside, onStride);
    const isl::map keys = space.mapTo(key);
    isl::set touched = isl::set::empty(points.space());
    for (const Use& use : uses) {
        std::vector<Index> head = iteration;
        for (const auto& number :
             std::span(box.offsets.at(&use.reference())).first(box.owners.size()))
            head.push_back(*number);
        const isl::map touches = deps.valuesAt(use, head).range_product(deps.elementsOf(use));
        touched = touched.unite(keys.intersect_range(touches.flatten_range().range()).domain());
        if (points.is_subset(touched))
            return std::nullopt;
    }
    return conditionFor(touched.intersect(points).coalesce().gist(points), variables);
}

} // namespace tilescope::inline schedule::inline dependence
