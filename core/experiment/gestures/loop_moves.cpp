#include "core/experiment/gestures/loop_moves.h"

#include "core/experiment/gestures/applied_steps.h"
#include "core/ir/walk.h"
#include "core/schedule/tree.h"

namespace tilescope::inline experiment::inline gestures {
namespace {

using LoopOrder = std::vector<LoopId>;

LoopOrder countedAmong(const std::vector<const Loop*>& loops)
{
    LoopOrder order;
    for (const Loop* loop : loops)
        if (loop->form == Loop::Form::Counted)
            order.push_back(loop->id);
    return order;
}

bool holdsAll(const LoopOrder& order, const LoopOrder& loops)
{
    return std::ranges::all_of(loops,
                               [&](LoopId loop) { return std::ranges::count(order, loop) > 0; });
}

/// The loops around the first statement that lies in all of `loops`. Empty if there is none.
LoopOrder orderAround(const Nest& nest, const LoopOrder& loops)
{
    for (const PlacedStatement& placed : statementsOf(nest.body))
        if (LoopOrder order = countedAmong(placed.loops); holdsAll(order, loops))
            return order;
    return {};
}

LoopOrder withLoopMoved(LoopOrder order, LoopId loop, LoopId target)
{
    const auto place = std::ranges::find(order, target) - order.begin();
    std::erase(order, loop);
    order.insert(order.begin() + place, loop);
    return order;
}

/// Names the loops from the first to the last that changes its place. Empty if none does.
std::string reorderText(const Nest& nest, const LoopOrder& order, const LoopOrder& wanted)
{
    const auto first = std::ranges::mismatch(wanted, order).in1;
    const auto last = std::mismatch(wanted.rbegin(), wanted.rend(), order.rbegin()).first.base();
    std::string text;
    for (auto loop = first; loop < last; ++loop)
        text += " " + loopLabel(nest, *loop);
    return text.empty() ? text : "reorder" + text;
}

/// A new step that makes the move in `nest`. Empty if that lacks one of the loops.
std::string stepThatMoves(const Nest& nest, LoopId loop, LoopId target)
{
    const LoopOrder order = orderAround(nest, {loop, target});
    return order.empty() ? "" : reorderText(nest, order, withLoopMoved(order, loop, target));
}

/// The schedule with the move made by the `reorder` that it already has, if one step can do both.
std::optional<std::string> withMoveMerged(const Study& study, const AppliedStep& reorder,
                                          LoopId loop, LoopId target)
{
    LoopOrder involved = reorder.reader(study.parameters).nestedLoops();
    involved.insert(involved.end(), {loop, target});
    const LoopOrder before = orderAround(*reorder.before, involved);
    const LoopOrder after = orderAround(*reorder.after, involved);
    // A step that distributed loops has made new ones, which a different order might not make.
    if (before.empty() || reorder.before->loopCount != reorder.after->loopCount ||
        !std::ranges::is_permutation(before, after))
        return std::nullopt;
    const std::string text =
        reorderText(*reorder.before, before, withLoopMoved(after, loop, target));
    const std::string& schedule = study.experiment.schedule;
    return text.empty() ? withStepReplaced(schedule, reorder.line.span, {})
                        : withWordsReplaced(schedule, reorder.line.span, text);
}

} // namespace

bool canMoveLoop(const Study& study, LoopId loop)
{
    const Loop* found = findLoop(study.nest().body, loop);
    return found && found->form == Loop::Form::Counted && !hasLaunch(study.nest().body);
}

std::optional<LoopId> neighbourOf(const Nest& nest, LoopId loop, bool isOutwards)
{
    if (isOutwards) {
        const LoopOrder around = countedAmong(loopsDownTo(nest, loop));
        return around.size() > 1 ? std::optional(around[around.size() - 2]) : std::nullopt;
    }
    // The loops that only copy a tile come first in the text, but are not the ones meant.
    std::vector<PlacedStatement> inside = statementsOf(findLoop(nest.body, loop)->body);
    std::ranges::stable_partition(inside, [](const PlacedStatement& placed) {
        return placed.statement->role == Statement::Role::Compute;
    });
    for (const PlacedStatement& placed : inside)
        if (const LoopOrder order = countedAmong(placed.loops); !order.empty())
            return order.front();
    return std::nullopt;
}

Result<Rewrites> moveLoop(const Study& study, LoopId loop, LoopId target)
{
    const Nest& nest = study.nest();
    if (loop == target)
        return Rewrites{study.experiment};
    const std::string lastStep = stepThatMoves(nest, loop, target);
    if (lastStep.empty())
        return refusal({},
                       msg("The loops %1 and %2 do not lie inside one another, so they have no "
                           "order to change.",
                           code(loopLabel(nest, loop)), code(loopLabel(nest, target))),
                       msg("Drop it on a loop around it or inside it."));

    const std::string& schedule = study.experiment.schedule;
    const std::vector<AppliedStep> steps = appliedStepsOf(study);
    const AppliedStep* last = lastLoopStep(steps);
    Rewrites rewrites;
    const auto add = [&](const std::string& text) {
        if (std::ranges::count(rewrites, text, &Experiment::schedule) == 0)
            rewrites.push_back(rescheduled(study, text));
    };
    if (last && last->keyword == "reorder")
        if (const auto merged = withMoveMerged(study, *last, loop, target))
            add(*merged);
    if (const std::string step = stepThatMoves(last ? *last->after : *study.original, loop, target);
        !step.empty())
        add(withStepAfter(schedule, last ? last->line.span.line : 0, step));
    add(withStepReplaced(schedule, {}, {lastStep}));
    return rewrites;
}

} // namespace tilescope::inline experiment::inline gestures
