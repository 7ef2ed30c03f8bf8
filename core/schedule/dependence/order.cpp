#include "core/schedule/dependence/order.h"

#include "core/schedule/dependence/conflicts.h"
#include "core/schedule/dependence/witness.h"
#include "core/schedule/tidy.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline dependence {
namespace {

void stampTimes(Nest& nest, const std::vector<LoopId>& roots)
{
    const std::vector<Site> sites = sitesOf(nest);
    auto site = sites.begin();
    forEach<Statement>(nest.body, [&](Statement& statement) {
        if (std::ranges::any_of(roots, [&](LoopId root) { return site->isInside(root); }))
            statement.origin.insert(statement.origin.end(), site->time.begin(), site->time.end());
        ++site;
    });
}

/// Empty for a statement outside the loops that change.
std::span<const Index> oldTimeOf(const Site& site)
{
    return std::span(site.statement->origin).subspan(site.statement->originNames.size());
}

LegalityViolation violationFor(const Conflict& conflict)
{
    const Witness& witness = conflict.witness;
    const Message source = describe(witness.source);
    const Message sink = describe(witness.sink);
    const MessageArgument element = code(conflict.elementName);
    Message message;
    if (conflict.isUncertain)
        message = cannotProve(conflict);
    else if (witness.kind == Witness::Kind::Flow)
        message = msg("%1 would read %2 before %3 writes it.", sink, element, source);
    else if (witness.kind == Witness::Kind::Anti)
        message = msg("%1 would overwrite %2 before %3 reads it.", sink, element, source);
    else
        message = msg("%1 would write %2 before %3 does, so the older value would stay.", sink,
                      element, source);
    const Message hint = msg("Put %1 before the step to run it anyway.", code("force"));
    return violationOf(message, hint, witness);
}

Message noteOnOrder(ReductionKind kind, const std::string& array)
{
    if (kind != ReductionKind::Sum)
        return reorderingNote(kind);
    return msg("The sums into %1 are added in another order, so their rounding changes.",
               code(array));
}

/// Looks for dependent instances whose order has been reversed.
class Inversions {
public:
    Inversions(Prover& prover, const Nest& nest, int depth)
        : m_prover(prover), m_nest(nest), m_depth(depth)
    {
        std::vector<Site> sites = sitesOf(nest);
        std::erase_if(sites, [](const Site& site) { return oldTimeOf(site).empty(); });
        for (const Site& source : sites)
            for (const Site& sink : sites)
                search(source, sink);
    }

    std::optional<Conflict> first;
    /// Says that a floating-point reduction changes its order, if one does.
    std::optional<Message> note;

private:
    void search(const Site& source, const Site& sink)
    {
        std::optional<PairSpace> space;
        for (const AccessPair& accesses : accessPairsOf(source, sink, m_depth)) {
            const Expr& reference = *accesses.source->reference;
            if (accesses.commutes() && (note || first || !isFloating(reference.type)))
                continue;
            if (!space)
                space.emplace(m_prover, m_nest, source, sink, m_depth);
            const std::vector<isl::set> nowReversed =
                space->ordered(space->touchingSameElement(accesses), PairSpace::First::Sink,
                               source.time, sink.time);
            for (const isl::set& pairs : nowReversed) {
                for (const isl::set& inverted : space->ordered(
                         pairs, PairSpace::First::Source, oldTimeOf(source), oldTimeOf(sink))) {
                    if (accesses.commutes())
                        note = noteOnOrder(*accesses.source->reduction,
                                           m_nest.arrays[reference.array].name);
                    else
                        keepFirst(first, space->firstOf(inverted, accesses));
                }
                if (accesses.commutes() && note)
                    break;
            }
        }
    }

    Prover& m_prover;
    const Nest& m_nest;
    int m_depth;
};

} // namespace

Result<Applied> reordering(const StepContext& context, const std::vector<LoopId>& roots,
                           const Rewrite& rewrite)
{
    Applied applied{context.nest};
    if (context.prover)
        stampTimes(applied.nest, roots);
    if (const auto done = rewrite(applied); !done)
        return failureOf(done);
    tidy(applied.nest);
    if (!context.prover)
        return applied;

    const int depth = static_cast<int>(loopsDownTo(context.nest, roots.front()).size()) - 1;
    const Inversions inversions(*context.prover, applied.nest, depth);
    if (inversions.first)
        applied.violation = violationFor(*inversions.first);
    else if (inversions.note)
        applied.notes.push_back(*inversions.note);
    forEach<Statement>(applied.nest.body, [](Statement& statement) {
        statement.origin.resize(statement.originNames.size());
    });
    return applied;
}

} // namespace tilescope::inline schedule::inline dependence
