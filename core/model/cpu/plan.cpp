#include "core/model/cpu/plan.h"

#include "core/analysis/sites.h"
#include "core/model/cpu/affine_forms.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope::inline model::inline cpu {
namespace {

using NodeKind = PlanNode::Kind;

constexpr std::int64_t kPageBytes = 4096;
/// A loop this short is cheaper to unroll than to start.
constexpr std::int64_t kShortTrips = 4;
constexpr std::int64_t kMostFlatSites = 256;

/// `upper - lower`, with the subtraction moved inside a minimum so that variables cancel:
/// `min(t + 8, N) - t` becomes `min(8, N - t)`. Nothing unless the result has a constant bound, as
/// the loop within a tile does.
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

class Planner {
public:
    Planner(const Nest& nest, int cores, DataBranches branches, bool needsProofs)
        : m_nest(nest),
          m_sites(nest),
          m_addresses(nest, AddressMap::kCpuAlignmentBytes),
          m_cores(cores),
          m_branches(branches),
          m_needsProofs(needsProofs),
          m_sourceRanges(loopRanges(nest)),
          m_values(nest.loopCount),
          m_isPerCore(nest.arrays.size())
    {
    }

    Plan plan() &&
    {
        m_plan.variableCount = m_nest.loopCount + 1;
        m_plan.referenceCount = m_nest.referenceCount;
        for (ReferenceId reference = 0; reference < m_nest.referenceCount; ++reference)
            m_plan.slotOwners.push_back({reference});
        for (const Site& site : m_sites.all())
            for (const SiteAccess& access : site.accesses)
                if (access.isInMemory)
                    addSlot(*access.reference);
        for (ArrayId array = 0; array < std::ssize(m_nest.arrays); ++array) {
            const ArrayPlacement& placement = m_addresses.placementOf(array);
            const std::int64_t end = placement.baseAddress + placement.sizeBytes;
            m_plan.arrayBytes.push_back({placement.baseAddress, end - 1});
            m_plan.endAddress = std::max(m_plan.endAddress, ceilDiv(end, kPageBytes) * kPageBytes);
        }
        m_plan.guessesBranches = hasJumps(m_nest.body);
        m_plan.root = {.variable = m_nest.loopCount};
        lower(m_nest.body, m_plan.root);
        m_plan.loopValues = std::move(m_values);
        return std::move(m_plan);
    }

private:
    void addSlot(const Expr& expr)
    {
        if (!m_plan.slotOwners[expr.reference].array)
            m_plan.slotOwners[expr.reference].array = expr.array;
        else if (m_plan.slotOf(expr) == std::ssize(m_plan.slotOwners))
            m_plan.slotOwners.push_back({expr.reference, expr.array});
    }

    /// Rewrites an index of the nest in the plan's variables.
    [[nodiscard]] Index translated(const Index& index) const
    {
        return simplified(index, m_sourceRanges).substituted([&](LoopId id) {
            return m_values[id];
        });
    }

    /// Fills the parent's body. Returns its number of sites once short loops are unrolled.
    std::int64_t lower(const Block& block, PlanNode& parent)
    {
        parent.firstSite = static_cast<int>(m_plan.sites.size());
        std::int64_t flatSites = 0;
        for (const Node& node : block) {
            if (const auto* statement = node.as<Statement>())
                flatSites += std::max(1, addAccesses(m_sites.of(*statement), parent));
            else if (const auto* loop = node.as<Loop>())
                flatSites += addLoop(*loop, parent);
            else if (const auto* branch = node.as<If>())
                flatSites += addBranch(*branch, parent);
            else if (const auto* declare = node.as<Declare>())
                m_isPerCore[declare->array] = m_isInParallelLoop;
        }
        parent.endSite = static_cast<int>(m_plan.sites.size());
        return flatSites;
    }

    /// Makes a statement node of the latest sites, which no child of the parent covers yet.
    void closeStatement(const Statement* statement, PlanNode& parent) const
    {
        const int firstSite = parent.body.empty() ? parent.firstSite : parent.body.back().endSite;
        if (!statement && firstSite == siteCount())
            return;
        parent.body.push_back({.kind = NodeKind::Statement,
                               .firstSite = firstSite,
                               .endSite = siteCount(),
                               .variable = m_nest.loopCount,
                               .statement = statement});
    }

    [[nodiscard]] int siteCount() const { return static_cast<int>(m_plan.sites.size()); }

    void addSite(Expr reference, bool isWrite)
    {
        if (!hasAffineSubscripts(reference) || (m_needsProofs && !reference.provedInBounds))
            m_plan.guessedArrays.insert(reference.array);
        for (Expr& subscript : reference.operands) {
            if (subscript.kind != Expr::Kind::Index)
                subscript = indexExpr(0);
        }
        m_plan.sites.push_back({translated(m_addresses.addressOf(reference)), reference.array,
                                m_plan.slotOf(reference), isWrite, m_isPerCore[reference.array]});
    }

    /// Returns how many sites the statement or the test adds to the plan.
    int addAccesses(const Site& site, PlanNode& parent)
    {
        const int firstSite = siteCount();
        std::vector<Access> accesses;
        std::ranges::copy_if(site.accesses, std::back_inserter(accesses), &SiteAccess::isInMemory);
        addAccesses(accesses, 0, parent);
        closeStatement(site.statement, parent);
        for (PlanSite& added : std::span(m_plan.sites).subspan(firstSite))
            added.source = site.number;
        return siteCount() - firstSite;
    }

    /// The accesses share their first `depth` conditions, and the parent is already under those.
    void addAccesses(std::span<const Access> accesses, std::size_t depth, PlanNode& parent)
    {
        for (auto next = accesses.begin(); next != accesses.end();) {
            const auto first = next++;
            if (first->conditions.size() == depth || m_branches == DataBranches::First) {
                addSite(*first->reference, first->isWrite);
                continue;
            }
            while (next != accesses.end() && next->conditions.size() > depth &&
                   next->conditions[depth] == first->conditions[depth])
                ++next;
            addGuarded({first, next}, depth, parent);
        }
    }

    /// The accesses also share condition number `depth`.
    void addGuarded(std::span<const Access> accesses, std::size_t depth, PlanNode& parent)
    {
        const auto [condition, runsIf] = accesses.front().conditions[depth];
        if (!isAffine(*condition)) {
            m_plan.guessesBranches = true;
            if (m_branches == DataBranches::Both)
                addAccesses(accesses, depth + 1, parent);
            return;
        }
        closeStatement(nullptr, parent);
        PlanNode guard = guardOf(*condition, runsIf);
        guard.firstSite = siteCount();
        addAccesses(accesses, depth + 1, guard);
        closeStatement(nullptr, guard);
        guard.endSite = siteCount();
        if (!guard.body.empty())
            parent.body.push_back(std::move(guard));
    }

    [[nodiscard]] PlanNode guardOf(const Expr& condition, bool runsIf) const
    {
        PlanNode guard{.kind = NodeKind::Guard,
                       .variable = m_nest.loopCount,
                       .condition = condition,
                       .runsIf = runsIf};
        forEachPart(guard.condition, [&](Expr& part) {
            if (part.kind == Expr::Kind::Index)
                part.index = translated(part.index);
        });
        collectTests(guard.condition, guard.tests);
        return guard;
    }

    std::int64_t addBranch(const If& branch, PlanNode& parent)
    {
        const bool isOnData = !isAffine(branch.condition);
        std::int64_t flatSites = addAccesses(m_sites.of(branch), parent);
        m_plan.guessesBranches |= isOnData;
        if (isOnData && m_branches == DataBranches::Neither)
            return flatSites;
        for (const bool runsIf : {true, false}) {
            PlanNode side = isOnData
                                ? guardOf(indexExpr(1), runsIf || m_branches == DataBranches::Both)
                                : guardOf(branch.condition, runsIf);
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

    /// Normalises the loop to count upwards in steps of 1. A loop within a tile counts from 0, so
    /// that the tile loop's variable appears in the addresses.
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
        if (loop.form == Loop::Form::Counted)
            setBounds(loop, node);
        const bool wasInParallelLoop = m_isInParallelLoop;
        node.isParallel = loop.mode == Loop::Mode::Parallel && m_cores > 1 && !wasInParallelLoop;
        m_isInParallelLoop = wasInParallelLoop || node.isParallel;
        const std::int64_t flatSites = lower(loop.body, node);
        m_isInParallelLoop = wasInParallelLoop;
        if (node.body.empty())
            return 0;

        node.isFlat = flatSites <= kMostFlatSites;
        const auto moves = [&](const Index& index) { return index.coefficientOf(loop.id) != 0; };
        forEachNode(node, [&](const PlanNode& inner) {
            node.isFlat &= !inner.lower.uses(loop.id) && !inner.upper.uses(loop.id);
            node.controlsBody |= isControlledBy(inner, loop.id);
            node.isTriangular |=
                moves(inner.lower) || moves(inner.upper) || std::ranges::any_of(inner.tests, moves);
        });
        node.hasUniformRows = !node.isFlat && hasUniformRows(node);
        const std::int64_t trips = mostTrips(loop, m_sourceRanges);
        const bool isShort = node.isFlat && !node.isParallel && trips <= kShortTrips;
        parent.body.push_back(std::move(node));
        return isShort ? flatSites * trips : kMostFlatSites + 1;
    }

    [[nodiscard]] bool hasUniformRows(const PlanNode& node) const
    {
        const PlanNode& row = node.body.front();
        if (node.body.size() > 1 || !row.isFlat || row.isParallel || node.controlsBody)
            return false;
        for (const PlanSite& site : m_plan.sitesIn(node)) {
            const Index& address = site.address;
            const Index along =
                Index::variable(node.variable) * address.coefficientOf(node.variable);
            if ((address - along).uses(node.variable))
                return false;
        }
        return true;
    }

    const Nest& m_nest;
    SiteTable m_sites;
    AddressMap m_addresses;
    int m_cores;
    DataBranches m_branches;
    bool m_needsProofs; ///< Whether a reference counts as guessed unless it is `provedInBounds`.
    std::vector<Range> m_sourceRanges;
    std::vector<Index> m_values; ///< Each of the nest's variables, in terms of the plan's.
    std::vector<bool> m_isPerCore;
    bool m_isInParallelLoop = false;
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
        sitesIn(node), [&](const PlanSite& site) { return site.isWrite && site.array == array; });
}

std::vector<std::int64_t> Plan::byArray(std::span<const std::int64_t> bySlot) const
{
    std::vector<std::int64_t> sums(arrayBytes.size());
    for (std::size_t slot = 0; slot < bySlot.size(); ++slot) {
        if (const std::optional<ArrayId> array = slotOwners[slot].array)
            sums[*array] = saturatedSum(sums[*array], bySlot[slot]);
    }
    return sums;
}

std::vector<std::int64_t> Plan::byReference(std::span<const std::int64_t> bySlot) const
{
    std::vector<std::int64_t> sums(referenceCount);
    for (std::size_t slot = 0; slot < bySlot.size(); ++slot)
        sums[slotOwners[slot].reference] += bySlot[slot];
    return sums;
}

bool Plan::usesManyCores() const
{
    return hasParallelLoop(root);
}

Plan planOf(const Nest& nest, int cores, DataBranches branches)
{
    if (isStatic(nest))
        return Planner(nest, cores, branches, false).plan();
    // Only a run can follow jumps. An open loop counts as one iteration in such a plan.
    if (hasJumps(nest.body))
        return Planner(nest, 1, branches, true).plan();
    auto rewritten = std::make_shared<const Nest>(withAffineForms(nest));
    Plan plan = Planner(*rewritten, cores, branches, true).plan();
    if (!plan.isExact() && plan.usesManyCores())
        plan = Planner(*rewritten, 1, branches, true).plan();
    plan.rewritten = std::move(rewritten);
    return plan;
}

bool isControlledBy(const PlanNode& node, LoopId variable)
{
    const auto uses = [&](const Index& index) { return index.uses(variable); };
    return uses(node.lower) || uses(node.upper) || std::ranges::any_of(node.tests, uses);
}

bool hasParallelLoop(const PlanNode& node)
{
    return node.isParallel || std::ranges::any_of(node.body, hasParallelLoop);
}

bool readsMemory(const Nest& nest, const Expr& expr)
{
    return std::ranges::any_of(accessesOf(expr), [&](const Access& access) {
        return nest.arrays[access.reference->array].space != Space::Register;
    });
}

} // namespace tilescope::inline model::inline cpu
