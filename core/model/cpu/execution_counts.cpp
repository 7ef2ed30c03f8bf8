#include "core/model/cpu/execution_counts.h"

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

} // namespace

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
