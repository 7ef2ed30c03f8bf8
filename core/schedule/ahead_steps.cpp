#include "core/base/text.h"
#include "core/nest/addresses.h"
#include "core/schedule/conditions.h"
#include "core/schedule/copies.h"
#include "core/schedule/flows.h"
#include "core/schedule/machine_limits.h"
#include "core/schedule/storage_steps.h"
#include "core/schedule/storage_words.h"
#include "core/schedule/tidy.h"
#include "core/schedule/tree.h"
#include "core/schedule/witness.h"

#include <algorithm>
#include <utility>

namespace tilescope {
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

std::int64_t lineBytesOf(const Machine& machine)
{
    const auto* cpu = machine.as<Cpu>();
    return cpu && !cpu->levels.empty() ? cpu->levels.front().lineBytes : gpuOf(machine).sectorBytes;
}

/// Loops that touch each line of what the region uses.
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
         .lastStep = std::max<std::int64_t>(lineBytesOf(context.machine) / strideBytes, 1)});
}

/// The named buffer, or the one that the array was last staged in. Registers come second.
std::optional<ArrayId> bufferOf(const Nest& nest, ArrayId named)
{
    if (nest.arrays[named].copyOf)
        return named;
    std::optional<ArrayId> found;
    for (ArrayId id = named + 1; id < std::ssize(nest.arrays); ++id)
        if (nest.originalOf(id) == named && (!found || nest.arrays[id].space != Space::Register))
            found = id;
    return found;
}

/// Where a staged buffer is declared and filled.
struct Filling {
    LoopId loop = 0;
    std::size_t declaration = 0;
    std::size_t begin = 0; ///< The nodes that fill it.
    std::size_t end = 0;
};

std::optional<Filling> fillingOf(const Nest& nest, ArrayId buffer)
{
    std::optional<Filling> found;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        const auto declaration = std::ranges::find_if(loop.body, [&](const Node& node) {
            return node.as<Declare>() && node.as<Declare>()->array == buffer;
        });
        const auto fills = [&](const Node& node) {
            bool isCopy = arraysWrittenBy(node) == std::set{buffer};
            const std::span nodes(&node, 1);
            forEach<Statement>(nodes, [&](const Statement& statement) {
                isCopy = isCopy && statement.role == Statement::Role::CopyIn;
            });
            return isCopy;
        };
        const auto begin = std::find_if(declaration, loop.body.end(), fills);
        const auto placeOf = [&](auto node) {
            return static_cast<std::size_t>(node - loop.body.begin());
        };
        if (begin != loop.body.end() && loop.mode == Loop::Mode::Serial)
            found = {loop.id, placeOf(declaration), placeOf(begin),
                     placeOf(std::find_if_not(begin, loop.body.end(), fills))};
    });
    return found;
}

/// A write that a filling would miss if it ran one iteration early.
std::optional<Objection> findMissedWrite(const Nest& nest, const Region& body, const Region& fill,
                                         Prover* prover)
{
    const UseTable table(nest);
    const Flows flows(nest, prover);
    const std::vector<Index> iteration = iterationNumbersOf(body.outer);
    for (const Use& read : table.all()) {
        if (read.access.isWrite || !fill.holds(read))
            continue;
        for (const Use& write : table.of(read.array(), body)) {
            if (!write.access.isWrite)
                continue;
            std::vector<Index> next = iteration;
            next.back() = next.back() + (standsBefore(write, read) ? 0 : 1);
            const auto witness = flows.witnessOf(
                write, read,
                flows.meetings(write, read)
                    .intersect(flows.valuesAt(write, next)
                                   .apply_range(flows.valuesAt(read, iteration).reverse())));
            if (witness)
                return Objection{
                    refusal(
                        {},
                        msg("The next tile would be loaded before %1 writes %2, "
                            "which belongs to it.",
                            describe(witness->source), code(flows.elementOf(*witness))),
                        msg("Double-buffer only an array whose next tile the loop does not write."))
                        .value(),
                    witness};
        }
    }
    return std::nullopt;
}

void splitInHalves(Nest& nest, ArrayId buffer, Loop& loop)
{
    Array& array = nest.arrays[buffer];
    const int dimension = array.threadDimensions;
    array.extents.insert(array.extents.begin() + dimension, 2);
    for (int& stored : array.storedOrder)
        ++stored;
    if (!array.storedOrder.empty())
        array.storedOrder.insert(array.storedOrder.begin(), 0);
    const Expr half = indexExpr(floorMod(iterationNumberOf(loop), 2));
    forEachExpr(loop.body, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Reference && expr.array == buffer)
            expr.operands.insert(expr.operands.begin() + dimension, half);
    });
}

/// Gives copied nodes loops and references of their own.
void renumber(Nest& nest, Block& block)
{
    forEach<Loop>(block, [&](Loop& loop) {
        const LoopId old = std::exchange(loop.id, nest.newLoopId());
        substitute(loop.body, old, Index::variable(loop.id));
    });
    forEachExpr(block, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            expr.reference = nest.referenceCount++;
    });
}

void fillAhead(Nest& nest, ArrayId buffer, const Filling& filling)
{
    const Region body = bodyOf(nest, filling.loop);
    Loop& loop = *findLoop(nest.body, filling.loop);
    splitInHalves(nest, buffer, loop);
    const Block fill(loop.body.begin() + filling.begin, loop.body.begin() + filling.end);

    Block first = fill;
    renumber(nest, first);
    forEach<Statement>(first, [&](Statement& statement) {
        statement.name = unusedLabel(nest, statement.name + "_first");
    });
    first = atIteration(std::move(first), loop, loop.first(), body);
    first.insert(first.begin(), {Declare{buffer}});

    loop.body.erase(loop.body.begin() + filling.begin + 1, loop.body.begin() + filling.end);
    Place{&loop.body, filling.begin}.replaceWith(
        atIteration(fill, loop, Index::variable(loop.id) + loop.step, body));
    loop.body.erase(loop.body.begin() + filling.declaration);
    regionOf(nest, filling.loop).surround(std::move(first), {});
}

} // namespace

Result<Applied> prefetchStep(const StepContext& context)
{
    StepWords& words = context.words;
    const auto arrays = needsProcessor(context).and_then([&] { return readArrays(words, "at"); });
    if (!arrays)
        return failureOf(arrays);
    const auto id = words.expect("at").and_then([&] { return words.loop(); });
    if (!id)
        return failureOf(id);
    const auto distance = words.accept("ahead") ? words.number(1) : 1;
    if (!distance)
        return failureOf(distance);

    Applied applied{context.nest};
    Nest& nest = applied.nest;
    Region body = bodyOf(nest, *id);
    const Loop& loop = *body.outer.back();
    for (const NamedArray& named : *arrays) {
        const auto array = arrayIn(nest, body, named);
        if (!array)
            return failureOf(array);
        const UseTable table(nest);
        std::vector<Use> uses = table.of(*array, body);
        std::erase_if(uses, [](const Use& use) { return !hasAffineSubscripts(use.reference()); });
        const Array& declared = nest.arrays[*array];
        if (declared.space != Space::Memory || uses.empty() ||
            declared.extents.size() == (declared.fields.empty() ? 0 : 1))
            return badInput(named.span,
                            msg("Only an array in memory whose subscripts the loops decide can be "
                                "prefetched, and %1 is none.",
                                code(declared.name)));
        body.surround(atIteration({prefetchOf(nest, body, uses, context)}, loop,
                                  Index::variable(loop.id) + Index(*distance) * loop.step, body),
                      {});
    }
    return applied;
}

Result<Applied> doubleBufferStep(const StepContext& context)
{
    const auto arrays = needsProcessor(context).and_then([&] { return readArrays(context.words); });
    if (!arrays)
        return failureOf(arrays);
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    for (const NamedArray& named : *arrays) {
        const auto buffer = bufferOf(nest, named.id);
        const auto filling = buffer ? fillingOf(nest, *buffer) : std::nullopt;
        if (!filling)
            return badInput(named.span,
                            msg("%1 has no buffer that each iteration of a serial loop fills anew.",
                                code(nest.arrays[named.id].name)),
                            msg("Stage it at such a loop first."));
        const Region body = bodyOf(nest, filling->loop);
        const ArrayId source = *nest.arrays[*buffer].copyOf;
        if (body.declares(source))
            return badInput(named.span,
                            msg("%1 is filled from %2, which does not exist one iteration earlier.",
                                code(nest.arrays[*buffer].name), code(nest.arrays[source].name)));
        if (context.prover && !applied.objection)
            applied.objection = findMissedWrite(
                nest, body, {body.block, filling->begin, filling->end}, context.prover);
        fillAhead(nest, *buffer, *filling);
    }
    tidy(nest);
    return applied;
}

} // namespace tilescope
