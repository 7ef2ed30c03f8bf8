#include "core/schedule/dependence/bounds.h"

#include "core/analysis/inequalities.h"
#include "core/ir/ranges.h"
#include "core/schedule/dependence/prover.h"
#include "core/schedule/dependence/witness.h"
#include "core/schedule/schedule.h"
#include "core/schedule/size_limits.h"
#include "core/schedule/tree.h"

#include <set>

namespace tilescope::inline schedule::inline dependence {
namespace {

/// The inequalities that keep the affine subscripts in bounds, without those that follow from the
/// loops' bounds. Nearly always none is left, so isl is not needed.
Constraints unprovedBoundsOf(const Nest& nest, const Site& site, const SiteAccess& access,
                             std::span<const Range> ranges)
{
    const Expr& reference = *access.reference;
    Constraints unproved;
    for (std::size_t at = 0; at < reference.operands.size(); ++at) {
        if (reference.operands[at].kind != Expr::Kind::Index)
            continue;
        const Index& subscript = reference.operands[at].index;
        const Index last = nest.arrays[reference.array].extents[at] - 1;
        for (const Index& claim : {subscript, last - subscript})
            if (rangeOf(claim, ranges).low < 0)
                unproved.push_back(claim);
    }
    if (unproved.empty())
        return unproved;
    Constraints facts;
    for (const Loop* loop : site.loops)
        addBounds(facts, *loop);
    for (const auto* guards : {&site.guards, &access.guards})
        for (const Guard& guard : *guards)
            addCondition(facts, *guard.condition, guard.holds);
    std::erase_if(unproved, [&](const Index& claim) { return implies(facts, claim); });
    return unproved;
}

bool isLaunch(const Loop* loop)
{
    return loop->launch.has_value();
}

/// The values of the loops when a claim first fails.
std::optional<std::vector<std::int64_t>>
firstFailure(Prover& prover, const Site& site, const SiteAccess& access, const Constraints& claims)
{
    prover.beginQuery();
    const PointSpace space(prover, site.loops);
    const isl::set failing =
        space.running(site).intersect(space.passing(access.guards)).subtract(space.where(claims));
    auto time = firstPointOf(failing.apply(space.mapTo(site.time)));
    if (!time)
        return std::nullopt;
    std::vector<std::int64_t> values(site.loops.size());
    for (std::size_t depth = 0; depth < values.size(); ++depth)
        values[depth] = (*time)[2 * depth + 1] * (site.loops[depth]->step > 0 ? 1 : -1);
    return values;
}

Failure outOfBounds(const Nest& nest, const Site& site, const Expr& reference,
                    std::span<const std::int64_t> values)
{
    const Array& array = nest.arrays[reference.array];
    const std::vector<std::int64_t> variables = variablesAt(site, values);
    std::string element = array.name;
    std::string declared = array.name;
    for (int at = 0; at < rankOf(array); ++at) {
        const Expr& subscript = reference.operands[at];
        element += subscript.kind == Expr::Kind::Index
                       ? "[" + std::to_string(subscript.index.evaluate(variables)) + "]"
                       : "[...]";
        declared += "[" + std::to_string(array.extents[at]) + "]";
    }
    return badInput(reference.span,
                    msg("%1 is outside the array %2, in %3.", code(element), code(declared),
                        describe(instanceAt(site, values))),
                    msg("Subscripts start at 0 and stop one short of the size: change the loop's "
                        "bounds, the subscript or the size."));
}

} // namespace

Result<Nest> checkBounds(Nest nest)
try {
    const std::vector<Range> ranges = loopRanges(nest);
    std::optional<Prover> prover;
    std::set<const Expr*> seen;
    std::set<const Expr*> proved;
    // Conditions come first, since a statement's site repeats their reads, but only for those
    // instances in which the statement runs.
    for (const std::vector<Site>& sites : {testsOf(nest), sitesOf(nest)}) {
        for (const Site& site : sites) {
            for (const SiteAccess& access : site.accesses) {
                if (!seen.insert(access.reference).second)
                    continue;
                const Constraints unproved = unprovedBoundsOf(nest, site, access, ranges);
                // In a written kernel this is a fault to show, which the emulator looks for.
                if (!unproved.empty() && std::ranges::any_of(site.loops, isLaunch))
                    continue;
                if (!unproved.empty() && !prover)
                    prover.emplace(Progress());
                try {
                    const auto failure = unproved.empty()
                                             ? std::nullopt
                                             : firstFailure(*prover, site, access, unproved);
                    if (failure && !access.mayBeSkipped)
                        return outOfBounds(nest, site, *access.reference, *failure);
                    if (!failure && hasAffineSubscripts(*access.reference))
                        proved.insert(access.reference);
                } catch (const isl::exception&) {
                    continue; // Too hard to prove, so it is checked at run time.
                }
            }
        }
    }
    forEachExpr(nest.body, [&](Expr& expr) { expr.provedInBounds = proved.contains(&expr); });
    return nest;
} catch (const IndexOverflow&) {
    return overflow();
}

} // namespace tilescope::inline schedule::inline dependence
