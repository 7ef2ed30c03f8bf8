#include "core/model/cpu/slice.h"

#include "core/model/cpu/execution_counts.h"

#include <cmath>

namespace tilescope::inline model::inline cpu {
namespace {

/// With fewer iterations, a loop's own reuse hardly shows. It then keeps only one iteration, and
/// the loops inside it are shortened.
constexpr double kFewestTrips = 3;

void shorten(PlanNode& node, double factor, int cores)
{
    if (node.loop && node.runs > 0 && factor > 1) {
        const double trips = node.bodyRuns / node.runs;
        const double workers = node.isParallel ? cores : 1;
        const double each = trips / workers / factor;
        const double kept = workers * (each < 1 ? 1 : std::max(kFewestTrips, std::round(each)));
        if (kept < trips) {
            const auto count = static_cast<std::int64_t>(kept);
            node.lower = node.lower + floorDiv(maximum(node.upper - node.lower - count, 0), 2);
            node.upper = minimum(node.upper, node.lower + count);
            factor = each < 1 ? factor * kept / trips : 1;
        }
    }
    for (PlanNode& child : node.body)
        shorten(child, factor, cores);
}

} // namespace

Plan sliceOf(Plan plan, double factor, int cores)
{
    shorten(plan.root, factor, cores);
    computeExecutionCounts(plan);
    return plan;
}

} // namespace tilescope::inline model::inline cpu
