#include "core/schedule/sites.h"

#include <ranges>

namespace tilescope::inline schedule {

std::vector<Site> sitesOf(const SiteTable& table)
{
    std::vector<Site> sites;
    for (const Site& own : table.all()) {
        if (!own.statement)
            continue;
        const Statement& statement = *own.statement;
        Site& site = sites.emplace_back(own);
        if (statement.role == Statement::Role::Prefetch)
            site.accesses.clear();
        for (const Position& position : own.path | std::views::reverse) {
            if (const auto* branch = position.node().as<If>()) {
                const std::vector<SiteAccess>& reads = table.of(*branch).accesses;
                site.accesses.insert(site.accesses.begin(), reads.begin(), reads.end());
            }
        }
        const If* parent = own.path.size() > 1 ? own.path.end()[-2].node().as<If>() : nullptr;
        if (const auto reduction = reductionOf(statement, parent))
            for (SiteAccess& access : site.accesses)
                if (access.isWrite ||
                    std::ranges::count(reduction->accumulators, access.reference) > 0)
                    access.reduction = reduction->kind;
    }
    return sites;
}

std::vector<Site> sitesOf(const Nest& nest)
{
    return sitesOf(SiteTable(nest));
}

std::vector<Site> testsOf(const Nest& nest)
{
    std::vector<Site> tests = SiteTable(nest).all();
    std::erase_if(
        tests, [](const Site& site) { return !site.branch || isAffine(site.branch->condition); });
    return tests;
}

std::vector<Site> jumpTestsOf(const Nest& nest)
{
    std::vector<Site> tests = hasJumps(nest.body) ? testsOf(nest) : std::vector<Site>();
    std::erase_if(tests, [](const Site& test) { return !hasJumps({&test.path.back().node(), 1}); });
    return tests;
}

} // namespace tilescope::inline schedule
