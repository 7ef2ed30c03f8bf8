#include "core/analysis/inequalities.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numeric>

namespace tilescope::inline analysis {
namespace {

using Term = Index::Term;
using Kind = Term::Kind;

/// Past these sizes, elimination gives up.
constexpr std::size_t kMostRows = 256;
constexpr std::int64_t kLargestEntry = std::int64_t{1} << 56;

Index without(const Index& index, const Term& term)
{
    return index - Index::rebuilt(term, term.operands);
}

/// Inequalities over the rationals, in which each variable, division, minimum and maximum is an
/// unknown of its own.
class InequalitySystem {
public:
    void add(const Index& index)
    {
        Row row{index.constant()};
        for (const Term& term : index.terms()) {
            const std::size_t column = columnOf(term);
            row.resize(std::max(row.size(), column + 1));
            row[column] = term.coefficient;
        }
        m_rows.push_back(std::move(row));
    }

    [[nodiscard]] bool isContradictory()
    {
        for (Row& row : m_rows)
            row.resize(m_unknowns.size() + 1);
        while (const std::size_t column = cheapestColumn())
            if (!eliminate(column))
                return false;
        return std::ranges::any_of(m_rows, [](const Row& row) { return row[0] < 0; });
    }

private:
    using Row = std::vector<std::int64_t>; ///< The constant, then the coefficients.

    std::size_t columnOf(Term term)
    {
        term.coefficient = 1;
        const std::size_t at = std::ranges::find(m_unknowns, term) - m_unknowns.begin();
        if (at == m_unknowns.size()) {
            m_unknowns.push_back(term);
            if (term.kind != Kind::Variable)
                addMeaningOf(term);
        }
        return at + 1;
    }

    void addMeaningOf(const Term& term)
    {
        const Index atom = Index::rebuilt(term, term.operands);
        if (term.kind == Kind::Min || term.kind == Kind::Max) {
            for (const Index& operand : term.operands)
                add(term.kind == Kind::Min ? operand - atom : atom - operand);
            return;
        }
        const Index remainder =
            term.kind == Kind::FloorMod ? atom : term.operands[0] - atom * term.divisor;
        add(remainder);
        add(Index(term.divisor - 1) - remainder);
    }

    /// The unknown whose elimination makes the fewest rows, or 0 if none is left.
    [[nodiscard]] std::size_t cheapestColumn() const
    {
        std::size_t cheapest = 0;
        int fewest = std::numeric_limits<int>::max();
        for (std::size_t column = 1; column <= m_unknowns.size(); ++column) {
            int lower = 0;
            int upper = 0;
            for (const Row& row : m_rows) {
                lower += row[column] > 0 ? 1 : 0;
                upper += row[column] < 0 ? 1 : 0;
            }
            if (lower + upper > 0 && lower * upper < fewest) {
                fewest = lower * upper;
                cheapest = column;
            }
        }
        return cheapest;
    }

    bool eliminate(std::size_t column)
    {
        const auto involved =
            std::ranges::partition(m_rows, [&](const Row& row) { return row[column] == 0; });
        const std::vector<Row> bounds(involved.begin(), involved.end());
        m_rows.erase(involved.begin(), involved.end());
        for (const Row& lower : bounds)
            for (const Row& upper : bounds)
                if (lower[column] > 0 && upper[column] < 0 && !addSum(lower, upper, column))
                    return false;
        return true;
    }

    bool addSum(const Row& lower, const Row& upper, std::size_t column)
    {
        Row sum(lower.size());
        std::int64_t common = 0;
        for (std::size_t at = 0; at < sum.size(); ++at) {
            const std::int64_t a = saturatedProduct(lower[at], -upper[column]);
            const std::int64_t b = saturatedProduct(upper[at], lower[column]);
            if (std::max(std::abs(a), std::abs(b)) > kLargestEntry)
                return false;
            sum[at] = a + b;
            common = at == 0 ? 0 : std::gcd(common, sum[at]);
        }
        if (common == 0 && sum[0] >= 0)
            return true;
        // The unknowns are integers, so the constant may be rounded down.
        for (std::int64_t& entry : sum)
            entry = floorDiv(entry, std::max<std::int64_t>(common, 1));
        if (std::ranges::find(m_rows, sum) == m_rows.end())
            m_rows.push_back(std::move(sum));
        return m_rows.size() <= kMostRows;
    }

    std::vector<Term> m_unknowns;
    std::vector<Row> m_rows;
};

void addVariables(const Index& index, std::vector<LoopId>& variables)
{
    for (const Term& term : index.terms()) {
        if (term.kind == Kind::Variable && std::ranges::count(variables, term.loop) == 0)
            variables.push_back(term.loop);
        for (const Index& operand : term.operands)
            addVariables(operand, variables);
    }
}

/// The facts that share a variable with the claim, directly or through other facts.
std::vector<const Index*> factsAbout(const Index& claim, const Constraints& facts)
{
    std::vector<LoopId> variables;
    addVariables(claim, variables);
    std::vector<const Index*> related;
    for (std::size_t next = 0; next < variables.size(); ++next) {
        for (const Index& fact : facts) {
            if (fact.uses(variables[next]) && std::ranges::count(related, &fact) == 0) {
                related.push_back(&fact);
                addVariables(fact, variables);
            }
        }
    }
    return related;
}

void collect(const Expr& condition, bool holds, Inequalities& found)
{
    const Operator op = condition.op;
    if (op == Operator::Not || op == (holds ? Operator::And : Operator::Or)) {
        for (const Expr& part : condition.operands)
            collect(part, holds != (op == Operator::Not), found);
        return;
    }
    if (op >= Operator::And || !isAffine(condition)) {
        found.areComplete = false;
        return;
    }
    const Index excess = op == Operator::None
                             ? condition.index
                             : condition.operands[0].index - condition.operands[1].index;
    if (op >= Operator::Less && op <= Operator::GreaterEqual) {
        const bool isStrict = op == Operator::Less || op == Operator::Greater;
        const Index slack = (op >= Operator::Greater ? excess : -excess) - (isStrict ? 1 : 0);
        found.atLeastZero.push_back(holds ? slack : -slack - 1);
    } else if (holds == (op == Operator::Equal)) {
        found.atLeastZero.insert(found.atLeastZero.end(), {excess, -excess});
    } else {
        found.notZero.push_back(excess);
    }
}

} // namespace

Inequalities inequalitiesOf(const Expr& condition, bool holds)
{
    Inequalities found;
    collect(condition, holds, found);
    return found;
}

std::vector<Index> minimumOperandsOf(const Index& index)
{
    for (const Term& term : index.terms()) {
        const std::int64_t sign = term.coefficient > 0 ? 1 : -1;
        std::vector<Index> choices;
        if (term.kind == (sign > 0 ? Kind::Min : Kind::Max)) {
            choices = term.operands;
        } else if (term.kind == Kind::FloorDiv) {
            for (const Index& operand : minimumOperandsOf(term.operands[0] * sign))
                choices.push_back(floorDiv(operand * sign, term.divisor));
        }
        if (choices.size() < 2)
            continue;
        std::vector<Index> operands;
        for (const Index& choice : choices)
            for (Index& operand :
                 minimumOperandsOf(without(index, term) + choice * term.coefficient))
                operands.push_back(std::move(operand));
        return operands;
    }
    return {index};
}

void addConstraint(Constraints& constraints, const Index& index)
{
    for (Index operand : minimumOperandsOf(index)) {
        std::int64_t common = 0;
        for (const Term& term : operand.terms())
            common = std::gcd(common, term.coefficient);
        if (common > 1)
            operand = floorDiv(operand, common);
        const auto division = std::ranges::find_if(operand.terms(), [](const Term& term) {
            return term.kind == Kind::FloorDiv && std::abs(term.coefficient) == 1;
        });
        if (division != operand.terms().end()) {
            const Index rest = without(operand, *division) * division->divisor;
            addConstraint(constraints, division->coefficient > 0 ? rest + division->operands[0]
                                                                 : rest + (division->divisor - 1) -
                                                                       division->operands[0]);
        } else if (!operand.isConstant() || operand.constant() < 0) {
            constraints.push_back(std::move(operand));
        }
    }
}

void addBounds(Constraints& constraints, const Loop& loop)
{
    const Index variable = Index::variable(loop.id);
    addConstraint(constraints, variable - loop.lower);
    addConstraint(constraints, loop.upper - 1 - variable);
}

bool addCondition(Constraints& constraints, const Expr& condition, bool holds)
{
    const Inequalities found = inequalitiesOf(condition, holds);
    for (const Index& index : found.atLeastZero)
        addConstraint(constraints, index);
    return found.areExact();
}

bool implies(const Constraints& facts, const Index& claim)
{
    Constraints parts;
    addConstraint(parts, claim);
    return std::ranges::all_of(parts, [&](const Index& part) {
        InequalitySystem system;
        system.add(-part - 1);
        for (const Index* fact : factsAbout(part, facts))
            system.add(*fact);
        return system.isContradictory();
    });
}

} // namespace tilescope::inline analysis
