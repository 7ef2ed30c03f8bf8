#include "core/analysis/boxes.h"
#include "core/analysis/inequalities.h"
#include "core/base/text.h"
#include "core/ir/addresses.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/conditions.h"
#include "core/schedule/dependence/dependence_analysis.h"
#include "core/schedule/machine_limits.h"
#include "core/schedule/steps/copies.h"
#include "core/schedule/steps/speed_steps.h"
#include "core/schedule/steps/storage_helpers.h"
#include "core/schedule/tidy.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline schedule::inline steps {
namespace {

/// A part of a buffer that needs zeros whenever a condition holds.
struct Padding {
    Box part;
    Expr condition;
};

using Paddings = std::map<ArrayId, std::vector<Padding>>;

bool isStaged(const Array& array)
{
    return array.copyOf && array.isLocal && array.fields.empty();
}

bool writesZero(const Use& use)
{
    const Statement& statement = *use.site->statement;
    return statement.role == Statement::Role::CopyIn && statement.op == Operator::None &&
           isSameExpr(statement.value, indexExpr(0));
}

void collectFactors(const Expr& expr, std::vector<const Expr*>& factors)
{
    if (expr.op != Operator::Multiply && expr.kind != Expr::Kind::Cast)
        factors.push_back(&expr);
    else
        for (const Expr& operand : expr.operands)
            collectFactors(operand, factors);
}

/// Checks the extra iterations that rounding up gives a loop. The nest has them already.
class ExtraIterations {
public:
    ExtraIterations(const Nest& nest, const Loop& loop, Index oldUpper, Prover* prover)
        : m_nest(nest),
          m_loop(loop),
          m_oldUpper(std::move(oldUpper)),
          m_table(nest),
          m_deps(nest, prover)
    {
        std::ranges::copy_if(m_table.all(), std::back_inserter(m_uses), [&](const Use& use) {
            return use.site->isInside(loop.id) &&
                   use.access.depth >= std::ssize(loopsDownTo(nest, loop.id));
        });
    }

    /// The part of each buffer that the extra iterations touch. Fails if they would be unsafe.
    [[nodiscard]] Result<std::map<ArrayId, Box>> checkHarmless() const
    {
        std::map<ArrayId, Box> reached;
        for (const Use& use : m_uses) {
            const Array& array = m_nest.arrays[use.array()];
            if (use.access.isUncertain || use.isInCondition() ||
                dividesIntegers(*use.site->statement))
                return refusal(
                    {}, msg("%1 tests, divides or picks by data, so it cannot run on padding.",
                            code(use.site->statement->name)));
            const Box own = subscriptRangesOf(use);
            bool isInside = true;
            bool isNew = false;
            for (std::size_t at = 0; at < own.size(); ++at) {
                const bool isBeyond = own[at].high >= array.extents[at];
                isInside = isInside && own[at].low >= 0 && (!isBeyond || isStaged(array));
                isNew = isNew || isBeyond || use.reference().operands[at].index.uses(m_loop.id);
            }
            if (!isInside)
                return refusal({},
                               msg("The extra iterations of %1 would leave %2.", code(m_loop.name),
                                   code(array.name)),
                               msg("Stage it first: its buffer can be padded."));
            if (!isNew || !isStaged(array))
                continue;
            Box& all = reached.try_emplace(use.array(), own).first->second;
            all = hullOf(all, own);
        }
        for (const Use& use : m_uses)
            if (use.access.isWrite && !isNeverUsed(use) && !addsZero(*use.site->statement))
                return refusal({},
                               msg("The extra iterations of %1 would change %2.", code(m_loop.name),
                                   code(m_nest.arrays[m_nest.originalOf(use.array())].name)),
                               msg("They may fill the unused part of a buffer, or add products of "
                                   "padding. Stage the arrays first, once each."));
        return reached;
    }

private:
    static bool dividesIntegers(const Statement& statement)
    {
        const auto divides = [](Operator op, ScalarType type) {
            return (op == Operator::Divide || op == Operator::Remainder) && !isFloating(type);
        };
        return divides(statement.op, statement.target.type) ||
               anyPart(statement.value,
                       [&](const Expr& part) { return divides(part.op, part.type); });
    }

    [[nodiscard]] isl::set extrasOf(const Use& use) const
    {
        const Index beyond =
            use.site->isInside(m_loop.id) ? Index::variable(m_loop.id) - m_oldUpper : -1;
        return PointSpace(m_deps.prover(), use.site->loops).where(std::vector{beyond});
    }

    /// The elements that the use touches in the extra iterations. Empty if it does not run in them.
    [[nodiscard]] Box subscriptRangesOf(const Use& use) const
    {
        const isl::set elements = m_deps.elementsOf(use).intersect_domain(extrasOf(use)).range();
        Box reach(elements.is_empty() ? 0 : use.reference().operands.size());
        for (int at = 0; at < std::ssize(reach); ++at)
            reach[at] = {elements.dim_min_val(at).num_si(), elements.dim_max_val(at).num_si()};
        return reach;
    }

    [[nodiscard]] bool isNeverUsed(const Use& write) const
    {
        // The table lacks the reads of a test that only jumps. Such a test reads no buffer.
        const Array& array = m_nest.arrays[write.array()];
        return array.isLocal && (array.copyOf || !hasJumps(m_nest.body)) &&
               std::ranges::all_of(m_table.of(write.array()), [&](const Use& read) {
                   return read.access.isWrite ||
                          m_deps.dependences(write, read, write.access.scopeDepth)
                              .intersect_domain(extrasOf(write))
                              .range()
                              .is_subset(extrasOf(read));
               });
    }

    [[nodiscard]] bool readsPadding(const Expr* reference) const
    {
        const auto read =
            std::ranges::find(m_uses, reference, [](const Use& use) { return &use.reference(); });
        return read != m_uses.end() && isStaged(m_nest.arrays[read->array()]) &&
               std::ranges::all_of(m_table.of(read->array()), [&](const Use& write) {
                   return !write.access.isWrite || writesZero(write) ||
                          m_deps.dependences(write, *read, read->access.scopeDepth)
                              .intersect_range(extrasOf(*read))
                              .is_empty();
               });
    }

    [[nodiscard]] bool addsZero(const Statement& statement) const
    {
        const auto reduction = reductionOf(statement);
        return reduction && reduction->kind == ReductionKind::Sum &&
               std::ranges::all_of(reduction->terms, [&](const Reduction::Term& term) {
                   return isZero(term, statement.target.type);
               });
    }

    /// Whether the statement adds zero in the extra iterations. Zero times infinity is not zero, so
    /// no other factor may read values that the original loop never read.
    [[nodiscard]] bool isZero(const Reduction::Term& term, ScalarType sumType) const
    {
        std::vector<const Expr*> factors;
        if (term.isFused)
            for (const Expr& factor : std::span(term.value->operands).first(2))
                collectFactors(factor, factors);
        else
            collectFactors(*term.value, factors);
        const std::size_t zeros =
            std::erase_if(factors, [this](const Expr* f) { return readsPadding(f); });
        const bool moves = std::ranges::any_of(
            factors, [this](const Expr* factor) { return usesVariable(*factor, m_loop.id); });
        return zeros > 0 && (!moves || !isFloating(sumType));
    }

    const Nest& m_nest;
    const Loop& m_loop;
    Index m_oldUpper;
    UseTable m_table;
    DependenceAnalysis m_deps;
    std::vector<Use> m_uses;
};

/// A condition that holds whenever the bound is below `full` in some iteration of the loops.
Expr mayFallBelow(const Index& bound, std::int64_t full, std::span<const Loop* const> loops)
{
    std::vector<Expr> ways;
    for (const Index& operand : minimumOperandsOf(bound)) {
        std::vector<Expr> tests;
        for (const Index& least : lowerBoundsOf(operand, intervalsOf(loops)))
            if (!least.isConstant())
                tests.push_back(atLeastZero(full - 1 - least));
        if (!operand.isConstant())
            ways.push_back(tests.empty() ? atLeastZero(0)
                                         : joinedBy(Operator::And, std::move(tests)));
    }
    return joinedBy(Operator::Or, std::move(ways));
}

Result<void> roundUp(Nest& nest, LoopId id, Prover* prover, Paddings& paddings)
{
    Loop& loop = *findLoop(nest.body, id);
    if (loop.upper.isConstant() && loop.lower.isConstant())
        return {};
    if (loop.lower != Index(0) || loop.step != 1)
        return badInput(
            {}, msg("%1 does not count up from 0, as the inside of a tile does.", code(loop.name)),
            msg("Name the inner loop of a %1.", code("split")));
    const std::int64_t full = mostTrips(loop, loopRanges(nest));
    const Index oldUpper = std::exchange(loop.upper, full);
    const auto reached = ExtraIterations(nest, loop, oldUpper, prover).checkHarmless();
    if (!reached)
        return failureOf(reached);

    std::vector<const Loop*> around = loopsDownTo(nest, id);
    around.pop_back();
    for (const auto& [buffer, part] : *reached) {
        std::vector<std::int64_t>& extents = nest.arrays[buffer].extents;
        for (std::size_t at = 0; at < part.size(); ++at)
            extents[at] = std::max(extents[at], part[at].high + 1);
        const std::size_t depth = UseTable(nest).of(buffer).front().access.scopeDepth;
        if (depth > around.size())
            continue;
        paddings[buffer].push_back(
            {part, mayFallBelow(oldUpper, full, std::span(around).subspan(depth))});
    }
    return {};
}

/// Loops that write zeros over a part of a buffer, in the way that its other copies run.
Node clearingOf(Nest& nest, ArrayId buffer, const Box& part, const StepContext& context)
{
    const Array& array = nest.arrays[buffer];
    const std::string original = nest.arrays[nest.originalOf(buffer)].name;
    const UseTable table(nest);
    const Use use = table.of(buffer).front();
    CopyStyle style{.stem = lowerCase(original) + "z",
                    .ownersAreThreads = true,
                    .isUnrolled = array.space == Space::Register,
                    .isVector = !isForGpu(nest)};
    if (array.space == Space::Shared)
        style.copyThreads = blockDimAround(nest, use.loops(), gpuOf(context.machine));

    TileBox box{.array = buffer};
    std::vector<Index> subscripts;
    for (const Loop* loop : use.loops().subspan(use.access.scopeDepth)) {
        if (isBoundToGpu(*loop) && std::ssize(subscripts) < array.threadDimensions) {
            box.owners.push_back(
                {nest.newLoopId(), array.extents[subscripts.size()], loop->binding});
            subscripts.push_back(Index::variable(box.owners.back().number));
        }
    }
    subscripts.resize(array.extents.size());
    std::vector<int> order = storedOrderOf(array);
    if (array.space == Space::Shared)
        std::ranges::sort(order);
    for (const int dimension : std::span(order).subspan(box.owners.size())) {
        box.sides.push_back({.dimension = dimension,
                             .extent = part[dimension].size(),
                             .counter = nest.newLoopId()});
        subscripts[dimension] = Index::variable(box.sides.back().counter) + part[dimension].low;
    }
    Statement clear{.name = unusedLabel(nest, "zero_" + original),
                    .role = Statement::Role::CopyIn,
                    .target = nest.newReference(buffer, subscripts),
                    .madeBy = context.words.line().text,
                    .span = context.words.line().span};
    clear.target.provedInBounds = true;
    return loopsOver(nest, box, std::move(clear), std::nullopt, style);
}

/// Registers are cleared whole, since that is free. So is shared memory: each thread then clears
/// the elements that it loads, and no barrier has to come between.
Padding wholeBuffer(const Array& buffer, const std::vector<Padding>& paddings)
{
    Box whole;
    for (const std::int64_t extent : buffer.extents)
        whole.push_back({0, extent - 1});
    std::vector<Expr> conditions(paddings.size());
    std::ranges::transform(paddings, conditions.begin(), &Padding::condition);
    return {whole, joinedBy(Operator::Or, std::move(conditions))};
}

} // namespace

Result<Applied> roundUpStep(const StepContext& context)
{
    StepReader& words = context.words;
    requireCpuOrGpu(context);
    const bool takesAll = words.accept("inside");
    std::vector<LoopId> loops = words.nestedLoops();
    if (takesAll) {
        const Block& body = findLoop(context.nest.body, loops.front())->body;
        loops.clear();
        for (const auto& [statement, around] : statementsOf(body))
            for (const Loop* loop : around)
                if (statement->role == Statement::Role::Compute &&
                    std::ranges::count(loops, loop->id) == 0)
                    loops.push_back(loop->id);
    }
    // From the outside in, since an inner loop's bound may depend on an outer one.
    std::ranges::sort(loops, {}, [&](LoopId id) { return loopsDownTo(context.nest, id).size(); });

    Applied applied{context.nest};
    Nest& nest = applied.nest;
    Paddings paddings;
    for (const LoopId loop : loops)
        if (const auto rounded = roundUp(nest, loop, context.prover, paddings); !rounded)
            return failureOf(rounded);
    std::vector<std::string> names;
    for (auto& [buffer, parts] : paddings) {
        if (nest.arrays[buffer].space != Space::Memory)
            parts = {wholeBuffer(nest.arrays[buffer], parts)};
        for (const Padding& padding : parts)
            insertAfterDeclaration(
                nest.body, buffer,
                guarded(clearingOf(nest, buffer, padding.part, context), {padding.condition}));
        names.push_back(nest.arrays[buffer].name);
    }
    applied.notes.push_back(names.empty() ? msg("At these sizes nothing needs padding.")
                                          : msg("Pads %1 with zeros.", code(joined(names, ", "))));
    tidy(nest);
    return applied;
}

} // namespace tilescope::inline schedule::inline steps
