#include "core/base/text.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/barriers.h"
#include "core/schedule/machine_limits.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/target.h"

namespace tilescope::inline schedule::inline steps {
namespace {

Binding readAxis(const StepContext& context)
{
    const std::string word = context.words.word(msg("an axis")).text;
    std::vector<std::string> names;
    const Target target = targetOf(context.machine);
    for (const auto& [name, binding] : target.axes) {
        if (lowerCase(name) == lowerCase(word))
            return binding;
        names.push_back(name);
    }
    if (names.empty())
        failAt(context.words.lastSpan(),
               msg("This accelerator has one multiplier, so there is nothing to bind to."),
               msg("Give one of its levels a %1.", code("fanout")));
    failAt(context.words.lastSpan(), msg("This machine has no axis %1.", code(word)),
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
    const LoopId id = context.words.loop();
    context.words.accept("to");
    const Binding binding = readAxis(context);
    Applied applied{context.nest};
    Loop& loop = *findLoop(applied.nest.body, id);
    if (loop.mode == Loop::Mode::Bound && loop.binding != binding)
        applied.notes.push_back(
            msg("%1 is no longer bound to %2.", code(loop.name), code(nameOf(loop.binding))));
    loop.mode = Loop::Mode::Bound;
    loop.binding = binding;
    loop.unroll = 1;
    return applied;
}

Result<Applied> dropBarrierStep(const StepContext& context)
{
    std::int64_t number = context.words.number(1);
    Applied applied = isForGpu(context.nest)
                          ? withBarriers(context.nest, context.machine, context.prover)
                          : Applied{context.nest};
    std::int64_t count = 0;
    forEach<Barrier>(applied.nest.body, [&](const Barrier&) { ++count; });
    if (number > count)
        return badInput(context.words.lastSpan(),
                        msg("There is no barrier %1: the nest has %2.", number, count));
    removeBarrier(applied.nest.body, number);
    applied.nest.hasFixedBarriers = true;
    applied.notes.push_back(msg("From here on, no barrier is added."));
    if (context.prover && !applied.violation)
        applied.violation = findMissingBarrier(applied.nest, context.machine, *context.prover);
    return applied;
}

} // namespace tilescope::inline schedule::inline steps
