#include "core/schedule/sites.h"

#include <algorithm>

namespace tilescope::inline schedule {
namespace {

/// What is known wherever some conditions have been passed.
struct Assumptions {
    std::vector<Guard> guards;
    bool dependsOnData = false;

    [[nodiscard]] Assumptions with(const Expr& condition, bool holds) const
    {
        Assumptions more = *this;
        if (isAffine(condition))
            more.guards.push_back({&condition, holds});
        else if (condition.op == Operator::Not)
            return with(condition.operands[0], !holds);
        else if (condition.op == (holds ? Operator::And : Operator::Or))
            return with(condition.operands[0], holds).with(condition.operands[1], holds);
        else
            more.dependsOnData = true;
        return more;
    }
};

class Collector {
public:
    explicit Collector(const Nest& nest) : m_scopeDepths(nest.arrays.size())
    {
        int place = 0;
        visit(nest.body, {}, place);
    }

    std::vector<Site> statements;
    std::vector<Site> tests;

private:
    void visit(const Block& block, const Assumptions& known, int& place, const If* parent = nullptr)
    {
        for (const Node& node : block) {
            if (const auto* statement = node.as<Statement>())
                visit(*statement, known, place++, parent);
            else if (const auto* loop = node.as<Loop>())
                visit(*loop, known, place++);
            else if (const auto* branch = node.as<If>())
                visit(*branch, known, place);
            else if (const auto* declare = node.as<Declare>())
                m_scopeDepths[declare->array] = static_cast<int>(m_here.loops.size());
        }
    }

    void visit(const Loop& loop, const Assumptions& known, int place)
    {
        m_here.loops.push_back(&loop);
        m_here.time.emplace_back(place);
        m_here.time.push_back(Index::variable(loop.id) * (loop.step > 0 ? 1 : -1));
        int innerPlace = 0;
        visit(loop.body, known, innerPlace);
        m_here.loops.pop_back();
        m_here.time.resize(2 * m_here.loops.size());
    }

    void visit(const If& branch, const Assumptions& known, int& place)
    {
        const std::size_t outerReads = m_here.accesses.size();
        if (!isAffine(branch.condition)) {
            Site test = siteAt(known, place++);
            test.accesses.clear();
            addReads(test, branch.condition, {.dependsOnData = known.dependsOnData});
            m_here.accesses.insert(m_here.accesses.end(), test.accesses.begin(),
                                   test.accesses.end());
            tests.push_back(std::move(test));
        }
        visit(branch.then, known.with(branch.condition, true), place, &branch);
        visit(branch.otherwise, known.with(branch.condition, false), place);
        m_here.accesses.resize(outerReads);
    }

    void visit(const Statement& statement, const Assumptions& known, int place, const If* parent)
    {
        Site& site = statements.emplace_back(siteAt(known, place));
        site.statement = &statement;
        if (statement.role == Statement::Role::Prefetch)
            return;
        const Assumptions own{.dependsOnData = known.dependsOnData};
        for (const Expr& subscript : statement.target.operands)
            addReads(site, subscript, own);
        if (statement.op != Operator::None)
            add(site, statement.target, false, own);
        addReads(site, statement.value, own);
        add(site, statement.target, true, own);
        for (const Expr& target : statement.chainedTargets) {
            for (const Expr& subscript : target.operands)
                addReads(site, subscript, own);
            add(site, target, true, own);
        }
        if (const auto reduction = reductionOf(statement, parent))
            for (SiteAccess& access : site.accesses)
                if (access.isWrite ||
                    std::ranges::count(reduction->accumulators, access.reference) > 0)
                    access.reduction = reduction->kind;
    }

    [[nodiscard]] Site siteAt(const Assumptions& known, int place) const
    {
        Site site = m_here;
        site.guards = known.guards;
        site.time.emplace_back(place);
        return site;
    }

    void addReads(Site& site, const Expr& expr, const Assumptions& known) const
    {
        const bool chooses =
            expr.kind == Expr::Kind::Select || expr.op == Operator::And || expr.op == Operator::Or;
        for (std::size_t at = 0; at < expr.operands.size(); ++at) {
            const bool firstHolds = at == 1 && expr.op != Operator::Or;
            if (chooses && at > 0)
                addReads(site, expr.operands[at], known.with(expr.operands[0], firstHolds));
            else
                addReads(site, expr.operands[at], known);
        }
        if (expr.kind == Expr::Kind::Reference)
            add(site, expr, false, known);
    }

    void add(Site& site, const Expr& reference, bool isWrite, const Assumptions& known) const
    {
        site.accesses.push_back(
            {.reference = &reference,
             .isWrite = isWrite,
             .mayBeSkipped = known.dependsOnData,
             .isUncertain = known.dependsOnData || !hasAffineSubscripts(reference),
             .depth = static_cast<int>(site.loops.size()),
             .scopeDepth = m_scopeDepths[reference.array],
             .guards = known.guards});
    }

    Site m_here;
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

std::vector<Site> sitesOf(const Nest& nest)
{
    return Collector(nest).statements;
}

std::vector<Site> testsOf(const Nest& nest)
{
    return Collector(nest).tests;
}

} // namespace tilescope::inline schedule
