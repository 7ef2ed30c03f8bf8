#include "core/analysis/reduction.h"

#include "core/ir/rewriting.h"
#include "core/ir/walk.h"

#include <algorithm>

namespace tilescope::inline analysis {
namespace {

using enum ReductionKind;

bool isFusedMultiplyAdd(const Expr& expr)
{
    return expr.function == "fma" || expr.function == "fmaf";
}

/// The kind of reduction of which this node could be a step.
std::optional<ReductionKind> reductionKindOf(const Expr& expr)
{
    const std::string& name = expr.function;
    if (expr.op == Operator::Add || expr.op == Operator::Subtract || expr.op == Operator::Negate ||
        isFusedMultiplyAdd(expr))
        return Sum;
    if (expr.op == Operator::Multiply)
        return Product;
    if (name == "min" || name == "fmin" || name == "fminf")
        return Minimum;
    if (name == "max" || name == "fmax" || name == "fmaxf")
        return Maximum;
    return std::nullopt;
}

bool holdsAllValuesOf(ScalarType narrow, ScalarType wide)
{
    if (narrow == wide || narrow == ScalarType::Bool)
        return true;
    // The significand of a floating-point type holds any integer of half its size.
    return sizeBytes(wide) > sizeBytes(narrow) &&
           (isFloating(wide) || (!isFloating(narrow) && (isUnsigned(narrow) || !isUnsigned(wide))));
}

class ReductionMatcher {
public:
    explicit ReductionMatcher(const Expr& target) : m_target(target) {}

    /// `x op= value`
    std::optional<Reduction> compound(const Statement& statement)
    {
        const std::optional<ReductionKind> kind = reductionKindOf({.op = statement.op});
        if (!kind)
            return std::nullopt;
        m_found = {*kind, {&m_target}, {{&statement.value, statement.op == Operator::Subtract}}};
        return checked(mayComputeIn(statement.computationType()));
    }

    /// `x = value`, where operations of one kind lead down to `x`.
    std::optional<Reduction> tree(const Expr& value)
    {
        const Expr* top = &value;
        while (top->kind == Expr::Kind::Cast)
            top = &top->operands.front();
        const std::optional<ReductionKind> kind = reductionKindOf(*top);
        if (!kind)
            return std::nullopt;
        m_found.kind = *kind;
        m_found.call = *kind >= Minimum ? top : nullptr;
        return checked(descend(value, false) && m_found.accumulators.size() == 1);
    }

    /// `x` becomes `then` if the test holds, and `otherwise` if not. Null there keeps `x`.
    std::optional<Reduction> choice(const Expr& test, const Expr& then, const Expr* otherwise)
    {
        if (test.op < Operator::Less || test.op > Operator::GreaterEqual)
            return std::nullopt;
        const Expr& left = unconverted(test.operands[0]);
        const Expr& right = unconverted(test.operands[1]);
        const bool takesLeft = isSameExpr(unconverted(then), left);
        const Expr& kept = otherwise ? unconverted(*otherwise) : m_target;
        if (!isSameExpr(unconverted(then), takesLeft ? left : right) ||
            !isSameExpr(kept, takesLeft ? right : left))
            return std::nullopt;
        const bool isTargetLeft = isSameExpr(left, m_target);
        m_found.kind = takesLeft == (test.op >= Operator::Greater) ? Maximum : Minimum;
        m_found.terms = {{&test.operands[isTargetLeft ? 1 : 0]}};
        m_found.accumulators = {isTargetLeft ? &left : &right};
        if (otherwise)
            m_found.accumulators.push_back(isTargetLeft == takesLeft ? &unconverted(then) : &kept);
        return checked(isSameExpr(*m_found.accumulators.front(), m_target) &&
                       mayComputeIn(test.operands[0].type));
    }

private:
    [[nodiscard]] bool readsTarget(const Expr& expr) const
    {
        return anyPart(expr, [this](const Expr& part) { return isSameExpr(part, m_target); });
    }

    /// Whether the order stays free if `x` passes through this type. An integer may wrap in a sum
    /// or a product, but it would drop a fraction at each step, and wrapping breaks a comparison.
    [[nodiscard]] bool mayComputeIn(ScalarType type) const
    {
        const ScalarType own = m_target.type;
        if (m_found.kind >= Minimum || isFloating(own))
            return holdsAllValuesOf(own, type);
        return !isFloating(type) && type != ScalarType::Bool && sizeBytes(type) >= sizeBytes(own);
    }

    /// Rounding keeps the order of two numbers, so any term suits a floating-point maximum.
    [[nodiscard]] bool mayCombine(const Reduction::Term& term) const
    {
        if (term.isFused)
            return std::ranges::none_of(
                *term.factors(), [this](const Expr* factor) { return readsTarget(*factor); });
        const ScalarType own = m_target.type;
        return !readsTarget(*term.value) && (m_found.kind < Minimum || isFloating(own) ||
                                             holdsAllValuesOf(term.value->type, own) ||
                                             holdsAllValuesOf(unconverted(*term.value).type, own));
    }

    bool descend(const Expr& expr, bool isSubtracted)
    {
        if (isSameExpr(expr, m_target)) {
            m_found.accumulators.push_back(&expr);
            return !isSubtracted;
        }
        if (!readsTarget(expr)) {
            m_found.terms.push_back({&expr, isSubtracted});
            return true;
        }
        if (!mayComputeIn(expr.type) ||
            (expr.kind != Expr::Kind::Cast && reductionKindOf(expr) != m_found.kind))
            return false;
        if (isFusedMultiplyAdd(expr)) {
            m_found.terms.push_back({&expr, isSubtracted, true});
            return descend(expr.operands.back(), isSubtracted);
        }
        const bool negatesLast = expr.op == Operator::Subtract || expr.op == Operator::Negate;
        return std::ranges::all_of(expr.operands, [&](const Expr& operand) {
            return descend(operand,
                           isSubtracted != (negatesLast && &operand == &expr.operands.back()));
        });
    }

    std::optional<Reduction> checked(bool matches)
    {
        const auto suits = [this](const Reduction::Term& term) { return mayCombine(term); };
        if (!matches || m_found.terms.empty() || !std::ranges::all_of(m_found.terms, suits))
            return std::nullopt;
        return std::move(m_found);
    }

    const Expr& m_target;
    Reduction m_found;
};

} // namespace

std::optional<std::array<const Expr*, 2>> Reduction::Term::factors() const
{
    const Expr& product = unconverted(*value);
    if (!isFused && product.op != Operator::Multiply)
        return std::nullopt;
    return std::array{&product.operands[0], &product.operands[1]};
}

std::optional<std::array<const Expr*, 2>> Reduction::multiplyAdd() const
{
    const bool addsOneTerm = kind == Sum && terms.size() == 1 && !terms.front().isSubtracted;
    return addsOneTerm ? terms.front().factors() : std::nullopt;
}

std::optional<Reduction> reductionOf(const Statement& statement, const If* parent)
{
    // A bool forgets all but "not 0" at each step.
    if (statement.target.type == ScalarType::Bool || !statement.chainedTargets.empty())
        return std::nullopt;
    const Expr& value = statement.value;
    const auto matcher = [&] { return ReductionMatcher(statement.target); };
    if (statement.op != Operator::None)
        return matcher().compound(statement);
    if (auto found =
            value.kind == Expr::Kind::Select
                ? matcher().choice(value.operands[0], value.operands[1], &value.operands[2])
                : matcher().tree(value))
        return found;
    // The test of an `if` is no part of an atomic statement, so another thread could come between.
    if (!parent || parent->then.size() != 1 || !parent->otherwise.empty() || statement.isAtomic)
        return std::nullopt;
    return matcher().choice(parent->condition, value, nullptr);
}

std::optional<Reduction> reductionOf(const Nest& nest, const Statement& statement)
{
    const If* parent = nullptr;
    forEach<If>(nest.body, [&](const If& branch) {
        if (!branch.then.empty() && branch.then.front().as<Statement>() == &statement)
            parent = &branch;
    });
    return reductionOf(statement, parent);
}

Message nameOf(ReductionKind kind)
{
    return std::array{msg("sum"), msg("product"), msg("minimum"),
                      msg("maximum")}[static_cast<int>(kind)];
}

} // namespace tilescope::inline analysis
