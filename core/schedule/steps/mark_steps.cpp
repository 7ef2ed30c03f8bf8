#include "core/ir/walk.h"
#include "core/schedule/scalars.h"
#include "core/schedule/steps/loop_steps.h"

namespace tilescope::inline schedule::inline steps {
namespace {

/// The driver proves that the iterations do not race, here as after every step.
Result<Applied> withMode(const StepContext& context, Loop::Mode mode)
{
    const LoopId id = context.words.loopLeftInPlace();
    Applied applied{context.nest};
    Loop& loop = *findLoop(applied.nest.body, id);
    if (loop.mode != Loop::Mode::Serial && loop.mode != mode)
        return badInput(context.words.lastSpan(),
                        msg("%1 is spread over other hardware already.", code(loop.name)),
                        msg("First %1 it, and mark each of the two loops.", code("split")));
    loop.mode = mode;
    return applied;
}

} // namespace

Result<Applied> vectorizeStep(const StepContext& context)
{
    return withMode(context, Loop::Mode::Vector);
}

Result<Applied> parallelStep(const StepContext& context)
{
    Result<Applied> applied = withMode(context, Loop::Mode::Parallel);
    if (const auto* cpu = context.machine.as<Cpu>(); applied && cpu && cpu->cores == 1)
        applied->notes.push_back(
            msg("This machine has one core, so its model runs the iterations in order. "
                "To see several cores, choose one such as %1.",
                code("desktop")));
    return applied;
}

Result<Applied> unrollStep(const StepContext& context)
{
    StepReader& words = context.words;
    const LoopId loop = words.loopLeftInPlace();
    const std::int64_t copies =
        !words.accept("by") && words.atEnd() ? Loop::kUnrollFully : words.number(1);
    Applied applied{context.nest};
    findLoop(applied.nest.body, loop)->unroll = copies;
    return applied;
}

Result<Applied> privatizeStep(const StepContext& context)
{
    StepReader& words = context.words;
    const ArrayId scalar = words.array();
    const Span scalarSpan = words.lastSpan();
    words.expect("at");
    const LoopId loop = words.loopLeftInPlace();
    Applied applied{context.nest};
    const Array& declared = context.nest.arrays[scalar];
    if (!declared.isScalar())
        return badInput(scalarSpan, msg("%1 is not a scalar.", code(declared.name)),
                        msg("To give each iteration its own array, declare it in the loop."));
    // Scalars of different blocks may share the name.
    for (const ArrayId temporary : temporariesOf(context.nest, loop)) {
        if (context.nest.arrays[temporary].name == declared.name) {
            privatize(applied, loop, temporary);
            return applied;
        }
    }
    return refusal(
        scalarSpan,
        msg("%1 is no temporary of %2.", code(declared.name), code(loopLabel(context.nest, loop))),
        msg("It must be declared outside the loop, written and then read in each "
            "iteration, and not read afterwards."));
}

} // namespace tilescope::inline schedule::inline steps
