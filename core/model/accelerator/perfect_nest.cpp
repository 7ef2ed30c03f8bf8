#include "core/model/accelerator/perfect_nest.h"

#include "core/analysis/reduction.h"
#include "core/ir/walk.h"

#include <algorithm>

namespace tilescope::inline model::inline accelerator {
namespace {

LinearForm linearForm(const Index& index)
{
    LinearForm form{std::vector<std::int64_t>(kMostMappedLoops), index.constant()};
    for (const Index::Term& term : index.terms())
        form.coefficients[term.loop] = term.coefficient;
    return form;
}

Result<void> checkOneStatement(const Nest& nest)
{
    const std::vector<PlacedStatement> statements = statementsOf(nest.body);
    if (statements.size() == 1)
        return {};
    const Message hint = msg("Keep the one that does the work, such as %1. Sums start from zero "
                             "by themselves.",
                             code("C[i][j] += A[i][k] * B[k][j]"));
    return badInput(statements.empty() ? Span() : statements.back().statement->span,
                    msg("The accelerator model runs one statement, and this program has %1.",
                        statements.size()),
                    hint);
}

Failure notRectangular(const Loop& loop)
{
    return badInput(loop.span,
                    msg("The accelerator model needs rectangular loops, split in any way, and the "
                        "range of %1 is not of that kind.",
                        code(loop.name)),
                    msg("Give it constant bounds, and leave out steps such as %1.", code("skew")));
}

} // namespace

Result<PerfectNest> PerfectNest::of(const Nest& nest)
{
    if (hasJumps(nest.body) || hasLaunch(nest.body))
        return badInput({},
                        msg("The accelerator model needs plain counted loops. It cannot run a %1 "
                            "loop, a jump, recursion or a CUDA kernel.",
                            code("while")),
                        msg("Choose a CPU or a GPU as the machine."));
    if (const Result<void> single = checkOneStatement(nest); !single)
        return failureOf(single);
    PerfectNest perfect;
    perfect.m_variables.resize(nest.loopCount);
    for (const Block* block = &nest.body; !perfect.m_statement;) {
        const Node& node = *std::ranges::find_if(
            *block, [](const Node& each) { return !statementsOf({each}).empty(); });
        if (const Loop* loop = node.as<Loop>()) {
            if (const Result<void> entered = perfect.enter(*loop); !entered)
                return failureOf(entered);
            block = &loop->body;
        } else if (const If* branch = node.as<If>()) {
            block = &branch->then;
            // In `if (e > x) x = e;` the test is part of the reduction, and skips no iteration.
            if (const auto* only = block->empty() ? nullptr : block->front().as<Statement>();
                only && !reductionOf(*only) && reductionOf(*only, branch))
                continue;
            const Inequalities found = inequalitiesOf(branch->condition);
            if (perfect.m_loops.empty() || !statementsOf(branch->otherwise).empty() ||
                !found.areExact() || !perfect.require(found.atLeastZero))
                return badInput(branch->span,
                                msg("The accelerator model takes only conditions that cut off the "
                                    "end of a loop, such as %1.",
                                    code("4*io + ii < N")),
                                msg("Pad the array instead of testing for its edge."));
        } else {
            perfect.m_statement = node.as<Statement>();
        }
    }
    auto dimensions = dimensionsWithin(perfect.m_limits, static_cast<int>(perfect.m_loops.size()));
    if (!dimensions)
        return notRectangular(*perfect.m_loops[dimensions.error()]);
    perfect.m_dimensions = std::move(*dimensions);
    return perfect;
}

Result<void> PerfectNest::enter(const Loop& loop)
{
    if (std::ssize(m_loops) == kMostMappedLoops)
        return badInput(loop.span,
                        msg("The accelerator model takes at most %1 loops.", kMostMappedLoops),
                        msg("Split fewer of them."));
    const Index first = inCounters(loop.first());
    const Index value = first + Index::variable(static_cast<int>(m_loops.size())) * loop.step;
    m_loops.push_back(&loop);
    m_variables[loop.id] = value;
    const Index variable = Index::variable(loop.id);
    if (!first.isLinear() ||
        !require({loop.step > 0 ? loop.upper - 1 - variable : variable - loop.lower}))
        return notRectangular(loop);
    return {};
}

bool PerfectNest::require(const Constraints& atLeastZero)
{
    Constraints parts;
    for (const Index& index : atLeastZero)
        addConstraint(parts, inCounters(index));
    if (!std::ranges::all_of(parts, &Index::isLinear))
        return false;
    for (const Index& part : parts)
        m_limits.push_back(linearForm(-part));
    return true;
}

Index PerfectNest::inCounters(const Index& index) const
{
    return index.substituted([&](LoopId loop) { return m_variables[loop]; });
}

std::optional<LinearForm> PerfectNest::formOf(const Index& index) const
{
    const Index counted = inCounters(index);
    return counted.isLinear() ? std::optional(linearForm(counted)) : std::nullopt;
}

} // namespace tilescope::inline model::inline accelerator
