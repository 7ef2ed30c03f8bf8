#include "core/analysis/sites.h"

#include "core/ir/control_flow.h"

#include <algorithm>

namespace tilescope::inline analysis {
namespace {

/// Adds the affine conditions that follow from a guard. False if they leave a part to data.
bool addAffineParts(const Guard& guard, std::vector<Guard>& parts)
{
    const auto& [condition, holds] = guard;
    if (isAffine(*condition)) {
        parts.push_back(guard);
        return true;
    }
    const bool negates = condition->op == Operator::Not;
    if (negates || condition->op == (holds ? Operator::And : Operator::Or))
        for (const Expr& operand : condition->operands)
            addAffineParts({&operand, holds != negates}, parts);
    return false;
}

bool addAffineParts(const std::vector<Guard>& conditions, std::vector<Guard>& parts)
{
    bool areComplete = true;
    for (const Guard& guard : conditions)
        areComplete = addAffineParts(guard, parts) && areComplete;
    return areComplete;
}

class SiteCollector {
public:
    explicit SiteCollector(const Nest& nest)
        : m_nest(nest), m_hasJumps(hasJumps(nest.body)), m_scopeDepths(nest.arrays.size())
    {
        int place = 0;
        visit(nest.body, place);
    }

    std::vector<Site> sites;

private:
    void visit(const Block& block, int& place)
    {
        const bool mayJumpOverBlock = m_mayBeJumpedOver;
        for (std::size_t at = 0; at < block.size(); ++at) {
            m_here.path.push_back({&block, at});
            if (const auto* statement = block[at].as<Statement>())
                addSite(accessesOf(*statement), place++).statement = statement;
            else if (const auto* loop = block[at].as<Loop>())
                visit(*loop, place++);
            else if (const auto* branch = block[at].as<If>())
                visit(*branch, place);
            else if (const auto* declare = block[at].as<Declare>())
                m_scopeDepths[declare->array] = static_cast<int>(m_here.loops.size());
            m_here.path.pop_back();
            m_mayBeJumpedOver = m_mayBeJumpedOver || (m_hasJumps && canJumpOut({&block[at], 1}));
        }
        m_mayBeJumpedOver = mayJumpOverBlock;
    }

    void visit(const Loop& loop, int place)
    {
        m_here.loops.push_back(&loop);
        m_here.time.emplace_back(place);
        m_here.time.push_back(Index::variable(loop.id) * (loop.step > 0 ? 1 : -1));
        int innerPlace = 0;
        const bool mayJumpOverLoop = m_mayBeJumpedOver;
        m_mayBeJumpedOver |= m_hasJumps && loop.form != Loop::Form::Once && !runsAllTrips(loop);
        visit(loop.body, innerPlace);
        m_mayBeJumpedOver = mayJumpOverLoop;
        m_here.loops.pop_back();
        m_here.time.resize(2 * m_here.loops.size());
    }

    void visit(const If& branch, int& place)
    {
        addSite(accessesOf(branch.condition), place).branch = &branch;
        place += isAffine(branch.condition) ? 0 : 1;
        for (const bool holds : {true, false}) {
            m_here.conditions.push_back({&branch.condition, holds});
            visit(holds ? branch.then : branch.otherwise, place);
            m_here.conditions.pop_back();
        }
    }

    Site& addSite(std::vector<Access> accesses, int place)
    {
        Site& site = sites.emplace_back(m_here);
        site.number = static_cast<int>(sites.size()) - 1;
        site.time.emplace_back(place);
        const bool isReachedAffinely =
            addAffineParts(site.conditions, site.guards) && !m_mayBeJumpedOver;
        site.accesses.reserve(accesses.size());
        for (Access& made : accesses) {
            const Expr& reference = *made.reference;
            SiteAccess& access = site.accesses.emplace_back(SiteAccess{std::move(made)});
            access.site = site.number;
            access.isInMemory = m_nest.arrays[reference.array].space != Space::Register;
            access.mayBeSkipped =
                !addAffineParts(access.conditions, access.guards) || !isReachedAffinely;
            access.isUncertain = access.mayBeSkipped || !hasAffineSubscripts(reference);
            access.depth = static_cast<int>(site.loops.size());
            access.scopeDepth = m_scopeDepths[reference.array];
        }
        return site;
    }

    const Nest& m_nest;
    bool m_hasJumps;
    /// Whether a jump may skip the node that is being visited, in this or an earlier iteration.
    bool m_mayBeJumpedOver = false;
    Site m_here; ///< What lies around the node that is being visited.
    std::vector<int> m_scopeDepths;
};

} // namespace

bool passes(const std::vector<Guard>& guards, std::span<const std::int64_t> variables)
{
    return std::ranges::all_of(guards, [&](const Guard& guard) {
        return (evaluateAffine(*guard.condition, variables) != 0) == guard.holds;
    });
}

bool Site::isInside(LoopId loop) const
{
    return std::ranges::find(loops, loop, &Loop::id) != loops.end();
}

SiteTable::SiteTable(const Nest& nest) : m_nest(&nest), m_sites(SiteCollector(nest).sites)
{
    for (const Site& site : m_sites) {
        const void* statement = site.statement;
        m_numbers[statement ? statement : site.branch] = site.number;
    }
}

} // namespace tilescope::inline analysis
