#include "core/model/cpu/estimated_buckets.h"

#include "core/model/cpu/execution_counts.h"

#include <algorithm>

namespace tilescope::inline model::inline cpu {
namespace {

/// There are too few samples for more buckets.
constexpr int kMostBuckets = 16;

/// An interval of the run's time, which goes from 0 to 1.
struct Stretch {
    double begin = 0;
    double length = 1;
};

/// Returns the child that contains the site, and narrows `stretch` from one iteration of the node
/// to that child.
const PlanNode& enter(const PlanNode& node, int site, Stretch& stretch)
{
    const double perAccess = stretch.length / std::max(1.0, accessesIn(node));
    const PlanNode* child = node.body.data();
    for (; !child->contains(site); ++child)
        stretch.begin += accessesIn(*child) * perAccess;
    stretch.length = accessesIn(*child) * perAccess;
    return *child;
}

double timeOf(const Plan& plan, const AccessInstance& instance)
{
    Stretch stretch;
    for (const PlanNode* node = &plan.root; !node->body.empty();) {
        const std::int64_t lower = node->lower.evaluate(instance.variables);
        stretch.length /= static_cast<double>(node->upper.evaluate(instance.variables) - lower);
        stretch.begin +=
            stretch.length * static_cast<double>(instance.variables[node->variable] - lower);
        node = &enter(*node, instance.site, stretch);
    }
    return stretch.begin;
}

/// For each slot, the share of its misses in each bucket.
std::vector<std::vector<double>> evenShares(const Plan& plan, int buckets)
{
    std::vector<std::vector<double>> shares(plan.slotOwners.size(), std::vector<double>(buckets));
    for (int site = 0; site < std::ssize(plan.sites); ++site) {
        Stretch stretch;
        enter(plan.root, site, stretch);
        const double begin = std::min(stretch.begin * buckets, buckets - 1e-6);
        const double length = std::max(stretch.length * buckets, 1e-6);
        for (int at = 0; at < buckets; ++at) {
            const double overlap = std::min(begin + length, at + 1.0) - std::max(begin, 1.0 * at);
            shares[plan.sites[site].slot][at] = std::max(0.0, overlap) / length;
        }
    }
    return shares;
}

} // namespace

std::vector<MissBucket> evenBuckets(std::int64_t accesses, int buckets)
{
    buckets = std::min(buckets, kMostBuckets);
    std::vector<MissBucket> result;
    result.reserve(std::max(buckets, 0));
    for (int at = 0; at < buckets; ++at)
        result.push_back({accesses / buckets * at,
                          at + 1 == buckets ? accesses : accesses / buckets * (at + 1)});
    return result;
}

TimedTouch timedTouchOf(const Plan& plan, const FarMisses::FirstTouch& touch, double times)
{
    return {plan.sites[touch.instance.site].slot, timeOf(plan, touch.instance),
            times * touch.lines};
}

std::vector<MissBucket>
estimatedBuckets(const Plan& plan, const ExpectedMisses& misses,
                 const std::vector<std::vector<TimedTouch>>& firstTouchesByLevel,
                 std::int64_t accesses, int buckets)
{
    std::vector<MissBucket> result = evenBuckets(accesses, buckets);
    buckets = static_cast<int>(result.size());
    if (buckets == 0)
        return {};
    const std::vector<std::vector<double>> shares = evenShares(plan, buckets);
    for (std::size_t level = 0; level < misses.size(); ++level) {
        const std::vector<double>& bySlot = misses[level];
        std::vector<std::vector<double>> firsts(bySlot.size(), std::vector<double>(buckets));
        std::vector<double> allFirsts(bySlot.size());
        for (const auto& [slot, time, lines] : firstTouchesByLevel[level]) {
            firsts[slot][std::clamp(static_cast<int>(time * buckets), 0, buckets - 1)] += lines;
            allFirsts[slot] += lines;
        }
        for (int at = 0; at < buckets; ++at) {
            std::vector<std::int64_t>& byArray =
                result[at].misses.emplace_back(plan.arrayBytes.size());
            for (std::size_t slot = 0; slot < bySlot.size(); ++slot) {
                if (bySlot[slot] <= 0)
                    continue;
                // Prefetching, or longer lines, can leave fewer misses than first touches.
                const double kept = std::min(1.0, bySlot[slot] / std::max(allFirsts[slot], 1e-9));
                byArray[*plan.slotOwners[slot].array] +=
                    roundedCount(kept * firsts[slot][at] +
                                 (bySlot[slot] - kept * allFirsts[slot]) * shares[slot][at]);
            }
        }
    }
    return result;
}

} // namespace tilescope::inline model::inline cpu
