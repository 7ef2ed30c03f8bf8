#include "core/schedule/dependence/prover.h"

#include "core/analysis/inequalities.h"
#include "core/base/os/this_process.h"

#include <algorithm>
#include <cstdlib>
#include <isl/mat.h>
#include <isl/options.h>

namespace tilescope::inline schedule::inline dependence {
namespace {

using Kind = Index::Term::Kind;

/// isl counts pivots and allocations. Ordinary queries need a few thousand. A query cannot be
/// cancelled, and with large coefficients this many operations already take seconds.
constexpr unsigned long kOperationsPerQuery = 200'000;

std::vector<LoopId> idsOf(std::span<const Loop* const> loops)
{
    std::vector<LoopId> ids(loops.size());
    std::ranges::transform(loops, ids.begin(), &Loop::id);
    return ids;
}

} // namespace

Prover::Prover(Progress progress, double secondsPerStep)
    : m_context(isl_ctx_alloc()), m_progress(std::move(progress)), m_secondsPerStep(secondsPerStep)
{
    isl_options_set_on_error(m_context, ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(m_context, kOperationsPerQuery);
    beginStep();
}

Prover::~Prover()
{
    isl_ctx_free(m_context);
}

void Prover::beginStep()
{
    m_deadlineSeconds = os::threadCpuSeconds() + m_secondsPerStep;
}

void Prover::beginQuery()
{
    if (!m_progress.proceed())
        throw ProofCancelled();
    isl_ctx_reset_error(m_context);
    isl_ctx_reset_operations(m_context);
    if (os::threadCpuSeconds() > m_deadlineSeconds)
        throw isl::exception("out of time");
}

PointSpace::PointSpace(const Prover& prover, std::vector<LoopId> variables)
    : m_space(isl::space::unit(prover.context()).add_unnamed_tuple(variables.size())),
      m_variables(std::move(variables))
{
}

PointSpace::PointSpace(const Prover& prover, std::span<const Loop* const> loops)
    : PointSpace(prover, idsOf(loops))
{
}

int PointSpace::dimensionOf(LoopId loop) const
{
    return static_cast<int>(std::ranges::find(m_variables, loop) - m_variables.begin());
}

isl::aff PointSpace::linearPartOf(const Index& index) const
{
    isl_ctx* context = m_space.ctx().get();
    isl_aff* sum =
        isl_aff_val_on_domain_space(m_space.copy(), isl_val_int_from_si(context, index.constant()));
    for (const Index::Term& term : index.terms())
        if (term.kind == Kind::Variable)
            sum = isl_aff_set_coefficient_val(sum, isl_dim_in, dimensionOf(term.loop),
                                              isl_val_int_from_si(context, term.coefficient));
    return isl::manage(sum);
}

isl::pw_aff PointSpace::valueOf(const Index& index) const
{
    isl::pw_aff sum = linearPartOf(index);
    for (const Index::Term& term : index.terms()) {
        if (term.kind == Kind::Variable)
            continue;
        isl::pw_aff atom = valueOf(term.operands.front());
        if (term.kind == Kind::FloorDiv)
            atom = atom.scale_down(term.divisor).floor();
        else if (term.kind == Kind::FloorMod)
            atom = atom.mod(term.divisor);
        for (const Index& operand : std::span(term.operands).subspan(1))
            atom = term.kind == Kind::Min ? atom.min(valueOf(operand)) : atom.max(valueOf(operand));
        sum = sum.add(atom.scale(term.coefficient));
    }
    return sum;
}

/// A row for each linear index: the constant, then the coefficients.
isl_mat* PointSpace::matrixOf(const std::vector<Index>& indices) const
{
    isl_ctx* context = m_space.ctx().get();
    isl_mat* matrix = isl_mat_add_zero_rows(isl_mat_alloc(context, 0, m_variables.size() + 1),
                                            std::ranges::count_if(indices, &Index::isLinear));
    int row = 0;
    const auto put = [&](int column, std::int64_t value) {
        matrix = isl_mat_set_element_val(matrix, row, column, isl_val_int_from_si(context, value));
    };
    for (const Index& index : indices) {
        if (!index.isLinear())
            continue;
        put(0, index.constant());
        for (const Index::Term& term : index.terms())
            put(1 + dimensionOf(term.loop), term.coefficient);
        ++row;
    }
    return matrix;
}

isl::set PointSpace::where(const std::vector<Index>& nonNegative,
                           const std::vector<Index>& zero) const
{
    Constraints constraints;
    for (const Index& index : nonNegative)
        addConstraint(constraints, index);
    // Most constraints are linear, and isl takes those much faster all at once.
    isl::set points = isl::manage(isl_basic_set_from_constraint_matrices(
        m_space.copy(), matrixOf(zero), matrixOf(constraints), isl_dim_cst, isl_dim_param,
        isl_dim_set, isl_dim_div));
    for (const Index& index : constraints)
        if (!index.isLinear())
            points = points.intersect(valueOf(index).ge_set(valueOf(0)));
    for (const Index& index : zero)
        if (!index.isLinear())
            points = points.intersect(valueOf(index).eq_set(valueOf(0)));
    return points;
}

isl::set PointSpace::where(const Expr& condition) const
{
    const std::vector<Expr>& parts = condition.operands;
    if (condition.op == Operator::Not)
        return where(parts[0]).complement();
    if (condition.op == Operator::And)
        return where(parts[0]).intersect(where(parts[1]));
    if (condition.op == Operator::Or)
        return where(parts[0]).unite(where(parts[1]));
    const Inequalities found = inequalitiesOf(condition);
    if (!found.notZero.empty())
        return valueOf(found.notZero.front()).ne_set(valueOf(0));
    return condition.op == Operator::Equal ? where({}, {found.atLeastZero.front()})
                                           : where(found.atLeastZero);
}

isl::set PointSpace::passing(const std::vector<Guard>& guards) const
{
    isl::set points = isl::set::universe(m_space);
    for (const Guard& guard : guards) {
        const isl::set holding = where(*guard.condition);
        points = guard.holds ? points.intersect(holding) : points.subtract(holding);
    }
    return points;
}

isl::set PointSpace::running(const Site& site) const
{
    Constraints bounds;
    std::vector<Index> offStride;
    for (const Loop* loop : site.loops) {
        addBounds(bounds, *loop);
        if (std::abs(loop->step) > 1)
            offStride.push_back(
                floorMod(Index::variable(loop->id) - loop->first(), std::abs(loop->step)));
    }
    return where(bounds, offStride).intersect(passing(site.guards));
}

isl::map PointSpace::mapTo(const std::vector<Index>& indices) const
{
    isl::pw_aff_list values(m_space.ctx(), static_cast<int>(indices.size()));
    for (const Index& index : indices)
        values = values.add(valueOf(index));
    return isl::multi_pw_aff(m_space.add_unnamed_tuple(indices.size()), values).as_map();
}

std::optional<std::vector<std::int64_t>> firstPointOf(const isl::set& points)
{
    if (points.is_empty())
        return std::nullopt;
    const isl::multi_val first = points.lexmin().sample_point().multi_val();
    std::vector<std::int64_t> values(first.size());
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = first.at(static_cast<int>(at)).num_si();
    return values;
}

} // namespace tilescope::inline schedule::inline dependence
