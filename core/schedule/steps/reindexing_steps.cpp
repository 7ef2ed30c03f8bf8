
#include "core/ir/printer.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/conditions.h"
#include "core/schedule/dependence/order.h"
#include "core/schedule/loop_names.h"
#include "core/schedule/steps/distribute.h"
#include "core/schedule/steps/loop_steps.h"
#include "core/schedule/tidy.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace tilescope::inline schedule::inline steps {
namespace {

Applied shifted(const Nest& nest, LoopId id, const Index& offset)
{
    Applied applied{nest};
    Loop& loop = *findLoop(applied.nest.body, id);
    loop.lower = loop.lower + offset;
    loop.upper = loop.upper + offset;
    substitute(loop.body, id, Index::variable(id) - offset);
    tidy(applied.nest);
    return applied;
}

void reverse(Loop& loop)
{
    const std::int64_t stride = std::abs(loop.step);
    const Index last = loop.first() + floorDiv(loop.upper - 1 - loop.lower, stride) * loop.step;
    if (loop.step > 0) {
        substitute(loop.body, loop.id, loop.lower + last - Index::variable(loop.id));
    } else {
        loop.lower = last;
        loop.step = stride;
    }
}

/// Brings the inner loop to be the outer one's whole body.
Result<void> prepareCollapse(Nest& nest, LoopId outerId, LoopId innerId)
{
    const MessageArgument outerName = code(findLoop(nest.body, outerId)->name);
    const MessageArgument innerName = code(findLoop(nest.body, innerId)->name);
    const std::vector<const Loop*> line = loopsDownTo(nest, innerId);
    if (line.size() < 2 || line[line.size() - 2]->id != outerId)
        return badInput(
            {}, msg("%1 does not lie directly inside %2.", innerName, outerName),
            msg("Name the outer loop first; %1 can bring two loops together.", code("reorder")));
    for (auto path = pathTo(nest, innerId); path[path.size() - 2].node().as<If>();
         path = pathTo(nest, innerId))
        if (auto lifted = liftOutOfIf(nest, innerId); !lifted)
            return lifted;
    const Loop& outer = *findLoop(nest.body, outerId);
    if (outer.body.size() > 1)
        return badInput({}, msg("%1 holds more than the loop %2.", outerName, innerName),
                        msg("First give that loop a copy of its own with %1.", code("fission")));
    if (outer.mode == Loop::Mode::Bound || !outer.stages.empty() ||
        outer.body.front().as<Loop>()->mode == Loop::Mode::Bound)
        return badInput({}, msg("%1 or %2 is bound or staged already.", outerName, innerName),
                        msg("Move this step above that one."));
    return {};
}

/// If the inner loop's trip count varies, its maximum is used and a guard skips the extra ones.
void collapse(Nest& nest, Loop& outer, const std::string& name)
{
    const std::int64_t rowLength =
        std::max<std::int64_t>(mostTrips(*outer.body.front().as<Loop>(), loopRanges(nest)), 1);
    Loop inner = std::move(*outer.body.front().as<Loop>());
    const Index variable = Index::variable(inner.id);
    std::vector<Expr> conditions;
    if (!(inner.upper - inner.lower).isConstant() || (inner.upper - inner.lower).constant() <= 0)
        conditions.push_back(inner.step > 0
                                 ? comparison(variable, Operator::Less, inner.upper)
                                 : comparison(variable, Operator::GreaterEqual, inner.lower));
    outer.body = guarded(std::move(inner.body), std::move(conditions));

    const LoopId id = nest.newLoopId();
    const Index position = Index::variable(id);
    substitute(outer.body, inner.id, inner.first() + floorMod(position, rowLength) * inner.step);
    substitute(outer.body, outer.id, outer.first() + floorDiv(position, rowLength) * outer.step);
    outer.upper = ceilDiv(outer.upper - outer.lower, std::abs(outer.step)) * rowLength;
    outer.lower = 0;
    outer.step = 1;
    outer.id = id;
    outer.name = identifierFor(name);
    outer.unroll = outer.unroll == inner.unroll ? inner.unroll : 1;
    outer.countsTiles = outer.countsTiles && inner.countsTiles;
    outer.stages = std::move(inner.stages);
    if (outer.mode == Loop::Mode::Serial) {
        outer.mode = inner.mode;
        outer.isForced = inner.isForced;
    }
}

} // namespace

Result<Applied> shiftStep(const StepContext& context)
{
    const LoopId loop = context.words.loop();
    context.words.accept("by");
    return shifted(context.nest, loop, context.words.number());
}

Result<Applied> skewStep(const StepContext& context)
{
    StepReader& words = context.words;
    const auto [inner, outer] = words.twoNestedLoops("by");
    if (!encloses(context.nest, outer, inner))
        return badInput(words.lastSpan(),
                        msg("A loop can only be skewed by one around it, and %1 lies inside %2.",
                            code(loopLabel(context.nest, outer)),
                            code(loopLabel(context.nest, inner))),
                        msg("Swap the names, or %1 the loops first.", code("reorder")));
    const std::int64_t factor = words.atEnd() ? 1 : words.number();
    Applied applied = shifted(context.nest, inner, Index::variable(outer) * factor);
    applied.notes.push_back(msg("A skew alone changes no order: it prepares a later %1 or %2.",
                                code("reorder"), code("tile")));
    return applied;
}

Result<Applied> reverseStep(const StepContext& context)
{
    const LoopId loop = context.words.loop();
    return reordering(context, {loop}, [&](Applied& applied) -> Result<void> {
        reverse(*findLoop(applied.nest.body, loop));
        return {};
    });
}

Result<Applied> collapseStep(const StepContext& context)
{
    StepReader& words = context.words;
    const auto [outer, inner] = words.twoNestedLoops();
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    Word name{identifierFor(findLoop(nest.body, outer)->name + findLoop(nest.body, inner)->name)};
    if (!words.atEnd())
        name = words.word({});
    if (const auto ready = prepareCollapse(nest, outer, inner); !ready)
        return failureOf(ready);
    if (const auto allowed = checkLoopName(nest, {outer, inner}, name); !allowed)
        return failureOf(allowed);
    collapse(nest, *findLoop(nest.body, outer), name.text);
    tidy(nest);
    return applied;
}

} // namespace tilescope::inline schedule::inline steps
