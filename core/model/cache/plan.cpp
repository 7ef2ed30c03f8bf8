#include "core/model/cache/plan.h"

#include "core/nest/walk.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope {
namespace {

using NodeKind = PlanNode::Kind;

constexpr std::int64_t kPageBytes = 4096;
/// A loop this short costs more to start than to write out.
constexpr std::int64_t kShortTrips = 4;
constexpr std::int64_t kMostFlatSites = 256;

/// `upper - lower`, taken into a minimum so that variables cancel: `min(t + 8, N) - t` becomes
/// `min(8, N - t)`. Missing unless that shows a constant limit, as a tile's loop has.
std::optional<Index> tileWidth(const Index& lower, const Index& upper)
{
    Index width = upper - lower;
    if (width.isConstant())
        return width;
    for (const Index::Term& term : width.terms()) {
        if (term.kind != Index::Term::Kind::Min || term.coefficient != 1)
            continue;
        std::vector<Index> operands = term.operands;
        for (Index& operand : operands)
            operand = operand + width - Index::rebuilt(term, term.operands);
        if (std::ranges::any_of(operands, &Index::isConstant))
            return Index::rebuilt(term, operands);
    }
    return std::nullopt;
}

/// Whether the variable decides which statements below the node run.
bool steers(LoopId variable, const PlanNode& node)
{
    const auto uses = [&](const Index& index) { return index.uses(variable); };
    return uses(node.lower) || uses(node.upper) || std::ranges::any_of(node.tests, uses) ||
           std::ranges::any_of(node.body,
                               [&](const PlanNode& child) { return steers(variable, child); });
}

bool boundsUse(LoopId variable, const PlanNode& node)
{
    return node.lower.uses(variable) || node.upper.uses(variable) ||
           std::ranges::any_of(node.body,
                               [&](const PlanNode& child) { return boundsUse(variable, child); });
}

bool slopes(LoopId variable, const PlanNode& node)
{
    return node.lower.coefficientOf(variable) != 0 || node.upper.coefficientOf(variable) != 0 ||
           std::ranges::any_of(node.body,
                               [&](const PlanNode& child) { return slopes(variable, child); });
}

class Planner {
public:
    Planner(const Nest& nest, int cores)
        : m_nest(nest),
          m_addresses(nest, AddressMap::kCpuAlignmentBytes),
          m_cores(cores),
          m_sourceRanges(loopRanges(nest)),
          m_values(nest.loopCount),
          m_isPerCore(nest.arrays.size())
    {
    }

    Plan plan() &&
    {
        m_plan.variableCount = m_nest.loopCount + 1;
        for (ReferenceId reference = 0; reference < m_nest.referenceCount; ++reference)
            m_plan.slotOwners.push_back({reference});
        forEachExpr(m_nest.body, [&](const Expr& expr) { addSlot(expr); });
        for (ArrayId array = 0; array < std::ssize(m_nest.arrays); ++array) {
            const ArrayPlacement& placement = m_addresses.placementOf(array);
            const std::int64_t end = placement.baseAddress + placement.sizeBytes;
            m_plan.arrayBytes.push_back({placement.baseAddress, end - 1});
            m_plan.endAddress = std::max(m_plan.endAddress, ceilDiv(end, kPageBytes) * kPageBytes);
        }
        m_plan.root = {.variable = m_nest.loopCount};
        lower(m_nest.body, m_plan.root);
        return std::move(m_plan);
    }

private:
    [[nodiscard]] bool isInMemory(const Expr& expr) const
    {
        return expr.kind == Expr::Kind::Reference &&
               m_nest.arrays[expr.array].space != Space::Register;
    }

    void addSlot(const Expr& expr)
    {
        if (!isInMemory(expr))
            return;
        if (!m_plan.slotOwners[expr.reference].array)
            m_plan.slotOwners[expr.reference].array = expr.array;
        else if (m_plan.slotOf(expr) == std::ssize(m_plan.slotOwners))
            m_plan.slotOwners.push_back({expr.reference, expr.array});
    }

    /// In the plan's variables.
    [[nodiscard]] Index translated(const Index& index) const
    {
        return simplified(index, m_sourceRanges).substituted([&](LoopId id) {
            return m_values[id];
        });
    }

    /// Fills the parent's body. Returns how many sites that makes with short loops written out.
    std::int64_t lower(const Block& block, PlanNode& parent)
    {
        parent.firstSite = static_cast<int>(m_plan.sites.size());
        std::int64_t flatSites = 0;
        for (const Node& node : block) {
            if (const auto* statement = node.as<Statement>())
                flatSites += addAccesses(accessesOf(*statement), statement, parent);
            else if (const auto* loop = node.as<Loop>())
                flatSites += addLoop(*loop, parent);
            else if (const auto* branch = node.as<If>())
                flatSites += addBranch(*branch, parent);
            else if (const auto* declare = node.as<Declare>())
                m_isPerCore[declare->array] = m_isInSharedLoop;
        }
        parent.endSite = static_cast<int>(m_plan.sites.size());
        return flatSites;
    }

    std::int64_t addAccesses(const std::vector<Access>& accesses, const Statement* statement,
                             PlanNode& parent)
    {
        PlanNode node{
            .kind = NodeKind::Statement, .variable = m_nest.loopCount, .statement = statement};
        node.firstSite = static_cast<int>(m_plan.sites.size());
        for (const Access& access : accesses) {
            if (!isInMemory(*access.reference))
                continue;
            Expr reference = *access.reference;
            for (Expr& subscript : reference.operands) {
                if (subscript.kind != Expr::Kind::Index)
                    subscript = indexExpr(0);
            }
            m_plan.sites.push_back({translated(m_addresses.addressOf(reference)), reference.array,
                                    m_plan.slotOf(reference), access.isWrite,
                                    m_isPerCore[reference.array]});
        }
        node.endSite = static_cast<int>(m_plan.sites.size());
        parent.body.push_back(node);
        return std::max(1, node.endSite - node.firstSite);
    }

    std::int64_t addBranch(const If& branch, PlanNode& parent)
    {
        PlanNode guard{.kind = NodeKind::Guard, .variable = m_nest.loopCount};
        std::int64_t flatSites = 0;
        if (isAffine(branch.condition)) {
            guard.condition = branch.condition;
        } else {
            guard.condition = indexExpr(1);
            flatSites += addAccesses(accessesOf(branch.condition), nullptr, parent);
        }
        forEachPart(guard.condition, [&](Expr& part) {
            if (part.kind == Expr::Kind::Index)
                part.index = translated(part.index);
        });
        collectTests(guard.condition, guard.tests);
        for (const bool runsIf : {true, false}) {
            PlanNode side = guard;
            side.runsIf = runsIf;
            flatSites += lower(runsIf ? branch.then : branch.otherwise, side);
            if (!side.body.empty())
                parent.body.push_back(std::move(side));
        }
        return flatSites;
    }

    static void collectTests(const Expr& condition, std::vector<Index>& tests)
    {
        if (condition.kind == Expr::Kind::Index) {
            tests.push_back(condition.index);
        } else if (condition.op == Operator::And || condition.op == Operator::Or ||
                   condition.op == Operator::Not) {
            for (const Expr& operand : condition.operands)
                collectTests(operand, tests);
        } else {
            tests.push_back(condition.operands[0].index - condition.operands[1].index);
        }
    }

    /// Makes the loop count upwards in ones. A loop over a tile counts from 0, so that the tile's
    /// own variable shows in the addresses.
    void setBounds(const Loop& loop, PlanNode& node)
    {
        const Index lower = translated(loop.lower);
        const Index upper = translated(loop.upper);
        const Index first = loop.step > 0 ? lower : upper - 1;
        const Index variable = Index::variable(loop.id);
        const std::optional<Index> width = tileWidth(lower, upper);
        if (std::abs(loop.step) > 1 || (width && first.isLinear())) {
            node.upper = ceilDiv(width.value_or(upper - lower), std::abs(loop.step));
            m_values[loop.id] = first + variable * loop.step;
        } else {
            node.lower = loop.step > 0 ? lower : -upper + 1;
            node.upper = loop.step > 0 ? upper : -lower + 1;
            m_values[loop.id] = variable * loop.step;
        }
    }

    std::int64_t addLoop(const Loop& loop, PlanNode& parent)
    {
        PlanNode node{.variable = loop.id, .loop = &loop};
        setBounds(loop, node);
        const bool wasInSharedLoop = m_isInSharedLoop;
        node.isShared = loop.mode == Loop::Mode::Parallel && m_cores > 1 && !wasInSharedLoop;
        m_isInSharedLoop = wasInSharedLoop || node.isShared;
        const std::int64_t flatSites = lower(loop.body, node);
        m_isInSharedLoop = wasInSharedLoop;
        if (node.body.empty())
            return 0;

        node.isFlat = flatSites <= kMostFlatSites && !boundsUse(loop.id, node);
        node.steersBody = steers(loop.id, node);
        node.isSloped = slopes(loop.id, node);
        node.isStack = !node.isFlat && isStack(node);
        const std::int64_t trips = mostTrips(loop, m_sourceRanges);
        const bool isShort = node.isFlat && !node.isShared && trips <= kShortTrips;
        parent.body.push_back(std::move(node));
        return isShort ? flatSites * trips : kMostFlatSites + 1;
    }

    [[nodiscard]] bool isStack(const PlanNode& node) const
    {
        const PlanNode& row = node.body.front();
        if (node.body.size() > 1 || !row.isFlat || row.isShared || node.steersBody)
            return false;
        for (const AccessSite& site : m_plan.sitesIn(node)) {
            const Index& address = site.address;
            const Index along =
                Index::variable(node.variable) * address.coefficientOf(node.variable);
            if ((address - along).uses(node.variable))
                return false;
        }
        return true;
    }

    const Nest& m_nest;
    AddressMap m_addresses;
    int m_cores;
    std::vector<Range> m_sourceRanges;
    std::vector<Index> m_values; ///< Each of the nest's variables, in terms of the plan's.
    std::vector<bool> m_isPerCore;
    bool m_isInSharedLoop = false;
    Plan m_plan;
};

} // namespace

int Plan::slotOf(const Expr& reference) const
{
    const auto found =
        std::find_if(slotOwners.begin() + reference.reference, slotOwners.end(), [&](auto& slot) {
            return slot.reference == reference.reference && slot.array == reference.array;
        });
    return static_cast<int>(found - slotOwners.begin());
}

bool Plan::isWrittenIn(const PlanNode& node, ArrayId array) const
{
    return std::ranges::any_of(
        sitesIn(node), [&](const AccessSite& site) { return site.isWrite && site.array == array; });
}

Plan planOf(const Nest& nest, int cores)
{
    return Planner(nest, cores).plan();
}

} // namespace tilescope
