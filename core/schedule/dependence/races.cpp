#include "core/schedule/dependence/races.h"

#include "core/schedule/dependence/conflicts.h"
#include "core/schedule/dependence/enumeration.h"
#include "core/schedule/dependence/witness.h"
#include "core/schedule/target.h"
#include "core/schedule/tree.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace tilescope::inline schedule::inline dependence {
namespace {

Message racingUnitsOf(const Loop& loop, const Target& target)
{
    if (loop.mode == Loop::Mode::Vector)
        return msg("Two vector lanes");
    if (loop.mode == Loop::Mode::Bound && target.isSpatial)
        return msg("Two PEs");
    if (loop.binding.level == "block")
        return msg("Two blocks");
    return loop.binding.level == "warp" ? msg("Two warps") : msg("Two threads");
}

/// Describes an instance by only what differs from the other: "k = 4".
Message distinguished(const Witness::Instance& instance, const Witness::Instance& other)
{
    if (instance.statement != other.statement || instance.iteration == other.iteration ||
        instance.loops != other.loops)
        return msg("%1 in %2", code(iterationText(instance)), instance.statement);
    Witness::Instance differences;
    for (std::size_t at = 0; at < instance.loops.size(); ++at) {
        if (instance.iteration[at] != other.iteration[at]) {
            differences.loops.push_back(instance.loops[at]);
            differences.iteration.push_back(instance.iteration[at]);
        }
    }
    return msg("%1", code(iterationText(differences)));
}

LegalityViolation violationFor(const Conflict& conflict, const Loop& loop, const Target& target)
{
    const Witness& witness = conflict.witness;
    const Message racers = racingUnitsOf(loop, target);
    const Message source = distinguished(witness.source, witness.sink);
    const Message sink = distinguished(witness.sink, witness.source);
    const MessageArgument element = code(conflict.elementName);
    const bool sourceWrites = witness.kind != Witness::Kind::Anti;
    Message message;
    if (conflict.isUncertain)
        message = cannotProve(conflict);
    else if (conflict.reduction == ReductionKind::Sum)
        message = msg("%1 would both add to %2: one at %3, the other at %4.", racers, element,
                      source, sink);
    else if (conflict.reduction)
        message = msg("%1 could both update the %2 in %3: one at %4, the other at %5.", racers,
                      nameOf(*conflict.reduction), element, source, sink);
    else if (witness.kind == Witness::Kind::Output)
        message = msg("%1 would both write %2: one at %3, the other at %4.", racers, element,
                      source, sink);
    else
        message = msg("%1 would race for %2: one writes it at %3, the other reads it at %4.",
                      racers, element, sourceWrites ? source : sink, sourceWrites ? sink : source);
    const Message hint =
        conflict.reduction == ReductionKind::Sum
            ? msg("Choose a loop other than %1, give each a partial sum of its own (a parallel "
                  "reduction), or make the addition atomic.",
                  code(loop.name))
        : conflict.reduction
            ? msg("Choose a loop other than %1, give each a partial result of its own (a parallel "
                  "reduction), or make the update atomic.",
                  code(loop.name))
            : msg("Choose a loop other than %1, or put %2 before the step to run it anyway.",
                  code(loop.name), code("force"));
    return violationOf(message, hint, witness);
}

bool reducesSafely(const Loop& loop, const Target& target, const Site& source, const Site& sink)
{
    if (loop.mode == Loop::Mode::Bound && target.isSpatial)
        return true;
    return loop.mode != Loop::Mode::Vector && source.statement->isAtomic &&
           sink.statement->isAtomic;
}

std::optional<Conflict> firstConflictAcross(Prover& prover, const Nest& nest, const Loop& loop,
                                            const Target& target, std::span<const Site> sites)
{
    const int depth = static_cast<int>(loopsDownTo(nest, loop.id).size()) - 1;
    const Index time = Index::variable(loop.id) * (loop.step > 0 ? 1 : -1);
    std::optional<Conflict> first;
    for (const Site& source : sites) {
        for (const Site& sink : sites) {
            if (!source.isInside(loop.id) || !sink.isInside(loop.id))
                continue;
            std::optional<PairSpace> space;
            for (const AccessPair& accesses : accessPairsOf(source, sink, depth)) {
                if (accesses.source->scopeDepth > depth ||
                    (accesses.commutes() && reducesSafely(loop, target, source, sink)))
                    continue;
                if (!space)
                    space.emplace(prover, nest, source, sink, depth);
                for (const isl::set& pairs :
                     space->ordered(space->touchingSameElement(accesses), PairSpace::First::Source,
                                    {&time, 1}, {&time, 1}))
                    keepFirst(first, space->firstOf(pairs, accesses));
            }
        }
    }
    return first;
}

} // namespace

std::optional<Race> findRace(Prover& prover, const Nest& nest, const Machine& machine)
{
    std::vector<Site> sites = sitesOf(nest);
    std::ranges::move(jumpTestsOf(nest), std::back_inserter(sites));
    const Target target = targetOf(machine);
    // A written kernel may race, so that its author can watch that happen.
    std::set<LoopId> written;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (!loop.launch)
            return;
        written.insert(loop.id);
        forEach<Loop>(loop.body, [&](const Loop& inner) { written.insert(inner.id); });
    });
    std::optional<Race> race;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (race || loop.mode == Loop::Mode::Serial || loop.isForced || written.contains(loop.id))
            return;
        const auto conflict = firstConflictAcross(prover, nest, loop, target, sites);
        if (conflict && !(conflict->isUncertain && isBoundToGpu(loop) &&
                          isRaceFreeByEnumeration(prover, nest, loop)))
            race = Race{loop.id, violationFor(*conflict, loop, target)};
    });
    return race;
}

} // namespace tilescope::inline schedule::inline dependence
