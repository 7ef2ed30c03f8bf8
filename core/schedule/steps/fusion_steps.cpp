
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/conditions.h"
#include "core/schedule/dependence/order.h"
#include "core/schedule/jumps.h"
#include "core/schedule/steps/distribute.h"
#include "core/schedule/steps/loop_steps.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace tilescope::inline schedule::inline steps {
namespace {

Result<void> checkFusible(const Nest& nest, LoopId a, LoopId b)
{
    const MessageArgument first = code(loopLabel(nest, a));
    const MessageArgument second = code(loopLabel(nest, b));
    if (a == b)
        return badInput({}, msg("The loop %1 is named twice.", first),
                        msg("Name two neighbours, like %1.", code("fuse S1.i S2.i")));
    if (encloses(nest, a, b) || encloses(nest, b, a))
        return badInput({}, msg("%1 and %2 are nested, not neighbours.", first, second),
                        msg("Did you mean %1?", code("collapse")));
    const std::vector<const Loop*> aroundA = loopsDownTo(nest, a);
    const std::vector<const Loop*> aroundB = loopsDownTo(nest, b);
    const auto [outerA, outerB] = std::ranges::mismatch(aroundA, aroundB);
    for (const Loop* outer : {*outerA, *outerB})
        requireNoJumps(outer->body, {});
    if (*outerA != aroundA.back() || *outerB != aroundB.back())
        return badInput({}, msg("%1 and %2 lie in different loops.", first, second),
                        msg("Fuse from the outside in, starting with %1 and %2.",
                            code(loopLabel(nest, (*outerA)->id)),
                            code(loopLabel(nest, (*outerB)->id))));
    const Loop& x = **outerA;
    const Loop& y = **outerB;
    if ((x.step > 0) != (y.step > 0))
        return badInput({}, msg("%1 and %2 count in opposite directions.", first, second),
                        msg("First %1 the one that counts down.", code("reverse")));
    if (x.mode != Loop::Mode::Serial && y.mode != Loop::Mode::Serial &&
        (x.mode != y.mode || x.binding != y.binding))
        return badInput({}, msg("%1 and %2 are spread over different hardware.", first, second),
                        msg("Fuse them first, then mark the fused loop."));
    return {};
}

/// The nodes from the one that holds one loop to the one that holds the other.
std::span<const Node> nodesSpanning(const Nest& nest, LoopId a, LoopId b)
{
    const std::vector<Place> toA = pathTo(const_cast<Nest&>(nest), a);
    const std::vector<Place> toB = pathTo(const_cast<Nest&>(nest), b);
    std::size_t level = 0;
    while (&toA[level].node() == &toB[level].node())
        ++level;
    // The two sides of an `if` are different blocks.
    level -= toA[level].block == toB[level].block ? 0 : 1;
    const auto [first, last] = std::minmax(toA[level].at, toB[level].at);
    return std::span(*toA[level].block).subspan(first, last - first + 1);
}

/// Takes the loops out of their `if`s until they stand in one block, and returns their places.
Result<std::pair<Place, Place>> bringTogether(Nest& nest, LoopId a, LoopId b)
{
    while (true) {
        const std::vector<Place> toA = pathTo(nest, a);
        const std::vector<Place> toB = pathTo(nest, b);
        if (toA.back().block == toB.back().block)
            return std::pair(toA.back(), toB.back());
        if (const auto lifted = liftOutOfIf(nest, toA.size() > toB.size() ? a : b); !lifted)
            return failureOf(lifted);
    }
}

/// The loop's body, kept to its own iterations among those of the fused loop.
Block bodyWithin(const Loop& fused, Loop& loop)
{
    const Index variable = Index::variable(fused.id);
    substitute(loop.body, loop.id, variable);
    std::vector<Expr> conditions;
    if (loop.lower != fused.lower)
        conditions.push_back(comparison(variable, Operator::GreaterEqual, loop.lower));
    if (loop.upper != fused.upper)
        conditions.push_back(comparison(variable, Operator::Less, loop.upper));
    if (loop.step != fused.step)
        conditions.push_back(
            comparison(floorMod(variable - loop.first(), std::abs(loop.step)), Operator::Equal, 0));
    return guarded(std::move(loop.body), std::move(conditions));
}

Loop joinedLoop(Loop& earlier, Loop& later, const Loop& named)
{
    const Loop& marked = earlier.mode == Loop::Mode::Serial ? later : earlier;
    const std::int64_t stride = std::gcd(earlier.step, later.step);
    const Index offset = floorMod(earlier.first() - later.first(), stride);
    Loop fused{.id = named.id,
               .name = named.name,
               .lower = minimum(earlier.lower, later.lower),
               .upper = maximum(earlier.upper, later.upper),
               .step = (offset.isConstant() ? std::gcd(stride, offset.constant()) : 1) *
                       (earlier.step > 0 ? 1 : -1),
               .mode = marked.mode,
               .binding = marked.binding,
               .unroll = earlier.unroll == 1 ? later.unroll : earlier.unroll,
               .isForced = marked.isForced,
               .countsTiles = earlier.countsTiles && later.countsTiles,
               .stages = earlier.stages,
               .span = named.span};
    for (const StageMark& mark : later.stages)
        if (std::ranges::none_of(fused.stages, [&](const StageMark& other) {
                return other.array == mark.array && other.level == mark.level;
            }))
            fused.stages.push_back(mark);
    for (Loop* part : {&earlier, &later})
        for (Node& node : bodyWithin(fused, *part))
            fused.body.push_back(std::move(node));
    return fused;
}

Result<void> fuse(Nest& nest, LoopId a, LoopId b)
{
    const auto places = bringTogether(nest, a, b);
    if (!places)
        return failureOf(places);
    Block& block = *places->first.block;
    const auto earlier = block.begin() + std::min(places->first.at, places->second.at);
    const auto later = block.begin() + std::max(places->first.at, places->second.at);
    const auto between =
        std::find_if(earlier + 1, later, [](const Node& node) { return !node.as<Declare>(); });
    if (between != later) {
        std::string name = "__syncthreads()";
        const std::span obstacle(between, 1);
        forEach<Statement>(obstacle, [&](const Statement& statement) { name = statement.name; });
        return badInput({}, msg("The two loops are not adjacent: %1 stands between them.", name),
                        msg("Fuse only neighbours, or move it in the program."));
    }
    *later = {
        joinedLoop(*earlier->as<Loop>(), *later->as<Loop>(), *places->first.node().as<Loop>())};
    block.erase(earlier);
    return {};
}

/// Gives each node under a guard a guard of its own, so that fission undoes a fusion node by node.
Block withGuardsOpened(Block block)
{
    Block opened;
    for (Node& node : block) {
        auto* guard = node.as<If>();
        if (!guard || !isGuard(*guard)) {
            opened.push_back(std::move(node));
            continue;
        }
        for (Node& inner : withGuardsOpened(std::move(guard->then)))
            opened.push_back(inner.as<Declare>() ? inner : Node{If{guard->condition, {inner}}});
    }
    return opened;
}

} // namespace

Result<Applied> fuseStep(const StepContext& context)
{
    const LoopId a = context.words.loop();
    const LoopId b = context.words.loop();
    if (const auto fusible = checkFusible(context.nest, a, b); !fusible)
        return failureOf(fusible);
    requireNoJumps(nodesSpanning(context.nest, a, b), context.words.line().span);
    return reordering(context, {a, b}, [&](Applied& applied) { return fuse(applied.nest, a, b); });
}

Result<Applied> fissionStep(const StepContext& context)
{
    const LoopId loop = context.words.loop();
    return reordering(context, {loop}, [&](Applied& applied) -> Result<void> {
        const Place place = pathTo(applied.nest, loop).back();
        Loop& whole = *place.node().as<Loop>();
        whole.body = withGuardsOpened(std::move(whole.body));
        std::vector<std::size_t> cuts;
        for (std::size_t at = 0; at < whole.body.size(); ++at)
            if (!whole.body[at].as<Declare>())
                cuts.push_back(at);
        if (cuts.size() < 2) {
            applied.notes.push_back(
                msg("%1 holds only one statement or loop, so nothing changes.", code(whole.name)));
            return {};
        }
        cuts.erase(cuts.begin());
        return distribute(applied, place, cuts);
    });
}

} // namespace tilescope::inline schedule::inline steps
