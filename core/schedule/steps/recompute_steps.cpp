#include "core/schedule/jumps.h"
#include "core/schedule/steps/buffer.h"
#include "core/schedule/steps/producer.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline schedule::inline steps {
namespace {

Result<Producer> readProducer(Nest& nest, const StepContext& context, std::string_view keyword)
{
    requireCpuOrGpu(context);
    StepReader& words = context.words;
    const NamedArray named{words.array(), words.lastSpan()};
    requireNoJumpsAmongUses(nest, named.id, named.span);
    words.accept(keyword);
    return findProducer(nest, named, words.loop());
}

/// The box of what one iteration of the consumer reads. Its sides are the array's dimensions.
TileBox demandOf(Nest& nest, const Producer& producer)
{
    const UseTable table(nest);
    const Region body = bodyOf(nest, producer.consumer);
    TileBox box = footprintOf(nest, body, table.of(producer.array, body), {.skipsGaps = false});
    for (const BoxSide& side : box.sides) {
        box.limits.push_back(Index::variable(side.counter));
        box.limits.push_back(side.extent - 1 - Index::variable(side.counter));
    }
    return box;
}

/// Moves the producer, and lets it compute the elements within the box's limits.
Applied computeWithin(Nest nest, const Producer& producer, const TileBox& box, Prover* prover)
{
    const auto wanted = [&](const Expr& target) {
        std::vector<Index> limits = box.limits;
        for (Index& limit : limits)
            for (const BoxSide& side : box.sides)
                limit = limit.substituted(side.counter,
                                          target.operands[side.dimension].index - side.origin);
        return limits;
    };
    Applied applied{std::move(nest)};
    applied.violation = moveProducer(applied.nest, producer, wanted, prover);
    const std::vector<Range> ranges = loopRanges(applied.nest);
    rewriteIndices(findLoop(applied.nest.body, producer.consumer)->body,
                   [&](const Index& index) { return simplified(index, ranges); });
    Array& array = applied.nest.arrays[producer.array];
    if (std::exchange(array.isResult, false))
        applied.notes.push_back(msg("%1 is no longer a result.", code(array.name)));
    return applied;
}

StagedBuffer scratchFor(Nest& nest, Region region, ArrayId array, std::string suffix,
                        const StepContext& context)
{
    return makeBuffer(nest, region, array,
                      {.kind = BufferRequest::Kind::Scratch,
                       .space = naturalSpaceOf(region),
                       .suffix = std::move(suffix),
                       .skipsGaps = false,
                       .step = &context.words.line()},
                      context.prover);
}

/// Changes the box's limits so that, after the loop's first iteration, they hold only the rows
/// that the iteration before did not. False if the rows do not move steadily one way.
bool keepNewRows(TileBox& box, const BoxSide& side, const Region& body)
{
    const Loop& loop = *body.outer.back();
    const std::vector<VariableSpan> intervals = intervalsOf(body.outer);
    const Index advance =
        side.origin - side.origin.substituted(loop.id, Index::variable(loop.id) - loop.step);
    const bool rises = leastOf(advance, intervals) >= 0;
    if (!rises && greatestOf(advance, intervals) > 0)
        return false;
    // What one iteration leaves out, a later one would miss.
    std::erase_if(box.limits, [&](const Index& limit) {
        return limit.substituted(side.counter, -side.origin).uses(loop.id);
    });
    const Index distance = rises ? advance : -advance;
    const Index counter = Index::variable(side.counter);
    const Index offset = rises ? counter : side.extent - 1 - counter;
    const Index kept = maximum(0, side.extent - distance);
    box.limits.push_back(offset - minimum(kept, iterationNumberOf(loop) * side.extent));
    box.limits.push_back(side.extent - 1 - offset);
    return true;
}

} // namespace

Result<Applied> computeAtStep(const StepContext& context)
{
    Nest nest = context.nest;
    const auto producer = readProducer(nest, context, "at");
    if (!producer)
        return failureOf(producer);
    const TileBox box = demandOf(nest, *producer);
    Applied applied = computeWithin(std::move(nest), *producer, box, context.prover);
    const StagedBuffer buffer = scratchFor(applied.nest, bodyOf(applied.nest, producer->consumer),
                                           producer->array, "tile", context);
    const Array& array = applied.nest.arrays[buffer.array];
    applied.notes.push_back(msg("Each iteration computes up to %1 elements in %2.",
                                array.elementCount(), code(array.name)));
    return applied;
}

Result<Applied> slideStep(const StepContext& context)
{
    Nest nest = context.nest;
    const auto producer = readProducer(nest, context, "along");
    if (!producer)
        return failureOf(producer);
    const std::string name = nest.arrays[producer->array].name;
    TileBox box = demandOf(nest, *producer);
    const auto moves = [&](const BoxSide& side) { return side.origin.uses(producer->consumer); };
    const Region body = bodyOf(nest, producer->consumer);
    const auto moving = std::ranges::find_if(box.sides, moves);
    // A window that is as large as the array stays where it is.
    const BoxSide side = moving != box.sides.end() ? *moving
                         : box.sides.empty()       ? BoxSide{}
                                                   : box.sides.front();
    if (box.sides.empty() || std::ranges::count_if(box.sides, moves) > 1 ||
        !keepNewRows(box, side, body))
        return badInput(context.words.lastSpan(),
                        msg("What %1 reads of %2 does not move steadily along one dimension.",
                            code(body.outer.back()->name), code(name)),
                        msg("Use %1 instead.", code("compute_at")));

    Applied applied = computeWithin(std::move(nest), *producer, box, context.prover);
    const StagedBuffer buffer = scratchFor(applied.nest, regionOf(applied.nest, producer->consumer),
                                           producer->array, "window", context);
    if (buffer.hasCopyIn)
        return refusal({},
                       msg("A window holds only what is computed, and %1 is also read where it may "
                           "not be.",
                           code(name)),
                       msg("Use %1 instead.", code("compute_at")));
    const auto& sides = buffer.box.sides;
    const auto own = std::ranges::find(sides, side.dimension, &BoxSide::dimension);
    const auto dimension =
        std::count_if(sides.begin(), own, [](auto& each) { return each.varies; });
    if (own->varies) {
        auto violation = fold(applied.nest, buffer.array, static_cast<int>(dimension), side.extent,
                              context.prover);
        if (!applied.violation)
            applied.violation = std::move(violation);
    }
    applied.notes.push_back(
        msg("Keeps %1 rows in %2.", side.extent, code(applied.nest.arrays[buffer.array].name)));
    return applied;
}

} // namespace tilescope::inline schedule::inline steps
