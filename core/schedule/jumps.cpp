#include "core/schedule/jumps.h"

#include "core/ir/control_flow.h"
#include "core/parse/tokens.h"
#include "core/schedule/tree.h"

namespace tilescope::inline schedule {
namespace {

/// Names what keeps the nodes from being affine.
Message obstacleIn(std::span<const Node> nodes)
{
    const auto has = [&](Jump::Kind kind) {
        return anyNode<Jump>(nodes, [&](const Jump& jump) { return jump.kind == kind; });
    };
    if (has(Jump::Kind::Recurse))
        return msg("a recursive call");
    if (anyNode<Loop>(nodes, [](const Loop& loop) { return loop.form == Loop::Form::Open; }))
        return msg("a loop whose number of iterations only a run can tell");
    if (has(Jump::Kind::Leave))
        return msg("a jump such as %1, %2 or an early %3", code("break"), code("continue"),
                   code("return"));
    return msg("an %1, or another way to stop the program", code("assert"));
}

[[noreturn]] void refuseAsUnprovable(std::span<const Node> nodes, Span word)
{
    throw ParseError(
        refusal(word,
                msg("This cannot be proved safe: the code that the step would rearrange has %1.",
                    obstacleIn(nodes)),
                msg("Apply the step to plain counted loops, or change the program by hand."))
            .value());
}

/// Whether a jump leaves the loop, or calls a function around it. An abort fails the run anyway.
bool isLeftByJump(const Loop& loop)
{
    return anyNode<Jump>(loop.body, [&](const Jump& jump) {
        return jump.kind != Jump::Kind::Abort && findLoop(loop.body, jump.loop) == nullptr;
    });
}

Result<void> checkMode(const Loop& loop)
{
    if (loop.mode == Loop::Mode::Serial ||
        (loop.form == Loop::Form::Counted && !hasJumps(loop.body)))
        return {};
    if (loop.mode != Loop::Mode::Parallel)
        return refusal(loop.span,
                       msg("The iterations of %1 cannot run in lockstep, since the loop has %2.",
                           code(loop.name), obstacleIn(loop.body)),
                       msg("Choose a plain counted loop."));
    if (loop.form != Loop::Form::Counted || isLeftByJump(loop))
        return refusal(loop.span,
                       msg("The iterations of %1 cannot run in parallel, since one of them may "
                           "end the loop, or start it again by a recursive call.",
                           code(loop.name)),
                       msg("Choose a loop that always runs all its iterations."));
    return {};
}

void replaceUncountedLoops(Block& block)
{
    for (Node& node : block) {
        for (Block* inner : blocksIn(node))
            replaceUncountedLoops(*inner);
        if (auto* loop = node.as<Loop>(); loop && loop->form != Loop::Form::Counted) {
            const bool isCertain = loop->form == Loop::Form::Once && !isRecursive(*loop);
            const Expr unknown{.kind = Expr::Kind::Real, .type = ScalarType::F64, .real = 1};
            node = {If{isCertain ? indexExpr(1) : unknown, std::move(loop->body), {}, loop->span}};
        }
    }
}

} // namespace

void requireCounted(const Loop& loop, Span word)
{
    if (loop.form != Loop::Form::Counted)
        throw ParseError(
            refusal(word,
                    msg("Only a run can tell how many iterations %1 has, so no step on it can be "
                        "proved safe.",
                        code(loop.name)),
                    msg("Apply the step to plain counted loops, or change the program by hand."))
                .value());
}

void requireNoJumps(std::span<const Node> nodes, Span word)
{
    if (hasJumps(nodes))
        refuseAsUnprovable(nodes, word);
}

void requireNoJumpsAmongUses(const Nest& nest, ArrayId array, Span word)
{
    const auto uses = [&](const Node& node) { return arraysUsedBy(node).contains(array); };
    for (std::span<const Node> nodes = nest.body; hasJumps(nodes);) {
        while (!nodes.empty() && !uses(nodes.front()))
            nodes = nodes.subspan(1);
        while (!nodes.empty() && !uses(nodes.back()))
            nodes = nodes.first(nodes.size() - 1);
        const Loop* loop = nodes.size() == 1 ? nodes.front().as<Loop>() : nullptr;
        if (loop != nullptr && !isRecursive(*loop))
            nodes = loop->body;
        else
            return requireNoJumps(nodes, word);
    }
}

Result<void> checkJumps(const Nest& nest)
{
    if (hasLaunch(nest.body) || !hasJumps(nest.body))
        return {};
    if (isForGpu(nest))
        return refusal(
            {},
            msg("Steps cannot make a GPU kernel of a program that has %1.", obstacleIn(nest.body)),
            msg("Write the kernel in CUDA, as a %1 function.", code("__global__")));
    Result<void> result;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (result)
            result = checkMode(loop);
    });
    return result;
}

Nest withOnlyCountedLoops(Nest nest)
{
    replaceUncountedLoops(nest.body);
    return nest;
}

} // namespace tilescope::inline schedule
