#include "core/model/cpu/affine_forms.h"

#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace tilescope::inline model::inline cpu {
namespace {

/// A form with more terms than this is slower to evaluate than the original expression.
constexpr int kMostTerms = 400;
constexpr int kMostBoxesInProof = 2000;
constexpr std::int64_t kLargestForm = std::int64_t{1} << 40;

/// 1 where the index is above 0, and 0 elsewhere.
Index isPositive(const Index& index)
{
    return minimum(maximum(index, 0), 1);
}

Index isNonZero(const Index& index)
{
    return minimum(maximum(index, -index), 1);
}

class AffineForms {
public:
    explicit AffineForms(const Nest& nest) : m_nest(nest), m_ranges(loopRanges(nest)) {}

    void rewrite(Block& block)
    {
        for (Node& node : block) {
            if (auto* statement = node.as<Statement>()) {
                rewrite(*statement);
            } else if (auto* branch = node.as<If>()) {
                rewrite(*branch);
            } else if (auto* loop = node.as<Loop>()) {
                forgetWrittenIn(loop->body);
                const Scalars before = m_scalars;
                rewrite(loop->body);
                m_scalars = before;
            } else if (const auto* local = node.as<Declare>()) {
                m_scalars.erase(local->array);
            }
        }
    }

private:
    using Scalars = std::map<ArrayId, Index>;

    void forgetWrittenIn(const Block& block)
    {
        for (const ArrayId written : arraysWrittenIn(block))
            m_scalars.erase(written);
    }

    void rewrite(Statement& statement)
    {
        rewrite(statement.target);
        rewrite(statement.value);
        const Expr& target = statement.target;
        std::optional<Index> value;
        if (m_nest.arrays[target.array].isScalar() && statement.chainedTargets.empty()) {
            value = formOf(statement.value);
            if (statement.op != Operator::None) {
                const std::optional<Index> old = formOf(target);
                value = old && value ? arithmetic(statement.op, *old, *value) : std::nullopt;
            }
        }
        m_scalars.erase(target.array);
        if (value && fits(*value, target.type))
            m_scalars.emplace(target.array, *value);
        for (Expr& chained : statement.chainedTargets) {
            rewrite(chained);
            m_scalars.erase(chained.array);
        }
    }

    void rewrite(If& branch)
    {
        const std::optional<Index> truth = rewriteCondition(branch.condition);
        const Scalars before = m_scalars;
        where(truth, true, [&] { rewrite(branch.then); });
        const Scalars afterThen = std::exchange(m_scalars, before);
        where(truth, false, [&] { rewrite(branch.otherwise); });
        const Scalars afterOtherwise = std::exchange(m_scalars, {});
        for (const auto& [scalar, value] : afterThen) {
            const auto other = afterOtherwise.find(scalar);
            if (other == afterOtherwise.end() || (!truth && value != other->second))
                continue;
            const Index either = truth ? selected(*truth, value, other->second) : value;
            if (fits(either, m_nest.arrays[scalar].type))
                m_scalars.emplace(scalar, either);
        }
    }

    void rewrite(Expr& expr)
    {
        std::vector<Expr>& operands = expr.operands;
        if (expr.kind == Expr::Kind::Select || expr.op >= Operator::And) {
            const std::optional<Index> truth = rewriteCondition(operands[0]);
            where(truth, expr.op != Operator::Or, [&] { rewrite(operands[1]); });
            if (expr.kind == Expr::Kind::Select)
                where(truth, false, [&] { rewrite(operands[2]); });
            return;
        }
        for (std::size_t at = 0; at < operands.size(); ++at) {
            const std::optional<Index> form =
                expr.kind == Expr::Kind::Reference ? formOf(operands[at]) : std::nullopt;
            // A subscript that may lie far outside its array could overflow the address.
            if (form && sizeOf(*form) / 4 <= m_nest.arrays[expr.array].extents[at])
                operands[at] = indexExpr(*form);
            else
                rewrite(operands[at]);
        }
        if (expr.kind == Expr::Kind::Reference && !expr.provedInBounds)
            expr.provedInBounds = hasAffineSubscripts(expr) && isInBounds(expr);
    }

    /// Returns the condition's value, 0 or 1, if it depends only on loop variables.
    std::optional<Index> rewriteCondition(Expr& condition)
    {
        std::optional<Index> truth = truthOf(condition);
        if (!truth)
            rewrite(condition);
        else if (!isAffine(condition))
            condition = indexExpr(*truth);
        return truth;
    }

    template <typename Action>
    void where(const std::optional<Index>& truth, bool holds, const Action& action)
    {
        m_guards.push_back(!truth ? 1 : holds ? *truth : -*truth + 1);
        action();
        m_guards.pop_back();
    }

    /// Whether the type holds each value of the form, so that C computes what the form says.
    [[nodiscard]] bool fits(const Index& form, ScalarType type) const
    {
        if (type != ScalarType::I32 && type != ScalarType::I64)
            return false;
        const std::int64_t most =
            type == ScalarType::I32 ? std::numeric_limits<std::int32_t>::max() : kLargestForm;
        return sizeOf(form) <= most && termsIn(form) <= kMostTerms;
    }

    /// An upper bound on the magnitude of the form's values, constant and coefficients.
    [[nodiscard]] std::int64_t sizeOf(const Index& form) const
    {
        const Range range = rangeOf(form, m_ranges);
        std::int64_t size = std::max({-range.low, range.high, std::abs(form.constant())});
        for (const Index::Term& term : form.terms())
            size = std::max(size, std::abs(term.coefficient));
        return size;
    }

    /// Builds `truth ? a : b` as a maximum, by lowering the side that is not taken below the other.
    /// The last operand of the maximum changes no value, but keeps the range tight.
    [[nodiscard]] Index selected(const Index& truth, const Index& a, const Index& b) const
    {
        const Index gap = a - b;
        if (gap.isConstant())
            return b + truth * gap.constant();
        const Range gaps = rangeOf(gap, m_ranges);
        const std::int64_t push = std::max(-gaps.low, gaps.high);
        const std::int64_t least = std::min(rangeOf(a, m_ranges).low, rangeOf(b, m_ranges).low);
        return maximum(maximum(a + (truth - 1) * push, b - truth * push), least);
    }

    [[nodiscard]] std::optional<Index> truthOf(const Expr& expr) const
    {
        const std::optional<Index> form = formOf(expr);
        return !form || isBoolean(expr.op) ? form : isNonZero(*form);
    }

    [[nodiscard]] std::optional<Index> arithmetic(Operator op, const Index& a, const Index& b) const
    {
        switch (op) {
        case Operator::Negate:
            return -a;
        case Operator::Add:
            return a + b;
        case Operator::Subtract:
            return a - b;
        case Operator::Multiply:
            if ((!a.isConstant() && !b.isConstant()) ||
                saturatedProduct(sizeOf(a), sizeOf(b)) > kLargestForm)
                return std::nullopt;
            return a.isConstant() ? b * a.constant() : a * b.constant();
        case Operator::Divide:
        case Operator::Remainder:
            if (!b.isConstant() || b.constant() <= 0 || rangeOf(a, m_ranges).low < 0)
                return std::nullopt;
            return op == Operator::Divide ? floorDiv(a, b.constant()) : floorMod(a, b.constant());
        case Operator::Less:
            return isPositive(b - a);
        case Operator::LessEqual:
            return isPositive(b - a + 1);
        case Operator::Greater:
            return isPositive(a - b);
        case Operator::GreaterEqual:
            return isPositive(a - b + 1);
        case Operator::Equal:
            return -isNonZero(a - b) + 1;
        case Operator::NotEqual:
            return isNonZero(a - b);
        // The operands of the logical operators are 0 or 1.
        case Operator::Not:
            return -a + 1;
        case Operator::And:
            return minimum(a, b);
        case Operator::Or:
            return maximum(a, b);
        default:
            return std::nullopt;
        }
    }

    [[nodiscard]] std::optional<Index> formOf(const Expr& expr) const
    {
        if (expr.kind == Expr::Kind::Index)
            return fits(expr.index, ScalarType::I64) ? std::optional(expr.index) : std::nullopt;
        if (expr.kind == Expr::Kind::Reference) {
            const auto known = m_scalars.find(expr.array);
            return known == m_scalars.end() ? std::nullopt : std::optional(known->second);
        }
        const bool isLogic = expr.op == Operator::Not || expr.op >= Operator::And;
        std::vector<Index> forms;
        for (const Expr& operand : expr.operands) {
            const bool isTested = isLogic || (expr.kind == Expr::Kind::Select && forms.empty());
            const std::optional<Index> form = isTested ? truthOf(operand) : formOf(operand);
            // With an unsigned operand, C would convert a negative operand to another value.
            if (!form || (isUnsigned(operand.type) && expr.kind != Expr::Kind::Cast && !isTested))
                return std::nullopt;
            forms.push_back(*form);
        }
        std::optional<Index> form;
        if (expr.kind == Expr::Kind::Operation)
            form = arithmetic(expr.op, forms.front(), forms.back());
        else if (expr.kind == Expr::Kind::Select)
            form = selected(forms[0], forms[1], forms[2]);
        else if (expr.kind == Expr::Kind::Cast)
            form = forms[0];
        else if (expr.function == "min")
            form = minimum(forms[0], forms[1]);
        else if (expr.function == "max" || expr.function == "abs")
            form = maximum(forms[0], forms.size() > 1 ? forms[1] : -forms[0]);
        return form && fits(*form, expr.type) ? form : std::nullopt;
    }

    [[nodiscard]] bool isInBounds(const Expr& reference) const
    {
        for (std::size_t at = 0; at < reference.operands.size(); ++at) {
            int boxesLeft = kMostBoxesInProof;
            if (!staysBelow(reference.operands[at].index,
                            m_nest.arrays[reference.array].extents[at], m_ranges, boxesLeft))
                return false;
        }
        return true;
    }

    /// Halves the box of iterations until interval arithmetic settles each part.
    bool staysBelow(const Index& subscript, std::int64_t extent, std::vector<Range> box,
                    int& boxesLeft) const
    {
        const Range range = rangeOf(subscript, box);
        const auto isOff = [&](const Index& guard) { return rangeOf(guard, box).high <= 0; };
        if ((range.low >= 0 && range.high < extent) || std::ranges::any_of(m_guards, isOff))
            return true;
        std::optional<LoopId> widest;
        for (LoopId loop = 0; loop < std::ssize(box); ++loop) {
            if (subscript.uses(loop) && box[loop].size() > (widest ? box[*widest].size() : 1))
                widest = loop;
        }
        if (!widest || --boxesLeft < 0)
            return false;
        std::vector<Range> upper = box;
        upper[*widest].low += box[*widest].size() / 2;
        box[*widest].high = upper[*widest].low - 1;
        return staysBelow(subscript, extent, std::move(box), boxesLeft) &&
               staysBelow(subscript, extent, std::move(upper), boxesLeft);
    }

    const Nest& m_nest;
    std::vector<Range> m_ranges;
    Scalars m_scalars;           ///< The scalars whose current value is known.
    std::vector<Index> m_guards; ///< Each is 1 wherever the present code runs.
};

} // namespace

Nest withAffineForms(Nest nest)
{
    AffineForms(nest).rewrite(nest.body);
    return nest;
}

} // namespace tilescope::inline model::inline cpu
