#include "core/schedule/dependence/conflicts.h"

#include "core/schedule/dependence/witness.h"

#include <algorithm>
#include <tuple>

namespace tilescope::inline schedule::inline dependence {
namespace {

bool areAlike(const SiteAccess& a, const SiteAccess& b)
{
    return a.isWrite == b.isWrite && a.reduction == b.reduction && a.isUncertain == b.isUncertain &&
           a.guards.empty() && b.guards.empty() && isSameExpr(*a.reference, *b.reference);
}

std::vector<const SiteAccess*> distinctAccessesOf(const Site& site, int depth)
{
    std::vector<const SiteAccess*> accesses;
    for (const SiteAccess& access : site.accesses) {
        const auto isAlike = [&](const SiteAccess* other) { return areAlike(access, *other); };
        if (access.depth > depth && std::ranges::none_of(accesses, isAlike))
            accesses.push_back(&access);
    }
    return accesses;
}

bool isCopySite(const Site& site)
{
    return site.statement != nullptr && site.statement->role != Statement::Role::Compute;
}

/// The sink's own loops are numbered from `sinkOffset`. Without `namesSource`, the dimensions of
/// the source's own loops belong to no variable.
std::vector<LoopId> dimensionsOf(const Site& source, const Site& sink, int sharedDepth,
                                 int sinkOffset, bool namesSource)
{
    std::vector<LoopId> variables;
    variables.reserve(source.loops.size() + sink.loops.size());
    for (const Loop* loop : source.loops)
        variables.push_back(namesSource || std::ssize(variables) < sharedDepth ? loop->id : -1);
    for (const Loop* loop : std::span(sink.loops).subspan(sharedDepth))
        variables.push_back(loop->id + sinkOffset);
    return variables;
}

} // namespace

Witness::Kind AccessPair::kind() const
{
    if (!source->isWrite)
        return Witness::Kind::Anti;
    return sink->isWrite ? Witness::Kind::Output : Witness::Kind::Flow;
}

std::vector<AccessPair> accessPairsOf(const Site& source, const Site& sink, int depth)
{
    std::vector<AccessPair> pairs;
    const std::vector<const SiteAccess*> sinkAccesses = distinctAccessesOf(sink, depth);
    for (const SiteAccess* a : distinctAccessesOf(source, depth)) {
        for (const SiteAccess* b : sinkAccesses) {
            const AccessPair pair{a, b};
            // The read and the write of an accumulation touch the same element, so one pair of
            // them stands for all three.
            if (a->reference->array == b->reference->array && (a->isWrite || b->isWrite) &&
                (!pair.commutes() || pair.kind() == Witness::Kind::Flow))
                pairs.push_back(pair);
        }
    }
    return pairs;
}

void keepFirst(std::optional<Conflict>& best, Conflict other)
{
    const auto rank = [](const Conflict& conflict) {
        const Witness& witness = conflict.witness;
        return std::tie(conflict.isUncertain, conflict.involvesCopy, witness.source.iteration,
                        witness.sink.iteration, witness.kind);
    };
    if (!best || rank(other) < rank(*best))
        best = std::move(other);
}

Message cannotProve(const Conflict& conflict)
{
    const Witness& witness = conflict.witness;
    return msg("This cannot be proved safe: %1 and %2 may touch the same element of %3, since a "
               "subscript or a condition depends on data or is not affine.",
               describe(witness.source), describe(witness.sink), code(witness.array));
}

PairSpace::PairSpace(Prover& prover, const Nest& nest, const Site& source, const Site& sink,
                     int sharedDepth)
    : m_prover(prover),
      m_nest(nest),
      m_source(source),
      m_sink(sink),
      m_sharedDepth(sharedDepth),
      m_both(prover, dimensionsOf(source, sink, sharedDepth, nest.loopCount, true)),
      m_sinkSide(prover, dimensionsOf(source, sink, sharedDepth, 0, false))
{
    prover.beginQuery();
    m_running = m_both.running(source).intersect(m_sinkSide.running(sink));
}

Index PairSpace::atSink(const Index& index) const
{
    const auto shared = std::span(m_sink.loops).first(m_sharedDepth);
    return index.substituted([&](LoopId loop) {
        const bool isShared = std::ranges::find(shared, loop, &Loop::id) != shared.end();
        return Index::variable(isShared ? loop : loop + m_nest.loopCount);
    });
}

isl::set PairSpace::touchingSameElement(const AccessPair& accesses) const
{
    m_prover.beginQuery();
    std::vector<Index> differences;
    for (int depth = m_sharedDepth; depth < accesses.source->scopeDepth; ++depth) {
        const Index owner = Index::variable(m_source.loops[depth]->id);
        differences.push_back(owner - atSink(owner));
    }
    const std::vector<Expr>& a = accesses.source->reference->operands;
    const std::vector<Expr>& b = accesses.sink->reference->operands;
    for (std::size_t at = 0; at < a.size(); ++at)
        if (a[at].kind == Expr::Kind::Index && b[at].kind == Expr::Kind::Index)
            differences.push_back(a[at].index - atSink(b[at].index));
    return m_running.intersect(m_both.where({}, differences))
        .intersect(m_both.passing(accesses.source->guards))
        .intersect(m_sinkSide.passing(accesses.sink->guards));
}

std::vector<isl::set> PairSpace::ordered(const isl::set& pairs, First first,
                                         std::span<const Index> sourceTime,
                                         std::span<const Index> sinkTime) const
{
    std::vector<isl::set> parts;
    std::vector<Index> ties;
    for (std::size_t at = 0; at < std::min(sourceTime.size(), sinkTime.size()); ++at) {
        const Index lead =
            (atSink(sinkTime[at]) - sourceTime[at]) * (first == First::Source ? 1 : -1);
        if (!lead.isConstant() || lead.constant() > 0) {
            m_prover.beginQuery();
            const isl::set part = pairs.intersect(m_both.where({lead - 1}, ties));
            if (!part.is_empty())
                parts.push_back(part);
        }
        if (!lead.isConstant())
            ties.push_back(lead);
        else if (lead.constant() != 0)
            break;
    }
    return parts;
}

Conflict PairSpace::firstOf(const isl::set& pairs, const AccessPair& accesses) const
{
    m_prover.beginQuery();
    std::vector<Index> key = coordinatesOf(m_source);
    for (const Index& coordinate : coordinatesOf(m_sink))
        key.push_back(atSink(coordinate));
    const isl::set keyed = m_both.mapTo(key).intersect_domain(pairs).reverse().wrap().flatten();
    const std::vector<std::int64_t> point = *firstPointOf(keyed);
    const auto sourceValues = std::span(point).subspan(key.size(), m_source.loops.size());
    std::vector<std::int64_t> sinkValues(sourceValues.begin(),
                                         sourceValues.begin() + m_sharedDepth);
    sinkValues.insert(sinkValues.end(), sourceValues.end(), std::span(point).end());

    const Expr& a = *accesses.source->reference;
    const Expr& b = *accesses.sink->reference;
    std::vector<std::int64_t> element(a.operands.size());
    for (std::size_t at = 0; at < element.size(); ++at) {
        if (a.operands[at].kind == Expr::Kind::Index)
            element[at] = a.operands[at].index.evaluate(variablesAt(m_source, sourceValues));
        else if (b.operands[at].kind == Expr::Kind::Index)
            element[at] = b.operands[at].index.evaluate(variablesAt(m_sink, sinkValues));
    }
    // In `if (e > x) x = e;` data decides whether x is written, but not which element it is.
    const bool isKnownExtreme = accesses.commutes() &&
                                accesses.source->reduction >= ReductionKind::Minimum &&
                                hasAffineSubscripts(a) && hasAffineSubscripts(b);
    return {.witness = {accesses.kind(), m_nest.arrays[a.array].name, element,
                        instanceAt(m_source, sourceValues), instanceAt(m_sink, sinkValues)},
            .elementName = m_nest.elementName(a.array, element),
            .isUncertain =
                !isKnownExtreme && (accesses.source->isUncertain || accesses.sink->isUncertain),
            .reduction = accesses.commutes() ? accesses.source->reduction : std::nullopt,
            .involvesCopy = isCopySite(m_source) || isCopySite(m_sink)};
}

} // namespace tilescope::inline schedule::inline dependence
