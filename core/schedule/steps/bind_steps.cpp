#include "core/base/text.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/barriers.h"
#include "core/schedule/machine_limits.h"
#include "core/schedule/steps/storage_steps.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {
namespace {

/// How an axis may be written, and what it means.
using Axes = std::vector<std::pair<std::string, Binding>>;

void addAxes(Axes& axes, const std::string& spelling, const std::string& level, int count)
{
    for (int axis = 0; axis < count; ++axis)
        axes.emplace_back(nameOf({spelling, axis}), Binding{level, axis});
}

Axes bindableAxes(const Machine& machine)
{
    Axes axes;
    const auto* accelerator = machine.as<Accelerator>();
    if (!accelerator) {
        addAxes(axes, "block", "block", 3);
        addAxes(axes, "warp", "warp", 2);
        addAxes(axes, "thread", "thread", 3);
        return axes;
    }
    for (const BufferLevel& level : accelerator->levels)
        if (level.fanoutX > 1 || level.fanoutY > 1)
            addAxes(axes, level.name, level.name, 2);
    if (axes.size() == 2)
        addAxes(axes, "pe", std::string(axes.front().second.level), 2);
    return axes;
}

Result<Binding> readAxis(const StepContext& context)
{
    const auto word = context.words.word(msg("an axis"));
    if (!word)
        return failureOf(word);
    std::vector<std::string> names;
    const Axes axes = bindableAxes(context.machine);
    for (const auto& [name, binding] : axes) {
        if (lowerCase(name) == lowerCase(*word))
            return binding;
        names.push_back(name);
    }
    if (names.empty())
        return badInput(context.words.lastSpan(),
                        msg("This accelerator has one multiplier, so there is nothing to bind to."),
                        msg("Give one of its levels a %1.", code("fanout")));
    return badInput(context.words.lastSpan(), msg("This machine has no axis %1.", code(*word)),
                    msg("Its axes are %1.", code(joined(names, ", "))));
}

/// Counts down `number` at each barrier, and removes the one at which it reaches 0.
void removeBarrier(Block& block, std::int64_t& number)
{
    for (auto node = block.begin(); node != block.end() && number > 0; ++node) {
        for (Block* inner : blocksIn(*node))
            removeBarrier(*inner, number);
        if (node->as<Barrier>() && --number == 0) {
            block.erase(node);
            return;
        }
    }
}

} // namespace

Result<Applied> bindStep(const StepContext& context)
{
    const auto id = context.words.loop();
    if (!id)
        return failureOf(id);
    context.words.accept("to");
    const auto binding = readAxis(context);
    if (!binding)
        return failureOf(binding);
    Applied applied{context.nest};
    Loop& loop = *findLoop(applied.nest.body, *id);
    if (loop.mode == Loop::Mode::Bound && loop.binding != *binding)
        applied.notes.push_back(
            msg("%1 is no longer bound to %2.", code(loop.name), code(nameOf(loop.binding))));
    loop.mode = Loop::Mode::Bound;
    loop.binding = *binding;
    loop.unroll = 1;
    return applied;
}

Result<Applied> dropBarrierStep(const StepContext& context)
{
    auto number = context.words.number(1);
    if (!number)
        return failureOf(number);
    Applied applied = isForGpu(context.nest)
                          ? withBarriers(context.nest, context.machine, context.prover)
                          : Applied{context.nest};
    std::int64_t count = 0;
    forEach<Barrier>(applied.nest.body, [&](const Barrier&) { ++count; });
    if (*number > count)
        return badInput(context.words.lastSpan(),
                        msg("There is no barrier %1: the nest has %2.", *number, count));
    removeBarrier(applied.nest.body, *number);
    applied.nest.hasFixedBarriers = true;
    applied.notes.push_back(msg("From here on, no barrier is added."));
    if (context.prover && !applied.violation)
        applied.violation = findMissingBarrier(applied.nest, context.machine, *context.prover);
    return applied;
}

} // namespace tilescope::inline schedule::inline steps
