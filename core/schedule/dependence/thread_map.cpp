#include "core/schedule/dependence/thread_map.h"

#include "core/schedule/dependence/witness.h"
#include "core/schedule/symbolic_bounds.h"

#include <algorithm>

namespace tilescope::inline schedule::inline dependence {

ThreadMap::ThreadMap(const Nest& nest, const Kernel& kernel, const UseTable& table,
                     const DependenceAnalysis& deps)
    : m_nest(nest), m_kernel(kernel), m_deps(deps)
{
    std::ranges::copy_if(table.all(), std::back_inserter(m_uses), [&](const Use& use) {
        return std::ranges::any_of(
            use.path, [&](const Position& position) { return &position.node() == kernel.root; });
    });
}

std::vector<Use> ThreadMap::usesOf(ArrayId array) const
{
    std::vector<Use> uses = m_uses;
    std::erase_if(uses, [array](const Use& use) { return use.array() != array; });
    return uses;
}

bool ThreadMap::isRunByAllThreads(const Use& use) const
{
    return use.isInCondition() ||
           m_kernel.spareCoordinates(*use.site->statement, use.loops()).empty();
}

bool ThreadMap::maySeparate(const Use& a, const Use& b, int level, bool isBlock) const
{
    const auto spreads = [&](const Use& use) {
        const auto isOfKind = [isBlock](const LoopPlacement& p) { return p.isBlock == isBlock; };
        return std::ranges::any_of(use.loops().subspan(level),
                                   [&](const Loop* loop) {
                                       return isBoundToGpu(*loop) &&
                                              isOfKind(m_kernel.placements.at(loop->id));
                                   }) ||
               (isRunByAllThreads(use) &&
                std::ranges::any_of(m_kernel.spareCoordinates(use.loops()), isOfKind));
    };
    return spreads(a) || spreads(b);
}

std::vector<Index> ThreadMap::coordinatesOf(const Use& use, bool isBlock, bool atSpare) const
{
    std::vector<Index> coordinates(3);
    const auto add = [&](const LoopPlacement& placement, const Index& number) {
        if (placement.isBlock == isBlock)
            coordinates[placement.axis] = coordinates[placement.axis] + number * placement.stride;
    };
    for (const Loop* loop : use.loops())
        if (isBoundToGpu(*loop))
            add(m_kernel.placements.at(loop->id), iterationNumberOf(*loop));
    if (atSpare && isRunByAllThreads(use))
        for (const LoopPlacement& placement : m_kernel.spareCoordinates(use.loops()))
            add(placement, 1);
    return coordinates;
}

isl::map ThreadMap::separated(const isl::map& pairs, const Use& a, const Use& b, bool isBlock) const
{
    const std::vector<Index> atA = coordinatesOf(a, isBlock, false);
    const std::vector<Index> atB = coordinatesOf(b, isBlock, false);
    // If several threads or blocks run one of the uses, some differ from the one that runs the
    // other.
    if (atA != coordinatesOf(a, isBlock, true) || atB != coordinatesOf(b, isBlock, true))
        return pairs;
    return pairs.subtract(m_deps.agreeing(a, atA, b, atB));
}

std::optional<Witness> ThreadMap::missedWrite(const Use& write, const Use& read) const
{
    // The reading thread has run the write too if it has the writer's value in every coordinate
    // that selects the writer.
    std::vector<LoopPlacement> fixed =
        m_kernel.spareCoordinates(*write.site->statement, write.loops());
    std::vector<Index> written(fixed.size());
    for (const Loop* loop : write.loops()) {
        if (isBoundToGpu(*loop)) {
            fixed.push_back(m_kernel.placements.at(loop->id));
            written.push_back(iterationNumberOf(*loop));
        }
    }
    if (fixed.empty())
        return std::nullopt;
    const isl::map pairs = m_deps.dependences(write, read, write.access.scopeDepth);
    for (const bool atSpare : {false, true}) {
        std::vector<Index> seen;
        for (const LoopPlacement& placement : fixed) {
            const Index number = floorDiv(
                coordinatesOf(read, placement.isBlock, atSpare)[placement.axis], placement.stride);
            seen.push_back(placement.wraps ? floorMod(number, placement.extent) : number);
        }
        if (auto witness = m_deps.witnessOf(
                write, read, pairs.subtract(m_deps.agreeing(write, written, read, seen))))
            return witness;
    }
    return std::nullopt;
}

/// Whether each of the leading subscripts, which the GPU leaves out, is the same part of the
/// thread's coordinates in all uses.
bool ThreadMap::hasConsistentOwners(const Array& array, const std::vector<Use>& uses) const
{
    for (int dimension = 0; dimension < array.threadDimensions; ++dimension) {
        std::optional<LoopPlacement> first;
        for (const Use& use :
             array.extents[dimension] > 1 ? std::span(uses) : std::span<const Use>()) {
            const auto loops = use.loops();
            const auto owner = std::ranges::find_if(loops, [&](const Loop* loop) {
                return isBoundToGpu(*loop) && isSameExpr(use.reference().operands[dimension],
                                                         indexExpr(iterationNumberOf(*loop)));
            });
            if (owner == loops.end())
                return false;
            const LoopPlacement& placement = m_kernel.placements.at((*owner)->id);
            if (first.value_or(placement) != placement)
                return false;
            first = placement;
        }
    }
    return true;
}

/// Whether more bound loops lie between the declaration and the use than the array has per-thread
/// dimensions. A write in a chained assignment counts too.
bool ThreadMap::isUsedAcrossThreads(const Array& array, const Use& use) const
{
    const auto isBound = [](const Loop* loop) { return isBoundToGpu(*loop); };
    return std::ranges::count_if(use.loops().subspan(use.access.scopeDepth), isBound) >
               array.threadDimensions ||
           (use.access.isWrite && !use.site->statement->chainedTargets.empty());
}

std::optional<LegalityViolation> ThreadMap::checkOwnArrays() const
{
    for (const ArrayId id : m_kernel.ownArrays) {
        const Array& array = m_nest.arrays[id];
        const std::vector<Use> uses = usesOf(id);
        if (!hasConsistentOwners(array, uses))
            return violationOf(msg("Each thread keeps its own part of %1, but the threads "
                                   "that fill it are no longer those that use it.",
                                   code(array.name)),
                               msg("Change the thread loops first, and stage after that."));
        if (std::ranges::none_of(uses,
                                 [&](const Use& use) { return isUsedAcrossThreads(array, use); }))
            continue;
        for (const Use& write : uses) {
            for (const Use& read : uses) {
                if (!write.access.isWrite || read.access.isWrite)
                    continue;
                const auto witness = missedWrite(write, read);
                if (!witness)
                    continue;
                return violationOf(
                    msg("%1 writes %2, and %3 reads it in another thread, but each thread "
                        "has its own %4.",
                        describe(witness->source), code(m_deps.elementOf(*witness)),
                        describe(witness->sink), code(array.name)),
                    array.copyOf ? msg("Bind the loops first, and stage after that.")
                                 : msg("Declare it %1.", code("__shared__")),
                    witness);
            }
        }
    }
    return std::nullopt;
}

} // namespace tilescope::inline schedule::inline dependence
