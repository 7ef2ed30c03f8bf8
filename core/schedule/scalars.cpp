#include "core/schedule/scalars.h"

#include "core/ir/rewriting.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope::inline schedule {
namespace {

/// What some code does with the value that a scalar has when it starts.
enum class Liveness { MayBeRead, Overwritten, MayBeUntouched };

Liveness livenessIn(const std::vector<Access>& accesses, ArrayId scalar)
{
    for (const Access& access : accesses)
        if (access.reference->array == scalar)
            return access.isWrite ? Liveness::Overwritten : Liveness::MayBeRead;
    return Liveness::MayBeUntouched;
}

Liveness livenessIn(std::span<const Node> block, ArrayId scalar);

Liveness livenessIn(const Node& node, ArrayId scalar)
{
    if (const auto* statement = node.as<Statement>())
        return livenessIn(accessesOf(*statement), scalar);
    if (const auto* loop = node.as<Loop>())
        return livenessIn(loop->body, scalar) == Liveness::MayBeRead ? Liveness::MayBeRead
                                                                     : Liveness::MayBeUntouched;
    if (const auto* branch = node.as<If>()) {
        const Liveness then = livenessIn(branch->then, scalar);
        const Liveness otherwise = livenessIn(branch->otherwise, scalar);
        if (livenessIn(accessesOf(branch->condition), scalar) == Liveness::MayBeRead ||
            then == Liveness::MayBeRead || otherwise == Liveness::MayBeRead)
            return Liveness::MayBeRead;
        return then == otherwise ? then : Liveness::MayBeUntouched;
    }
    if (const auto* jump = node.as<Jump>(); jump && jump->kind == Jump::Kind::Recurse)
        return Liveness::MayBeRead;
    const auto* declare = node.as<Declare>();
    return declare && declare->array == scalar ? Liveness::Overwritten : Liveness::MayBeUntouched;
}

Liveness livenessIn(std::span<const Node> block, ArrayId scalar)
{
    for (const Node& node : block)
        if (const Liveness liveness = livenessIn(node, scalar);
            liveness != Liveness::MayBeUntouched)
            return liveness;
    return Liveness::MayBeUntouched;
}

/// For a nest without jumps.
bool isReadAfter(const std::vector<Place>& path, ArrayId scalar)
{
    for (std::size_t level = path.size(); level-- > 0;) {
        const Block& block = *path[level].block;
        const Liveness liveness = livenessIn(std::span(block).subspan(path[level].at + 1), scalar);
        if (liveness != Liveness::MayBeUntouched)
            return liveness == Liveness::MayBeRead;
        const bool repeats = level > 0 && path[level - 1].node().as<Loop>();
        if (repeats && livenessIn(block, scalar) == Liveness::MayBeRead)
            return true;
    }
    return false;
}

int referencesTo(const Block& block, ArrayId array)
{
    int count = 0;
    forEachReferenceTo(array, block, [&](const Expr&) { ++count; });
    return count;
}

int writesOf(const Block& block, ArrayId scalar)
{
    int writes = 0;
    forEach<Statement>(block, [&](const Statement& statement) {
        for (const Access& access : accessesOf(statement))
            writes += access.isWrite && access.reference->array == scalar ? 1 : 0;
    });
    return writes;
}

/// A scalar that the loop only writes can be nothing but a result. One that is read outside the
/// loop must be written there too, or it would turn into an input and start with another value.
bool isUsedLikeTemporary(const Nest& nest, const Block& body, ArrayId scalar)
{
    const int references = referencesTo(body, scalar);
    const int writes = writesOf(body, scalar);
    return references > writes &&
           (referencesTo(nest.body, scalar) == references || writesOf(nest.body, scalar) > writes);
}

void removeDeclaration(Block& block, ArrayId array)
{
    std::erase_if(block, [&](const Node& node) {
        return node.as<Declare>() && node.as<Declare>()->array == array;
    });
    for (Node& node : block)
        for (Block* inner : blocksIn(node))
            removeDeclaration(*inner, array);
}

} // namespace

std::vector<ArrayId> temporariesOf(const Nest& nest, LoopId loop)
{
    const std::vector<Place> path = pathTo(const_cast<Nest&>(nest), loop);
    const Block& body = path.back().node().as<Loop>()->body;
    std::set<ArrayId> written = arraysWrittenBy(path.back().node());
    forEach<Declare>(body, [&](const Declare& declare) { written.erase(declare.array); });
    const bool jumps = hasJumps(nest.body);
    const auto mayBeReadAfter = [&](ArrayId scalar) {
        return jumps ? referencesTo(nest.body, scalar) > referencesTo(body, scalar)
                     : isReadAfter(path, scalar);
    };
    std::vector<ArrayId> temporaries;
    for (const ArrayId array : written)
        if (nest.arrays[array].isScalar() && isUsedLikeTemporary(nest, body, array) &&
            livenessIn(body, array) != Liveness::MayBeRead && !mayBeReadAfter(array))
            temporaries.push_back(array);
    return temporaries;
}

void privatize(Applied& applied, LoopId loop, ArrayId scalar)
{
    Nest& nest = applied.nest;
    const std::string name = nest.arrays[scalar].name;
    const std::string loopName = findLoop(nest.body, loop)->name;
    addNote(applied,
            nest.arrays[scalar].isResult
                ? msg("Each iteration of %1 gets its own %2, which stops being a result.",
                      code(loopName), code(name))
                : msg("Each iteration of %1 gets its own %2.", code(loopName), code(name)));
    nest.arrays[scalar].isResult = false;

    ArrayId own = scalar;
    if (referencesTo(nest.body, scalar) == referencesTo(findLoop(nest.body, loop)->body, scalar)) {
        removeDeclaration(nest.body, scalar);
    } else {
        Array copy = nest.arrays[scalar];
        copy.name = unusedName(nest, name);
        own = static_cast<ArrayId>(nest.arrays.size());
        nest.arrays.push_back(std::move(copy));
    }
    nest.arrays[own].isLocal = true;
    nest.arrays[own].isSetUp = false;
    Block& body = findLoop(nest.body, loop)->body;
    forEachReferenceTo(scalar, body, [&](Expr& reference) { reference.array = own; });
    body.insert(body.begin(), {Declare{own}});
}

Result<void> expand(Applied& applied, Loop& loop, ArrayId array)
{
    Array& declared = applied.nest.arrays[array];
    if (declared.copyOf)
        return badInput({},
                        msg("The buffer %1 belongs to one iteration of %2, which this step would "
                            "take apart.",
                            code(declared.name), code(loop.name)),
                        msg("Move this step above the one that makes the buffer."));
    const std::int64_t trips = mostTrips(loop, loopRanges(applied.nest));
    addSlowestDimension(declared, std::max<std::int64_t>(trips, 1));
    if (declared.elementCount() > StepReader::kLargestNumber)
        return badInput({}, msg("%1 would need over 2^31 copies.", code(declared.name)),
                        msg("Tile the loops first, and reorder inside a tile."));
    if (declared.space == Space::Register)
        declared.space = Space::Memory;
    const Index iteration = floorDiv(Index::variable(loop.id) - loop.lower, std::abs(loop.step));
    forEachReferenceTo(array, loop.body, [&](Expr& expr) {
        expr.operands.insert(expr.operands.begin(), indexExpr(iteration));
    });
    addNote(applied, msg("%1 is expanded to one copy for each iteration of %2.",
                         code(declared.name), code(loop.name)));
    return {};
}

} // namespace tilescope::inline schedule
