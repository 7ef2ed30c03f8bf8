#include "core/model/cpu/execution_counts.h"

#include "core/analysis/sites.h"
#include "core/model/cpu/quasi_random.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr int kPaths = 256;

void follow(PlanNode& node, std::vector<std::int64_t>& variables, int path, int depth,
            double weight)
{
    node.runs += weight;
    const Range all = node.iterations(variables);
    if (all.size() == 0)
        return;
    variables[node.variable] = all.low + quasiRandomChoice(path, depth, all.size());
    weight *= static_cast<double>(all.size());
    node.bodyRuns += weight;
    for (PlanNode& child : node.body)
        follow(child, variables, path, depth + (node.loop ? 1 : 0), weight);
}

void takeCounts(PlanNode& node, const Plan& plan, const SiteTable& sites, const CacheCounts& counts)
{
    for (PlanNode& child : node.body) {
        takeCounts(child, plan, sites, counts);
        node.runs = node.bodyRuns = std::max(node.runs, child.runs);
    }
    if (node.loop != nullptr) {
        node.runs = static_cast<double>(counts.runs.loopEntries[node.loop->id]);
        node.bodyRuns = static_cast<double>(counts.runs.loopIterations[node.loop->id]);
    } else if (node.statement != nullptr) {
        node.runs = static_cast<double>(counts.runs.sites[sites.of(*node.statement).number]);
    } else if (node.kind == PlanNode::Kind::Statement) {
        const Plan::Slot& first = plan.slotOwners[plan.sites[node.firstSite].slot];
        node.runs = static_cast<double>(counts.accessesByReference[first.reference]);
    }
}

} // namespace

void takeExecutionCounts(Plan& plan, const Nest& nest, const CacheCounts& counts)
{
    takeCounts(plan.root, plan, SiteTable(nest), counts);
    plan.root.runs = plan.root.bodyRuns = 1;
}

void computeExecutionCounts(Plan& plan)
{
    std::vector<std::int64_t> variables(plan.variableCount);
    forEachNode(plan.root, [](PlanNode& node) { node.runs = node.bodyRuns = 0; });
    for (int path = 0; path < kPaths; ++path)
        follow(plan.root, variables, path, 0, 1.0 / kPaths);
}

double accessesIn(const PlanNode& node)
{
    if (node.kind == PlanNode::Kind::Statement)
        return node.runs * (node.endSite - node.firstSite);
    double accesses = 0;
    for (const PlanNode& child : node.body)
        accesses += accessesIn(child);
    return accesses;
}

double statementsIn(const PlanNode& node)
{
    const bool counts = node.statement && node.statement->role == Statement::Role::Compute;
    double statements = counts ? node.runs : 0;
    for (const PlanNode& child : node.body)
        statements += statementsIn(child);
    return statements;
}

std::vector<std::int64_t> roundedCounts(const std::vector<double>& values)
{
    std::vector<std::int64_t> counts(values.size());
    std::ranges::transform(values, counts.begin(), roundedCount);
    return counts;
}

std::vector<std::int64_t> accessesBySlot(const Plan& plan)
{
    std::vector<double> accesses(plan.slotOwners.size());
    forEachNode(plan.root, [&](const PlanNode& node) {
        for (int site = node.firstSite; node.body.empty() && site < node.endSite; ++site)
            accesses[plan.sites[site].slot] += node.runs;
    });
    return roundedCounts(accesses);
}

} // namespace tilescope::inline model::inline cpu
