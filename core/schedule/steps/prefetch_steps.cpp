#include "core/base/text.h"
#include "core/ir/addresses.h"
#include "core/ir/rewriting.h"
#include "core/schedule/dependence/conditions.h"
#include "core/schedule/dependence/dependence_analysis.h"
#include "core/schedule/dependence/witness.h"
#include "core/schedule/steps/copies.h"
#include "core/schedule/steps/storage_helpers.h"
#include "core/schedule/steps/storage_steps.h"
#include "core/schedule/target.h"
#include "core/schedule/tidy.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline schedule::inline steps {
namespace {

/// Runs the nodes for another value of the loop's variable, if the loop reaches it.
Block atIteration(Block nodes, const Loop& loop, const Index& value, const Region& body)
{
    substitute(nodes, loop.id, value);
    const Index room = loop.step > 0 ? loop.upper - 1 - value : value - loop.lower;
    if (leastOf(room, intervalsOf(body.outer)) >= 0)
        return nodes;
    return {{If{.condition = atLeastZero(room), .then = std::move(nodes)}}};
}

/// Loops that prefetch each cache line that the region uses.
Node prefetchOf(Nest& nest, const Region& region, std::span<const Use> uses,
                const StepContext& context)
{
    const TileBox box = footprintOf(nest, region, uses);
    const Array& array = nest.arrays[box.array];
    std::vector<Index> element = box.element();
    if (!array.fields.empty())
        element.push_back(uses.front().reference().operands.back().index);
    Statement touch{.name = unusedLabel(nest, "prefetch_" + array.name),
                    .role = Statement::Role::Prefetch,
                    .target = nest.newReference(box.array, element),
                    .madeBy = context.words.line().text,
                    .span = context.words.line().span};
    touch.target.provedInBounds = true;

    const BoxSide& last = box.sides.back();
    const AddressMap addresses(nest, AddressMap::kCpuAlignmentBytes);
    const std::int64_t strideBytes =
        addresses.placementOf(box.array).fields.front().strideBytes[last.dimension] * last.stride;
    return loopsOver(
        nest, box, std::move(touch), std::nullopt,
        {.stem = lowerCase(array.name) + "p",
         .lastStep = std::max<std::int64_t>(targetOf(context.machine).lineBytes / strideBytes, 1)});
}

/// Where a staged buffer is declared and filled.
struct BufferFill {
    LoopId loop = 0;
    std::size_t declaration = 0;
    std::size_t begin = 0; ///< The nodes that fill it.
    std::size_t end = 0;
};

std::optional<BufferFill> bufferFillOf(const Nest& nest, ArrayId buffer)
{
    std::optional<BufferFill> found;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        const auto declaration = std::ranges::find_if(loop.body, [&](const Node& node) {
            return node.as<Declare>() && node.as<Declare>()->array == buffer;
        });
        const auto fills = [&](const Node& node) {
            return arraysWrittenBy(node) == std::set{buffer} &&
                   !anyNode<Statement>({&node, 1}, [](const Statement& statement) {
                       return statement.role != Statement::Role::CopyIn;
                   });
        };
        const auto begin = std::find_if(declaration, loop.body.end(), fills);
        const auto placeOf = [&](auto node) {
            return static_cast<std::size_t>(node - loop.body.begin());
        };
        if (begin != loop.body.end() && loop.mode == Loop::Mode::Serial &&
            loop.form == Loop::Form::Counted && !hasJumps(loop.body))
            found = {loop.id, placeOf(declaration), placeOf(begin),
                     placeOf(std::find_if_not(begin, loop.body.end(), fills))};
    });
    return found;
}

/// Finds a write that the fill would miss if it ran `distance` iterations early, but not if it ran
/// `distance - 1` early.
std::optional<LegalityViolation> findMissedWrite(const Nest& nest, const Region& body,
                                                 const Region& fill, int distance, Prover* prover)
{
    const UseTable table(nest);
    const DependenceAnalysis deps(nest, prover);
    const std::vector<Index> iteration = iterationNumbersOf(body.outer);
    for (const Use& read : table.all()) {
        if (read.access.isWrite || !fill.holds(read))
            continue;
        for (const Use& write : table.of(read.array(), body)) {
            if (!write.access.isWrite)
                continue;
            std::vector<Index> next = iteration;
            next.back() = next.back() + distance - (precedesInText(write, read) ? 1 : 0);
            const auto witness =
                deps.witnessOf(write, read,
                               deps.sameElementPairs(write, read)
                                   .intersect(deps.agreeing(write, next, read, iteration)));
            if (witness)
                return violationOf(
                    msg("The next tile would be loaded before %1 writes %2, "
                        "which belongs to it.",
                        describe(witness->source), code(deps.elementOf(*witness))),
                    msg("Double-buffer only an array whose next tile the loop does not write."),
                    witness);
        }
    }
    return std::nullopt;
}

void makeRing(Nest& nest, ArrayId buffer, Loop& loop, int tiles)
{
    const int dimension = nest.arrays[buffer].threadDimensions;
    addSlowestDimension(nest.arrays[buffer], tiles, dimension);
    const Expr slot = indexExpr(floorMod(iterationNumberOf(loop), tiles));
    forEachReferenceTo(buffer, loop.body, [&](Expr& reference) {
        reference.operands.insert(reference.operands.begin() + dimension, slot);
    });
}

/// Gives copied nodes fresh loop and reference ids.
void renumber(Nest& nest, Block& block)
{
    renumberLoops(nest, block);
    forEachExpr(block, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            expr.reference = nest.referenceCount++;
    });
}

/// Splits a cooperative copy in two: the node keeps the loads, into registers, and the stores are
/// returned. A load stalls only what uses its value, so the work between the two hides its latency.
std::optional<Node> splitAtRegisters(Nest& nest, Node& copy, Block& declarations)
{
    constexpr std::int64_t kMostElements = 64;
    const Block original{copy};
    const std::vector<PlacedStatement> statements = statementsOf(original);
    if (statements.size() != 1 || statements[0].statement->value.kind != Expr::Kind::Reference)
        return std::nullopt;
    const Expr& source = statements[0].statement->value;
    Array next{.name = unusedName(nest, nest.arrays[nest.originalOf(source.array)].name + "_next"),
               .type = source.type,
               .space = Space::Register,
               .isLocal = true,
               .isResult = false,
               .copyOf = source.array,
               .span = statements[0].statement->span};
    const std::vector<Range> ranges = loopRanges(nest);
    std::int64_t own = 1;
    for (const Loop* loop : statements[0].loops) {
        next.extents.push_back(mostTrips(*loop, ranges));
        next.threadDimensions += isBoundToGpu(*loop) ? 1 : 0;
        own *= isBoundToGpu(*loop) ? 1 : next.extents.back();
    }
    if (next.threadDimensions == 0 || own > kMostElements)
        return std::nullopt;
    const auto id = static_cast<ArrayId>(nest.arrays.size());
    nest.arrays.push_back(std::move(next));
    declarations.push_back({Declare{id}});
    Expr kept = nest.newReference(id, iterationNumbersOf(statements[0].loops));
    kept.provedInBounds = true;

    Block stores = original;
    forEach<Statement>(stores, [&](Statement& store) {
        store.value = kept;
        store.name = unusedLabel(nest, "put_" + nest.arrays[id].name);
    });
    renumber(nest, stores);
    const std::span loads(&copy, 1);
    forEach<Statement>(loads, [&](Statement& load) { load.target = kept; });
    return std::move(stores.front());
}

/// How a buffer is filled ahead of its use.
struct RingBuffer {
    int tiles = 2;
    bool isAsync = false;
};

void fillAhead(Nest& nest, ArrayId buffer, const BufferFill& filling, const RingBuffer& ring)
{
    const Region body = bodyOf(nest, filling.loop);
    Loop& loop = *findLoop(nest.body, filling.loop);
    makeRing(nest, buffer, loop, ring.tiles);
    Block fill(loop.body.begin() + filling.begin, loop.body.begin() + filling.end);

    Block before{{Declare{buffer}}};
    for (int tile = 0; tile + 1 < ring.tiles; ++tile) {
        Block first = fill;
        renumber(nest, first);
        forEach<Statement>(first, [&](Statement& statement) {
            const std::string number = tile > 0 ? std::to_string(tile + 1) : "";
            statement.name = unusedLabel(nest, statement.name + "_first" + number);
        });
        std::ranges::move(
            atIteration(std::move(first), loop, loop.first() + tile * loop.step, body),
            std::back_inserter(before));
    }

    Block early;
    Block late;
    if (ring.isAsync)
        forEach<Statement>(fill, [&](Statement& copy) { copy.iterationsAhead = ring.tiles - 1; });
    else if (nest.arrays[buffer].space == Space::Shared)
        for (Node& copy : fill)
            if (auto stores = splitAtRegisters(nest, copy, early))
                late.push_back(std::move(*stores));
    // Right after the barrier, all warps would start their copies at once and none would compute. A
    // ring buffer with a spare tile can afford to start the copies at the end of the iteration.
    if (ring.tiles > 2)
        std::swap(fill, late);
    const Index ahead = Index::variable(loop.id) + (ring.tiles - 1) * loop.step;
    if (!fill.empty())
        std::ranges::move(atIteration(std::move(fill), loop, ahead, body),
                          std::back_inserter(early));
    if (!late.empty())
        std::ranges::move(atIteration(std::move(late), loop, ahead, body),
                          std::back_inserter(loop.body));
    loop.body.erase(loop.body.begin() + filling.begin + 1, loop.body.begin() + filling.end);
    Place{&loop.body, filling.begin}.replaceWith(std::move(early));
    loop.body.erase(loop.body.begin() + filling.declaration);
    regionOf(nest, filling.loop).surround(std::move(before), {});
}

Result<Applied> withRings(const StepContext& context, const std::vector<NamedArray>& arrays,
                          const RingBuffer& ring)
{
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    for (const NamedArray& named : arrays) {
        const auto buffer = bufferOf(nest, named.id);
        const auto filling = buffer ? bufferFillOf(nest, *buffer) : std::nullopt;
        if (!filling)
            return badInput(named.span,
                            msg("%1 has no buffer that each iteration of a serial loop fills anew.",
                                code(nest.arrays[named.id].name)),
                            msg("Stage it at such a loop first."));
        if (ring.isAsync && nest.arrays[*buffer].space != Space::Shared)
            return badInput(named.span,
                            msg("Only a GPU's shared memory can be filled in the background."),
                            msg("Use %1 or %2.", code("double_buffer"), code("prefetch")));
        const Region body = bodyOf(nest, filling->loop);
        const ArrayId source = *nest.arrays[*buffer].copyOf;
        if (body.declares(source))
            return badInput(named.span,
                            msg("%1 is filled from %2, which does not exist one iteration earlier.",
                                code(nest.arrays[*buffer].name), code(nest.arrays[source].name)));
        for (int distance = 1; distance < ring.tiles && context.prover && !applied.violation;
             ++distance)
            applied.violation = findMissedWrite(
                nest, body, {body.block, filling->begin, filling->end}, distance, context.prover);
        fillAhead(nest, *buffer, *filling, ring);
    }
    tidy(nest);
    return applied;
}

} // namespace

Result<Applied> prefetchStep(const StepContext& context)
{
    StepReader& words = context.words;
    requireCpuOrGpu(context);
    const std::vector<NamedArray> arrays = readArrays(words, "at");
    words.expect("at");
    const LoopId id = words.loop();
    const std::int64_t distance = words.accept("ahead") ? words.number(1) : 1;

    Applied applied{context.nest};
    Nest& nest = applied.nest;
    Region body = bodyOf(nest, id);
    const Loop& loop = *body.outer.back();
    for (const NamedArray& named : arrays) {
        const ArrayId array = arrayIn(nest, body, named);
        const UseTable table(nest);
        std::vector<Use> uses = table.of(array, body);
        std::erase_if(uses, [](const Use& use) { return !hasAffineSubscripts(use.reference()); });
        const Array& declared = nest.arrays[array];
        if (declared.space != Space::Memory || uses.empty() || rankOf(declared) == 0)
            return badInput(named.span,
                            msg("Only an array in memory whose subscripts the loops decide can be "
                                "prefetched, and %1 is none.",
                                code(declared.name)));
        body.surround(atIteration({prefetchOf(nest, body, uses, context)}, loop,
                                  Index::variable(loop.id) + Index(distance) * loop.step, body),
                      {});
    }
    return applied;
}

Result<Applied> doubleBufferStep(const StepContext& context)
{
    requireCpuOrGpu(context);
    return withRings(context, readArrays(context.words), {});
}

Result<Applied> pipelineStep(const StepContext& context)
{
    constexpr int kMostTiles = 8;
    StepReader& words = context.words;
    requireCpuOrGpu(context);
    const std::vector<NamedArray> arrays = readArrays(words, "by");
    words.expect("by");
    return withRings(context, arrays, {static_cast<int>(words.number(2, kMostTiles)), true});
}

} // namespace tilescope::inline schedule::inline steps
