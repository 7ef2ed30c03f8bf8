#include "core/model/cpu/core_plans.h"

#include "core/model/cpu/execution_counts.h"

#include <map>

namespace tilescope::inline model::inline cpu {
namespace {

PlanNode guardAround(PlanNode node, const Index& test, LoopId unused)
{
    PlanNode guard{.kind = PlanNode::Kind::Guard,
                   .firstSite = node.firstSite,
                   .endSite = node.endSite,
                   .variable = unused,
                   .condition = conditionExpr(Operator::Greater, indexExpr(test), indexExpr(0)),
                   .tests = {test}};
    guard.body.push_back(std::move(node));
    return guard;
}

void keepShareOf(int core, int cores, PlanNode& node, LoopId unused)
{
    if (node.isParallel) {
        // As in `blockOfCore`: leftover iterations go to the first cores, one each.
        const Index first = node.lower;
        const Index trips = maximum(node.upper - first, 0);
        const auto startOf = [&](int each) {
            return first + floorDiv(trips, cores) * each + minimum(floorMod(trips, cores), each);
        };
        node.lower = startOf(core);
        node.upper = startOf(core + 1);
    } else if (hasParallelLoop(node)) {
        for (PlanNode& child : node.body)
            keepShareOf(core, cores, child, unused);
    } else if (core > 0) {
        node = guardAround(std::move(node), 0, unused);
    }
}

/// Turns `for v in 0..trips: body` into `for v in 0..block: for core: body`, with the loop over the
/// cores moved as far into the body as its bounds allow.
class Lockstep {
public:
    Lockstep(Plan& plan, int cores) : m_plan(plan), m_cores(cores), m_core(plan.variableCount++) {}

    void rewrite(PlanNode& node)
    {
        if (!node.isParallel) {
            for (PlanNode& child : node.body)
                rewrite(child);
            return;
        }
        node.isParallel = false;
        const Index width = node.upper - node.lower;
        if (!width.isConstant() || width.constant() < 2)
            return;
        const std::int64_t trips = width.constant();
        const std::int64_t block = ceilDiv(trips, m_cores);
        m_shared = &node;
        m_coresUsed = ceilDiv(trips, block);
        m_iteration = Index::variable(node.variable) + Index::variable(m_core) * block;
        m_left = trips % block == 0 ? std::nullopt : std::optional(node.upper - m_iteration);
        node.upper = node.lower + block;
        node.controlsBody = node.controlsBody || m_left;
        for (int site = node.firstSite; site < node.endSite; ++site)
            moveSite(m_plan.sites[site]);
        addCoreLoops(node);
    }

private:
    void moveSite(PlanSite& site)
    {
        site.address = site.address.substituted(m_shared->variable, m_iteration);
        if (!site.isPerCore)
            return;
        // The cores' private copies of the array are placed after all other arrays.
        constexpr std::int64_t kAlignment = AddressMap::kCpuAlignmentBytes;
        Range& bytes = m_plan.arrayBytes[site.array];
        if (!m_offsets.contains(site.array)) {
            const std::int64_t pitch = ceilDiv(bytes.size(), kAlignment) * kAlignment;
            m_offsets[site.array] = Index::variable(m_core) * pitch + m_plan.endAddress - bytes.low;
            bytes = {m_plan.endAddress, m_plan.endAddress + m_cores * pitch - 1};
            m_plan.endAddress = bytes.high + 1;
        }
        site.address = site.address + m_offsets[site.array];
        site.isPerCore = false;
    }

    void addCoreLoops(PlanNode& parent)
    {
        for (PlanNode& child : parent.body) {
            if (child.kind != PlanNode::Kind::Statement &&
                !isControlledBy(child, m_shared->variable)) {
                addCoreLoops(child);
                continue;
            }
            parent.hasUniformRows = false;
            forEachNode(child, [&](PlanNode& node) { moveBounds(node); });
            PlanNode loop{.firstSite = child.firstSite,
                          .endSite = child.endSite,
                          .variable = m_core,
                          .upper = m_coresUsed,
                          .loop = m_shared->loop,
                          .controlsBody = m_left || child.kind != PlanNode::Kind::Statement};
            loop.body.push_back(m_left
                                    ? guardAround(std::move(child), *m_left, m_plan.root.variable)
                                    : std::move(child));
            child = std::move(loop);
        }
        if (&parent == m_shared && m_left)
            parent.hasUniformRows = false;
    }

    void moveBounds(PlanNode& node) const
    {
        const auto move = [&](Index& index) {
            index = index.substituted(m_shared->variable, m_iteration);
        };
        move(node.lower);
        move(node.upper);
        std::ranges::for_each(node.tests, move);
        forEachPart(node.condition, [&](Expr& part) { move(part.index); });
    }

    Plan& m_plan;
    int m_cores;
    LoopId m_core;
    std::map<ArrayId, Index> m_offsets; ///< From an array's old address to each core's copy.

    const PlanNode* m_shared = nullptr;
    std::int64_t m_coresUsed = 1;
    Index m_iteration;           ///< The parallel loop's original variable.
    std::optional<Index> m_left; ///< The iterations left, if the last block is short.
};

} // namespace

Plan planOfCore(Plan plan, int core, int cores)
{
    keepShareOf(core, cores, plan.root, plan.root.variable);
    computeExecutionCounts(plan);
    return plan;
}

Plan lockstepPlanOf(Plan plan, int cores)
{
    Lockstep(plan, cores).rewrite(plan.root);
    computeExecutionCounts(plan);
    return plan;
}

} // namespace tilescope::inline model::inline cpu
