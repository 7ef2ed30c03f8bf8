#include "core/schedule/sites.h"

#include <ranges>

namespace tilescope::inline schedule {
namespace {

/// The reference to `target` that a sum adds its other terms to.
const Expr* summandLike(const Expr& target, const Expr& converted)
{
    const Expr& sum = unconverted(converted);
    if (isSameExpr(sum, target))
        return &sum;
    if (sum.op != Operator::Add && sum.op != Operator::Subtract)
        return nullptr;
    const Expr* left = summandLike(target, sum.operands[0]);
    return left || sum.op == Operator::Subtract ? left : summandLike(target, sum.operands[1]);
}

/// The read of `x` in an accumulation, or null.
const Expr* accumulatorOf(const Statement& statement)
{
    // An integer drops the fraction after each addition, and a bool all but "not 0", so the order
    // of those additions matters.
    const ScalarType type = statement.target.type;
    const bool truncates =
        type == ScalarType::Bool || (!isFloating(type) && isFloating(statement.value.type));
    if (truncates || !statement.chainedTargets.empty())
        return nullptr;
    if (statement.op == Operator::Add || statement.op == Operator::Subtract)
        return &statement.target;
    if (statement.op != Operator::None || statement.value.kind != Expr::Kind::Operation)
        return nullptr;
    return summandLike(statement.target, statement.value);
}

} // namespace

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
        if (const Expr* accumulator = accumulatorOf(statement))
            for (SiteAccess& access : site.accesses)
                access.accumulates = access.isWrite || access.reference == accumulator;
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

bool isAccumulation(const Statement& statement)
{
    return accumulatorOf(statement) != nullptr;
}

} // namespace tilescope::inline schedule
