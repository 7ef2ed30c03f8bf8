#include "core/ir/control_flow.h"

#include "core/base/text.h"
#include "core/ir/rewriting.h"

namespace tilescope::inline ir {
namespace {

/// Adds the arrays and scalars that the conditions around the block's jumps read. Returns whether
/// the block has a jump.
bool addJumpInputs(const Block& block, std::set<ArrayId>& inputs)
{
    bool jumps = false;
    for (const Node& node : block) {
        if (const auto* loop = node.as<Loop>()) {
            jumps |= addJumpInputs(loop->body, inputs);
        } else if (const auto* branch = node.as<If>()) {
            const bool thenJumps = addJumpInputs(branch->then, inputs);
            if (!addJumpInputs(branch->otherwise, inputs) && !thenJumps)
                continue;
            jumps = true;
            for (const Access& access : accessesOf(branch->condition))
                inputs.insert(access.reference->array);
        } else {
            jumps |= node.as<Jump>() != nullptr;
        }
    }
    return jumps;
}

} // namespace

bool isRecursive(const Loop& loop)
{
    return loop.form == Loop::Form::Once && anyNode<Jump>(loop.body, [&](const Jump& jump) {
               return jump.kind == Jump::Kind::Recurse && jump.loop == loop.id;
           });
}

bool canJumpOut(std::span<const Node> nodes)
{
    std::set<LoopId> inside;
    forEach<Loop>(nodes, [&](const Loop& loop) { inside.insert(loop.id); });
    return anyNode<Jump>(nodes, [&](const Jump& jump) {
        if (jump.kind == Jump::Kind::Leave)
            return !inside.contains(jump.loop);
        return jump.kind != Jump::Kind::Recurse && !jump.skipsNothing;
    });
}

bool runsAllTrips(const Loop& loop)
{
    return loop.form == Loop::Form::Counted && !canJumpOut(loop.body);
}

CallState callStateOf(const Loop& function)
{
    CallState state;
    forEach<Loop>(function.body, [&](const Loop& loop) { state.loops.push_back(loop.id); });
    forEach<Declare>(function.body, [&](const Declare& local) {
        if (std::ranges::find(state.locals, local.array) == state.locals.end())
            state.locals.push_back(local.array);
    });
    return state;
}

bool ignoresItsProgress(const Loop& loop)
{
    // A call runs code outside the loop, which may change anything.
    if (loop.form != Loop::Form::Open ||
        anyNode<Jump>(loop.body, [](const Jump& jump) { return jump.kind == Jump::Kind::Recurse; }))
        return false;
    std::set<ArrayId> inputs;
    addJumpInputs(loop.body, inputs);
    return std::ranges::none_of(arraysWrittenIn(loop.body),
                                [&](ArrayId written) { return inputs.contains(written); });
}

Diagnostic endlessLoop(const Loop& loop)
{
    const Message hint = msg("Check that each iteration brings the loop closer to its end.");
    if (ignoresItsProgress(loop))
        return badInput(loop.span,
                        msg("This is an endless loop: nothing in it changes what decides whether "
                            "it ends."),
                        hint)
            .value();
    return badInput(loop.span,
                    msg("This seems to be an endless loop: it was stopped at the limit of %1 "
                        "iterations.",
                        withCommas(Loop::kMostOpenTrips)),
                    hint)
        .value();
}

Diagnostic recursionTooDeep(const Jump& call, const Loop& function)
{
    return badInput(call.span,
                    msg("The recursion of %1 was stopped at the limit of %2 nested calls.",
                        code(function.name), withCommas(kMostCallDepth)),
                    msg("Check that each call gets closer to a base case, or use smaller sizes."))
        .value();
}

Diagnostic abortedAt(const Jump& abort)
{
    return badInput(abort.span,
                    msg("The program stops here: an %1 fails, or it calls %2 or %3.",
                        code("assert"), code("abort"), code("exit")),
                    msg("Check the condition, and the sizes and inputs that it depends on."))
        .value();
}

Diagnostic launchNeedsThreads(const Loop& launch)
{
    return badInput(launch.span,
                    msg("A kernel written in CUDA cannot be run one thread at a time."),
                    msg("Choose a GPU as the machine."))
        .value();
}

} // namespace tilescope::inline ir
