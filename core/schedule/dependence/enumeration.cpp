#include "core/schedule/dependence/enumeration.h"

#include "core/analysis/sites.h"
#include "core/analysis/work.h"
#include "core/ir/interpreter.h"
#include "core/ir/rewriting.h"

#include <map>
#include <utility>

namespace tilescope::inline schedule::inline dependence {
namespace {

constexpr std::int64_t kMostEnumeratedStatements = 2'000'000;

/// Whether the same elements are accessed whatever the inputs are.
bool ignoresInputs(const SiteTable& sites)
{
    std::vector<bool> holdsData = inputArrays(sites.nest());
    const auto readsData = [&](const Expr& expr) {
        return anyPart(expr, [&](const Expr& part) {
            return part.kind == Expr::Kind::Reference && holdsData[part.array];
        });
    };
    const auto isOnData = [&](const Guard& guard) { return readsData(*guard.condition); };
    for (bool hasSpread = true; std::exchange(hasSpread, false);) {
        for (const Site& site : sites.all()) {
            const bool usesData = std::ranges::any_of(site.accesses, [&](const SiteAccess& access) {
                return holdsData[access.reference->array];
            });
            for (const SiteAccess& access : site.accesses) {
                if ((site.branch != nullptr && usesData) ||
                    std::ranges::any_of(access.conditions, isOnData) ||
                    std::ranges::any_of(access.reference->operands, readsData))
                    return false;
                if (usesData && access.isWrite && !holdsData[access.reference->array])
                    holdsData[access.reference->array] = hasSpread = true;
            }
        }
    }
    return true;
}

/// How the iterations of one run of the loop have used an element.
struct ElementUse {
    std::int64_t firstIteration = 0;
    bool isShared = false;
    bool isWritten = false;
};

} // namespace

bool isRaceFreeByEnumeration(Prover& prover, const Nest& nest, const Loop& loop)
{
    const SiteTable sites(nest);
    if (hasJumps(nest.body) || nest.setup.nest() != nullptr ||
        countWork(nest).statements > kMostEnumeratedStatements || !ignoresInputs(sites))
        return false;
    std::set<ArrayId> privateArrays;
    forEach<Declare>(loop.body, [&](const Declare& local) { privateArrays.insert(local.array); });

    std::map<std::pair<ArrayId, std::int64_t>, ElementUse> uses;
    std::int64_t outerIteration = 0;
    Interpreter interpreter(nest);
    for (std::int64_t steps = 0;; ++steps) {
        if (steps % 4096 == 0)
            prover.beginQuery();
        const Result<const Executed*> next = interpreter.next();
        if (!next || *next == nullptr)
            return next.has_value();
        const Executed& executed = **next;
        const Site& site =
            executed.statement ? sites.of(*executed.statement) : sites.of(*executed.branch);
        const auto own = std::ranges::find(site.loops, &loop);
        if (own == site.loops.end())
            continue;
        const std::int64_t outer =
            own == site.loops.begin() ? 0 : interpreter.iterationsStarted(own[-1]->id);
        if (std::exchange(outerIteration, outer) != outer)
            uses.clear();
        const std::int64_t iteration = interpreter.iterationsStarted(loop.id);
        for (const Touch& touch : executed.touches) {
            if (privateArrays.contains(touch.reference->array))
                continue;
            ElementUse& use =
                uses.try_emplace({touch.reference->array, touch.element}, ElementUse{iteration})
                    .first->second;
            use.isShared |= use.firstIteration != iteration;
            use.isWritten |= touch.isWrite;
            if (use.isShared && use.isWritten)
                return false;
        }
    }
}

} // namespace tilescope::inline schedule::inline dependence
