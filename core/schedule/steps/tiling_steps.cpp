
#include "core/ir/printer.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/order.h"
#include "core/schedule/loop_names.h"
#include "core/schedule/scalars.h"
#include "core/schedule/steps/interchange.h"
#include "core/schedule/steps/loop_steps.h"
#include "core/schedule/tidy.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace tilescope::inline schedule::inline steps {
namespace {

/// The arguments of a split. Empty names default to the loop's name with `o` and `i` appended.
struct Split {
    LoopId loop = 0;
    std::int64_t size = 1;
    Word outerName;
    Word innerName;
};

/// Unrolling, vectorization and staging go to the inner loop; `parallel` stays on the outer.
void shareMarks(Loop& outer, Loop& inner)
{
    inner.countsTiles = std::exchange(outer.countsTiles, true);
    inner.unroll = std::exchange(outer.unroll, 1);
    inner.stages = std::exchange(outer.stages, {});
    if (outer.mode == Loop::Mode::Vector) {
        inner.mode = std::exchange(outer.mode, Loop::Mode::Serial);
        inner.isForced = std::exchange(outer.isForced, false);
    }
}

/// Returns the inner loop. The outer keeps the id.
Result<LoopId> split(Nest& nest, Split how)
{
    Loop& outer = *findLoop(nest.body, how.loop);
    if (outer.mode == Loop::Mode::Bound)
        return badInput({}, msg("%1 is bound already.", code(outer.name)),
                        msg("Move this step above the %1.", code("bind")));
    if (how.outerName.text.empty()) {
        how.outerName.text = identifierFor(outer.name + "o");
        how.innerName.text = identifierFor(outer.name + "i");
    }
    if (how.outerName.text == how.innerName.text)
        return badInput(how.innerName.span, msg("The two loops need different names."),
                        msg("Write it like %1.", code("split i 32 io ii")));
    for (const Word& name : {how.outerName, how.innerName})
        if (const auto allowed = checkLoopName(nest, {how.loop}, name); !allowed)
            return failureOf(allowed);

    // The old variable is origin + scale * position, and tiles cut the positions at multiples of
    // the size. They count from the first iteration if that is a constant.
    const std::int64_t stride = std::abs(outer.step);
    const bool startsAtFirst = outer.first().isConstant();
    const Index origin = startsAtFirst ? outer.first() : floorMod(outer.first(), stride);
    const std::int64_t scale = startsAtFirst ? outer.step : stride;
    const Index begin = startsAtFirst ? 0 : ceilDiv(outer.lower - origin, stride);
    const Index end = ceilDiv(outer.upper - (startsAtFirst ? outer.lower : origin), stride);

    const Index tileStart = Index::variable(outer.id) * how.size;
    Loop inner{.id = nest.newLoopId(),
               .name = identifierFor(how.innerName.text),
               .lower = startsAtFirst ? 0 : maximum(0, begin - tileStart),
               .upper = minimum(how.size, end - tileStart),
               .step = outer.step / scale,
               .body = std::exchange(outer.body, {}),
               .span = outer.span};
    substitute(inner.body, outer.id, origin + (tileStart + Index::variable(inner.id)) * scale);
    outer.name = identifierFor(how.outerName.text);
    outer.lower = floorDiv(begin, how.size);
    outer.upper = ceilDiv(end, how.size);
    outer.step = inner.step;
    shareMarks(outer, inner);
    const LoopId innerId = inner.id;
    outer.body.push_back({std::move(inner)});
    return innerId;
}

/// The loops from the outermost of these to the innermost, with any between.
std::vector<LoopId> bandOf(const Nest& nest, const std::vector<LoopId>& loops)
{
    LoopId innermost = loops.front();
    for (const LoopId loop : loops)
        if (encloses(nest, innermost, loop))
            innermost = loop;
    std::vector<LoopId> band;
    for (const Loop* loop : loopsDownTo(nest, innermost))
        if (!band.empty() || std::ranges::count(loops, loop->id) > 0)
            band.push_back(loop->id);
    return band;
}

/// Privatizes the temporaries of the loops. One declared too far out causes false dependences.
void privatizeWithin(Applied& applied, LoopId root)
{
    if (std::ranges::none_of(applied.nest.arrays, &Array::isScalar))
        return;
    std::vector<LoopId> loops{root};
    forEach<Loop>(findLoop(applied.nest.body, root)->body,
                  [&](const Loop& loop) { loops.push_back(loop.id); });
    std::ranges::reverse(loops);
    for (const LoopId loop : loops)
        for (const ArrayId scalar : temporariesOf(applied.nest, loop))
            privatize(applied, loop, scalar);
}

Result<void> reorder(Applied& applied, const std::vector<LoopId>& order)
{
    std::vector<LoopId> band = bandOf(applied.nest, order);
    std::vector<LoopId> wanted = band;
    auto next = order.begin();
    for (LoopId& loop : wanted)
        if (std::ranges::count(order, loop) > 0)
            loop = *next++;
    if (band != wanted)
        privatizeWithin(applied, *std::ranges::mismatch(band, wanted).in1);
    for (std::size_t place = 0; place < band.size(); ++place) {
        for (auto at = std::ranges::find(band, wanted[place]); band[place] != wanted[place]; --at) {
            if (auto moved = moveOutwards(applied, *at); !moved)
                return moved;
            std::iter_swap(at, at - 1);
        }
    }
    return {};
}

/// The first loop inside one that has the id `loop`, or an id from `firstCopy` on.
std::optional<LoopId> loopInsideCopies(const Nest& nest, LoopId loop, LoopId firstCopy)
{
    std::optional<LoopId> found;
    forEach<Loop>(nest.body, [&](const Loop& copy) {
        if (copy.id == loop || copy.id >= firstCopy)
            forEach<Loop>(copy.body, [&](const Loop& inner) { found = found.value_or(inner.id); });
    });
    return found;
}

} // namespace

Result<Applied> splitStep(const StepContext& context)
{
    StepReader& words = context.words;
    Split how{words.loopLeftInPlace()};
    words.accept("by");
    how.size = words.number(1);
    if (!words.atEnd())
        for (Word* name : {&how.outerName, &how.innerName})
            *name = words.word(msg("a name for the inner loop"));
    Applied applied{context.nest};
    if (const auto inner = split(applied.nest, how); !inner)
        return failureOf(inner);
    tidy(applied.nest);
    return applied;
}

Result<Applied> tileStep(const StepContext& context)
{
    StepReader& words = context.words;
    const std::vector<LoopId> loops = words.nestedLoops("by");
    words.expect("by");
    std::vector<std::int64_t> sizes;
    do {
        sizes.push_back(words.number(1));
    } while (!words.atEnd());
    if (sizes.size() != 1 && sizes.size() != loops.size())
        return badInput(
            words.lastSpan(),
            msg("The numbers of loops (%1) and of sizes (%2) differ.", loops.size(), sizes.size()),
            msg("Give one size for each loop, or one for all."));
    sizes.resize(loops.size(), sizes.front());

    const LoopId root = bandOf(context.nest, loops).front();
    return reordering(context, {root}, [&](Applied& applied) -> Result<void> {
        std::vector<LoopId> order = loops;
        for (std::size_t at = 0; at < loops.size(); ++at) {
            const auto inner = split(applied.nest, {loops[at], sizes[at]});
            if (!inner)
                return failureOf(inner);
            order.push_back(*inner);
        }
        return reorder(applied, order);
    });
}

Result<Applied> reorderStep(const StepContext& context)
{
    const std::vector<LoopId> loops = context.words.nestedLoops();
    if (loops.size() < 2)
        return badInput({}, msg("One loop has no order to change."),
                        msg("Name two or more, outermost first, like %1.", code("reorder k j")));
    return reordering(context, {bandOf(context.nest, loops).front()},
                      [&](Applied& applied) { return reorder(applied, loops); });
}

Result<Applied> unrollAndJamStep(const StepContext& context)
{
    const LoopId loop = context.words.loop();
    context.words.accept("by");
    const std::int64_t copies = context.words.number(1);
    return reordering(context, {loop}, [&](Applied& applied) -> Result<void> {
        Nest& nest = applied.nest;
        const auto unrolled = split(nest, {loop, copies});
        if (!unrolled)
            return failureOf(unrolled);
        findLoop(nest.body, *unrolled)->unroll = Loop::kUnrollFully;
        privatizeWithin(applied, *unrolled);
        const std::vector<Array> before = nest.arrays;
        const LoopId firstCopy = nest.loopCount;
        while (const auto inner = loopInsideCopies(nest, *unrolled, firstCopy))
            if (auto moved = moveOutwards(applied, *inner); !moved)
                return moved;
        // Once unrolled, an expanded scalar can stay in registers, so restore its memory space.
        for (std::size_t array = 0; array < before.size(); ++array)
            nest.arrays[array].space = before[array].space;
        return {};
    });
}

} // namespace tilescope::inline schedule::inline steps
