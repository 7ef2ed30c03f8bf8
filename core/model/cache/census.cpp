#include "core/model/cache/census.h"

#include "core/model/cache/spread.h"

#include <algorithm>
#include <cmath>

namespace tilescope {
namespace {

constexpr int kPaths = 256;

void follow(PlanNode& node, std::vector<std::int64_t>& variables, int path, int depth,
            double weight)
{
    node.runs += weight;
    const Range all = node.iterations(variables);
    if (all.size() == 0)
        return;
    variables[node.variable] = all.low + spreadChoice(path, depth, all.size());
    weight *= static_cast<double>(all.size());
    node.bodyRuns += weight;
    for (PlanNode& child : node.body)
        follow(child, variables, path, depth + (node.loop ? 1 : 0), weight);
}

} // namespace

void takeCensus(Plan& plan)
{
    std::vector<std::int64_t> variables(plan.variableCount);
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

std::int64_t roundedCount(double expected)
{
    return std::llround(std::clamp(expected, 0.0, static_cast<double>(kIndexLimit)));
}

} // namespace tilescope
