#include "core/ir/index.h"

#include <algorithm>
#include <compare>
#include <numeric>
#include <tuple>

namespace tilescope::inline ir {
namespace {

using Term = Index::Term;
using TermKind = Term::Kind;

std::int64_t unsaturated(std::int64_t number)
{
    if (std::abs(number) == kIndexLimit)
        throw IndexOverflow();
    return number;
}

std::strong_ordering compareIndices(const Index& a, const Index& b);

/// Orders terms by all but their coefficients, so that like terms compare equal.
std::strong_ordering compareAtoms(const Term& a, const Term& b)
{
    const auto order = std::tie(a.kind, a.loop, a.divisor) <=> std::tie(b.kind, b.loop, b.divisor);
    if (std::is_neq(order))
        return order;
    return std::lexicographical_compare_three_way(
        a.operands.begin(), a.operands.end(), b.operands.begin(), b.operands.end(), compareIndices);
}

std::strong_ordering compareIndices(const Index& a, const Index& b)
{
    const auto order = std::lexicographical_compare_three_way(
        a.terms().begin(), a.terms().end(), b.terms().begin(), b.terms().end(),
        [](const Term& x, const Term& y) {
            const auto atoms = compareAtoms(x, y);
            return std::is_neq(atoms) ? atoms : x.coefficient <=> y.coefficient;
        });
    return std::is_neq(order) ? order : a.constant() <=> b.constant();
}

std::int64_t atomValue(const Term& term, std::span<const std::int64_t> variables)
{
    if (term.kind == TermKind::Variable)
        return variables[term.loop];
    std::int64_t value = term.operands.front().evaluate(variables);
    if (term.kind == TermKind::FloorDiv)
        return floorDiv(value, term.divisor);
    if (term.kind == TermKind::FloorMod)
        return floorMod(value, term.divisor);
    for (const Index& operand : std::span(term.operands).subspan(1)) {
        const std::int64_t other = operand.evaluate(variables);
        value = term.kind == TermKind::Min ? std::min(value, other) : std::max(value, other);
    }
    return value;
}

} // namespace

std::int64_t saturatedSum(std::int64_t a, std::int64_t b)
{
    std::int64_t sum = 0;
    if (__builtin_add_overflow(a, b, &sum))
        return a < 0 ? -kIndexLimit : kIndexLimit;
    return std::clamp(sum, -kIndexLimit, kIndexLimit);
}

std::int64_t saturatedProduct(std::int64_t a, std::int64_t b)
{
    std::int64_t product = 0;
    if (__builtin_mul_overflow(a, b, &product))
        return (a < 0) == (b < 0) ? kIndexLimit : -kIndexLimit;
    return std::clamp(product, -kIndexLimit, kIndexLimit);
}

bool Index::Term::operator==(const Term&) const = default;

Index::Index(Term term) : m_terms{std::move(term)} {}

Index Index::variable(LoopId loop)
{
    return Index(Term{.loop = loop});
}

Index Index::rebuilt(const Term& term, const std::vector<Index>& operands)
{
    if (term.kind == TermKind::Variable)
        return Index(term);
    Index atom = operands.front();
    if (term.kind == TermKind::FloorDiv)
        atom = floorDiv(atom, term.divisor);
    else if (term.kind == TermKind::FloorMod)
        atom = floorMod(atom, term.divisor);
    for (const Index& operand : std::span(operands).subspan(1))
        atom = extreme(term.kind, atom, operand);
    return atom * term.coefficient;
}

bool Index::isLinear() const
{
    return std::ranges::all_of(m_terms, [](const Term& term) { return term.operands.empty(); });
}

bool Index::uses(LoopId loop) const
{
    return std::ranges::any_of(m_terms, [loop](const Term& term) {
        if (term.kind == TermKind::Variable)
            return term.loop == loop;
        return std::ranges::any_of(term.operands, [loop](const Index& x) { return x.uses(loop); });
    });
}

std::int64_t Index::coefficientOf(LoopId loop) const
{
    for (const Term& term : m_terms)
        if (term.kind == TermKind::Variable && term.loop == loop)
            return term.coefficient;
    return 0;
}

std::int64_t Index::evaluate(std::span<const std::int64_t> variables) const
{
    std::int64_t value = m_constant;
    for (const Term& term : m_terms)
        value += term.coefficient * atomValue(term, variables);
    return value;
}

Index Index::substituted(const std::function<Index(LoopId)>& replacement) const
{
    Index result = m_constant;
    for (const Term& term : m_terms) {
        if (term.kind == TermKind::Variable) {
            result = result + replacement(term.loop) * term.coefficient;
            continue;
        }
        std::vector<Index> operands = term.operands;
        for (Index& operand : operands)
            operand = operand.substituted(replacement);
        result = result + rebuilt(term, operands);
    }
    return result;
}

Index Index::substituted(LoopId loop, const Index& replacement) const
{
    if (!uses(loop))
        return *this;
    return substituted([&](LoopId other) { return other == loop ? replacement : variable(other); });
}

Index operator+(const Index& a, const Index& b)
{
    Index sum = a;
    sum.m_constant = unsaturated(saturatedSum(a.m_constant, b.m_constant));
    for (const Term& term : b.m_terms) {
        const auto place = std::ranges::find_if(sum.m_terms, [&](const Term& other) {
            return std::is_gteq(compareAtoms(other, term));
        });
        if (place == sum.m_terms.end() || std::is_neq(compareAtoms(*place, term))) {
            sum.m_terms.insert(place, term);
            continue;
        }
        place->coefficient = unsaturated(saturatedSum(place->coefficient, term.coefficient));
        if (place->coefficient == 0)
            sum.m_terms.erase(place);
    }
    return sum;
}

Index operator*(const Index& a, std::int64_t factor)
{
    if (factor == 0)
        return 0;
    Index product = a;
    product.m_constant = unsaturated(saturatedProduct(a.m_constant, factor));
    for (Term& term : product.m_terms)
        term.coefficient = unsaturated(saturatedProduct(term.coefficient, factor));
    return product;
}

Index operator-(const Index& a)
{
    return a * -1;
}

Index operator-(const Index& a, const Index& b)
{
    return a + -b;
}

Index floorDiv(const Index& a, std::int64_t divisor)
{
    // Terms that the divisor divides come out whole: (8*io + ii) / 8 is io + ii / 8.
    Index whole;
    Index rest = a.m_constant;
    std::int64_t common = divisor;
    for (Term term : a.m_terms) {
        if (term.coefficient % divisor == 0) {
            term.coefficient /= divisor;
            whole.m_terms.push_back(std::move(term));
        } else {
            common = std::gcd(common, term.coefficient);
            rest.m_terms.push_back(std::move(term));
        }
    }
    if (rest.isConstant())
        return whole + floorDiv(rest.m_constant, divisor);
    rest.m_constant = floorDiv(rest.m_constant, common);
    for (Term& term : rest.m_terms)
        term.coefficient /= common;
    return whole +
           Index(Term{.kind = TermKind::FloorDiv, .divisor = divisor / common, .operands = {rest}});
}

Index ceilDiv(const Index& a, std::int64_t divisor)
{
    return floorDiv(a + (divisor - 1), divisor);
}

Index floorMod(const Index& a, std::int64_t divisor)
{
    Index rest = a;
    rest.m_constant = floorMod(a.m_constant, divisor);
    std::erase_if(rest.m_terms, [&](const Term& term) { return term.coefficient % divisor == 0; });
    if (rest.isConstant())
        return rest;
    return Index(Term{.kind = TermKind::FloorMod, .divisor = divisor, .operands = {rest}});
}

Index Index::extreme(Term::Kind kind, const Index& a, const Index& b)
{
    std::vector<Index> operands;
    const auto add = [&](const Index& operand) {
        // If two operands differ by a constant, one of them is redundant.
        for (Index& other : operands) {
            if (other.m_terms == operand.m_terms) {
                if ((operand.m_constant < other.m_constant) == (kind == TermKind::Min))
                    other = operand;
                return;
            }
        }
        operands.push_back(operand);
    };
    for (const Index& side : {a, b}) {
        const std::vector<Term>& terms = side.m_terms;
        if (terms.size() == 1 && terms[0].kind == kind && terms[0].coefficient == 1) {
            for (const Index& operand : terms[0].operands)
                add(operand + side.m_constant);
        } else {
            add(side);
        }
    }
    if (operands.size() == 1)
        return operands.front();
    std::ranges::sort(
        operands, [](const Index& x, const Index& y) { return std::is_lt(compareIndices(x, y)); });
    return Index(Term{.kind = kind, .operands = std::move(operands)});
}

Index minimum(const Index& a, const Index& b)
{
    return Index::extreme(TermKind::Min, a, b);
}

Index maximum(const Index& a, const Index& b)
{
    return Index::extreme(TermKind::Max, a, b);
}

int termsIn(const Index& index)
{
    int count = 0;
    for (const Index::Term& term : index.terms()) {
        ++count;
        for (const Index& operand : term.operands)
            count += termsIn(operand);
    }
    return count;
}

} // namespace tilescope::inline ir
