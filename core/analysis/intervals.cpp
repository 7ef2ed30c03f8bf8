#include "core/analysis/intervals.h"

#include "core/ir/control_flow.h"
#include "core/ir/language_tables.h"
#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tilescope::inline analysis {
namespace {

constexpr ValueInterval kAnyNumber{-HUGE_VALL, HUGE_VALL};
/// A bound that still moves after this many passes is taken for a running sum's, and is widened to
/// the limit of its type.
constexpr int kPassesBeforeWidening = 4;

bool isBounded(const ValueInterval& values)
{
    return std::isfinite(values.low) && std::isfinite(values.high);
}

ValueInterval overlapOf(const ValueInterval& a, const ValueInterval& b)
{
    return {std::max(a.low, b.low), std::min(a.high, b.high)};
}

/// Exact values, after they have been rounded, truncated or wrapped to fit a type.
ValueInterval inType(ValueInterval values, ScalarType type)
{
    if (values.isEmpty())
        return values;
    if (type == ScalarType::Bool)
        return {values.contains({0, 0}) ? 0.0L : 1.0L,
                values.low == 0 && values.high == 0 ? 0.0L : 1.0L};
    if (!isFloating(type)) {
        values = {std::trunc(values.low), std::trunc(values.high)};
        return intervalOfType(type).contains(values) ? values : intervalOfType(type);
    }
    const bool isHalf = type == ScalarType::F16;
    const long double unit = isHalf ? 0x1p-11L : 0x1p-24L;
    const auto slack = [unit](long double end) {
        const bool isExact = end == std::trunc(end) && std::abs(end) * unit <= 1;
        return isExact ? 0 : 2 * unit * std::max(std::abs(end), 1.0L);
    };
    const long double largest = isHalf ? 65504 : 1e38L;
    values = {values.low - slack(values.low), values.high + slack(values.high)};
    return ValueInterval{-largest, largest}.contains(values) ? values : kAnyNumber;
}

/// The range of a function that is monotonic in each operand, from the four corners.
template <typename Function>
ValueInterval overCorners(const ValueInterval& a, const ValueInterval& b, const Function& function)
{
    const auto [low, high] = std::minmax({function(a.low, b.low), function(a.low, b.high),
                                          function(a.high, b.low), function(a.high, b.high)});
    return {low, high};
}

ValueInterval remainderInterval(const ValueInterval& a, const ValueInterval& b)
{
    if (a.low >= 0 && a.high < b.low)
        return a;
    const long double most = std::max({-b.low, b.high, 1.0L}) - 1;
    return {std::clamp(a.low, -most, 0.0L), std::clamp(a.high, 0.0L, most)};
}

ValueInterval bitwiseInterval(Operator op, const ValueInterval& a, const ValueInterval& b)
{
    if (op == Operator::BitAnd && (a.low >= 0 || b.low >= 0))
        return {0, std::min(a.low >= 0 ? a.high : b.high, b.low >= 0 ? b.high : a.high)};
    if (a.low < 0 || b.low < 0)
        return kAnyNumber;
    return {0, std::ldexp(1.0L, std::ilogb(std::max({a.high, b.high, 1.0L})) + 1) - 1};
}

/// `a op b` or `op a`, before it is fitted to a type.
ValueInterval arithmeticInterval(Operator op, const ValueInterval& a, const ValueInterval& b)
{
    if (a.isEmpty() || b.isEmpty())
        return {};
    if (!isBounded(a) || !isBounded(b))
        return kAnyNumber;
    switch (op) {
    case Operator::Negate:
        return {-a.high, -a.low};
    case Operator::BitNot:
        return {-a.high - 1, -a.low - 1};
    case Operator::Add:
        return overCorners(a, b, std::plus());
    case Operator::Subtract:
        return overCorners(a, b, std::minus());
    case Operator::Multiply:
        return overCorners(a, b, std::multiplies());
    case Operator::Divide:
        return b.contains({0, 0}) ? kAnyNumber : overCorners(a, b, std::divides());
    case Operator::Remainder:
        return remainderInterval(a, b);
    case Operator::ShiftLeft:
    case Operator::ShiftRight:
        if (!ValueInterval{0, 63}.contains(b))
            return kAnyNumber;
        return overCorners(a, b, [op](long double value, long double bits) {
            return std::floor(
                std::ldexp(value, static_cast<int>(op == Operator::ShiftLeft ? bits : -bits)));
        });
    default:
        return bitwiseInterval(op, a, b);
    }
}

ValueInterval callInterval(const std::string& name, const ValueInterval& a, const ValueInterval& b)
{
    const auto is = [&](const std::string& plain) { return name == plain || name == plain + 'f'; };
    if (a.isEmpty() || b.isEmpty())
        return {};
    if (!isBounded(a) || !isBounded(b))
        return kAnyNumber;
    if (is("min") || is("fmin"))
        return {std::min(a.low, b.low), std::min(a.high, b.high)};
    if (is("max") || is("fmax"))
        return {std::max(a.low, b.low), std::max(a.high, b.high)};
    if (is("abs") || is("labs") || is("fabs"))
        return {std::max({a.low, -a.high, 0.0L}), std::max(-a.low, a.high)};
    if (is("floor") || is("ceil") || is("round") || is("trunc") || is("rint"))
        return {std::floor(a.low), std::ceil(a.high)};
    return is("sqrt") && a.low >= 0 ? ValueInterval{std::sqrt(a.low), std::sqrt(a.high)}
                                    : kAnyNumber;
}

/// The integers of `a` for which `a op b` can have this outcome.
ValueInterval satisfying(Operator op, bool outcome, ValueInterval a, const ValueInterval& b)
{
    const bool allowsLess =
        (op == Operator::Less || op == Operator::LessEqual || op == Operator::NotEqual) == outcome;
    const bool allowsEqual = (op == Operator::LessEqual || op == Operator::GreaterEqual ||
                              op == Operator::Equal) == outcome;
    const bool allowsGreater = (op == Operator::Greater || op == Operator::GreaterEqual ||
                                op == Operator::NotEqual) == outcome;
    return hullOf(hullOf(allowsLess ? overlapOf(a, {a.low, b.high - 1}) : ValueInterval(),
                         allowsEqual ? overlapOf(a, b) : ValueInterval()),
                  allowsGreater ? overlapOf(a, {b.low + 1, a.high}) : ValueInterval());
}

/// The comparison that holds of the operands in the other order.
Operator withOperandsSwapped(Operator op)
{
    using enum Operator;
    return op == Less           ? Greater
           : op == Greater      ? Less
           : op == LessEqual    ? GreaterEqual
           : op == GreaterEqual ? LessEqual
                                : op;
}

/// Runs the nest on intervals, pass after pass, until none grows at the start of any loop.
class IntervalAnalysis {
public:
    IntervalAnalysis(const std::vector<const Expr*>& queried, const Nest& nest)
        : m_nest(nest), m_loopRanges(loopRanges(nest))
    {
        for (const Expr* expr : queried)
            m_queried[expr] = {};
    }

    std::map<const Expr*, ValueInterval> from(const FieldIntervals& start)
    {
        for (m_hasGrown = true; m_hasGrown; ++m_passes) {
            m_hasGrown = false;
            m_values = start;
            m_isReached = true;
            run(m_nest.body);
        }
        return m_queried;
    }

private:
    /// What an enclosing condition says of an expression. It holds until the expression may change.
    struct Assumption {
        const Expr* expr = nullptr;
        ValueInterval values;
    };

    void run(const Block& block)
    {
        for (const Node& node : block) {
            if (!m_isReached)
                return;
            if (const auto* jump = node.as<Jump>()) {
                run(*jump);
            } else if (const auto* statement = node.as<Statement>()) {
                run(*statement);
            } else if (const auto* loop = node.as<Loop>()) {
                run(*loop);
            } else if (const auto* branch = node.as<If>()) {
                branchOn(
                    branch->condition, [&] { run(branch->then); }, [&] { run(branch->otherwise); });
            } else if (const auto* declare = node.as<Declare>()) {
                for (auto& [field, values] : m_values)
                    values = field.array == declare->array ? ValueInterval{0, 0} : values;
            }
        }
    }

    void run(const Statement& statement)
    {
        if (statement.role == Statement::Role::Prefetch)
            return;
        const Expr& target = statement.target;
        const ValueInterval old = evaluate(target);
        ValueInterval value = evaluate(statement.value);
        if (statement.op != Operator::None) {
            const ScalarType type = statement.computationType();
            value = inType(arithmeticInterval(statement.op, inType(old, type), inType(value, type)),
                           type);
        }
        store(target, value);
        if (statement.chainsOldValue)
            value = old;
        for (const Expr& chained : statement.chainedTargets) {
            evaluate(chained);
            store(chained, value);
        }
    }

    /// Leaves in `value` what the target then holds.
    void store(const Expr& target, ValueInterval& value)
    {
        value = inType(value, target.type);
        ValueInterval& kept = m_values.at(arrayFieldOf(m_nest, target));
        kept = target.operands.empty() ? value : hullOf(kept, value);
        forget(target.array);
    }

    void run(const Loop& loop)
    {
        if (m_loopRanges[loop.id].size() == 0)
            return;
        if (!m_assumptions.empty())
            for (const ArrayId written : arraysWrittenIn(loop.body))
                forget(written);
        meetAtStartOf(loop);
        run(loop.body);
        std::optional<FieldIntervals> after;
        if (auto leaving = m_leaving.extract(loop.id))
            after = std::move(leaving.mapped());
        if (loop.form == Loop::Form::Once) {
            addStateTo(after);
        } else {
            if (m_isReached)
                meetAtStartOf(loop);
            m_values = m_loopStarts.at(loop.id);
            m_isReached = loop.form == Loop::Form::Counted;
            addStateTo(after);
        }
        continueFrom(std::move(after));
    }

    void run(const Jump& jump)
    {
        if (jump.kind == Jump::Kind::Recurse)
            return call(*findLoop(m_nest.body, jump.loop));
        if (jump.kind == Jump::Kind::Leave)
            addStateTo(m_leaving[jump.loop]);
        // Other threads, and the host, see what a thread wrote before it ended.
        if (jump.kind == Jump::Kind::Exit)
            return;
        m_isReached = false;
    }

    /// After a recursive call, whatever it writes may hold anything, but for the caller's locals.
    void call(const Loop& function)
    {
        const FieldIntervals before = m_values;
        meetAtStartOf(function);
        m_values = before;
        std::set<ArrayId> written = arraysWrittenIn(function.body);
        for (const ArrayId local : callStateOf(function).locals)
            written.erase(local);
        for (auto& [field, values] : m_values)
            if (written.contains(field.array))
                values = intervalOfType(typeOfField(m_nest, field));
        for (const ArrayId array : written)
            forget(array);
    }

    /// Joins the present state, unless it is unreachable, to those that arrive at one place.
    void addStateTo(std::optional<FieldIntervals>& arriving) const
    {
        if (m_isReached && !arriving)
            arriving = m_values;
        else if (m_isReached)
            for (auto& [field, values] : *arriving)
                values = hullOf(values, m_values.at(field));
    }

    void continueFrom(std::optional<FieldIntervals> arriving)
    {
        m_isReached = arriving.has_value();
        if (arriving)
            m_values = std::move(*arriving);
    }

    void meetAtStartOf(const Loop& loop)
    {
        FieldIntervals& start = m_loopStarts.try_emplace(loop.id, m_values).first->second;
        for (auto& [field, known] : start) {
            const ValueInterval& values = m_values.at(field);
            if (known.contains(values))
                continue;
            m_hasGrown = true;
            const ValueInterval widest = m_passes < kPassesBeforeWidening
                                             ? values
                                             : intervalOfType(typeOfField(m_nest, field));
            known = hullOf(known, {values.low < known.low ? widest.low : values.low,
                                   values.high > known.high ? widest.high : values.high});
        }
        m_values = start;
    }

    void forget(ArrayId written)
    {
        for (Assumption& assumption : m_assumptions)
            forEachPart(*assumption.expr, [&](const Expr& part) {
                if (part.kind == Expr::Kind::Reference && part.array == written)
                    assumption.values = kAnyNumber;
            });
    }

    /// Analyses each branch that can be taken, assuming its condition, and joins the resulting
    /// states.
    void branchOn(const Expr& condition, const std::function<void()>& then,
                  const std::function<void()>& otherwise)
    {
        evaluate(condition);
        const FieldIntervals before = m_values;
        std::optional<FieldIntervals> after;
        bool isTaken = false;
        for (const bool outcome : {true, false}) {
            m_values = before;
            m_isReached = true;
            const std::size_t outer = m_assumptions.size();
            if (assume(condition, outcome)) {
                (outcome ? then : otherwise)();
                addStateTo(after);
                isTaken = true;
            }
            m_assumptions.resize(outer);
        }
        continueFrom(isTaken ? std::move(after) : before);
    }

    /// False if the condition cannot have this outcome.
    bool assume(const Expr& condition, bool outcome)
    {
        const Operator op = condition.kind == Expr::Kind::Operation ? condition.op : Operator::None;
        if (op != Operator::Not && op < Operator::Less)
            return isFloating(condition.type) ||
                   narrow(condition,
                          satisfying(Operator::NotEqual, outcome, evaluate(condition), {0, 0}));
        const Expr &left = condition.operands.front(), &right = condition.operands.back();
        if (op == Operator::Not)
            return assume(left, !outcome);
        if (op == Operator::And || op == Operator::Or)
            return outcome != (op == Operator::And) ||
                   (assume(left, outcome) && assume(right, outcome));
        const ValueInterval a = evaluate(left);
        const ValueInterval b = evaluate(right);
        const ScalarType type = commonType(left.type, right.type);
        if (isFloating(type) || !intervalOfType(type).contains(hullOf(a, b)))
            return true;
        return narrow(left, satisfying(op, outcome, a, b)) &&
               narrow(right, satisfying(withOperandsSwapped(op), outcome, b, a));
    }

    bool narrow(const Expr& expr, const ValueInterval& values)
    {
        if (values.isEmpty())
            return false;
        if (expr.kind == Expr::Kind::Cast && !isFloating(expr.operands.front().type) &&
            intervalOfType(expr.type).contains(evaluate(expr.operands.front())))
            return narrow(expr.operands.front(), values);
        if (expr.kind == Expr::Kind::Reference && expr.operands.empty())
            m_values.at({expr.array}) = values;
        else
            m_assumptions.push_back({&expr, values});
        return true;
    }

    ValueInterval evaluate(const Expr& expr)
    {
        ValueInterval values = computed(expr);
        for (const Assumption& assumption : m_assumptions)
            if (isSameExpr(*assumption.expr, expr))
                values = overlapOf(values, assumption.values);
        if (const auto queried = m_queried.find(&expr); queried != m_queried.end())
            queried->second = hullOf(queried->second, values);
        return values;
    }

    ValueInterval computed(const Expr& expr)
    {
        const std::vector<Expr>& operands = expr.operands;
        if (expr.kind == Expr::Kind::Index) {
            const Range range = rangeOf(expr.index, m_loopRanges);
            return {static_cast<long double>(range.low), static_cast<long double>(range.high)};
        }
        if (expr.kind == Expr::Kind::Real)
            return std::isfinite(expr.real) ? inType({expr.real, expr.real}, expr.type)
                                            : kAnyNumber;
        if (expr.kind == Expr::Kind::Select) {
            ValueInterval values;
            const auto side = [&](int at) {
                return [&, at] { values = hullOf(values, evaluate(operands[at])); };
            };
            branchOn(operands[0], side(1), side(2));
            return inType(values, expr.type);
        }
        if (expr.op == Operator::And || expr.op == Operator::Or) {
            const auto secondIf = [&](Operator op) {
                return [&, op] { expr.op == op ? evaluate(operands[1]) : ValueInterval(); };
            };
            branchOn(operands[0], secondIf(Operator::And), secondIf(Operator::Or));
            return {0, 1};
        }
        std::vector<ValueInterval> values;
        values.reserve(operands.size());
        for (const Expr& operand : operands)
            values.push_back(evaluate(operand));
        if (expr.kind == Expr::Kind::Reference)
            return m_values.at(arrayFieldOf(m_nest, expr));
        if (isBoolean(expr.op))
            return {0, 1};
        if (values.empty())
            return intervalOfType(expr.type);
        const ValueInterval a = inType(values.front(), expr.type);
        const ValueInterval b = inType(values.back(), expr.type);
        if (expr.kind == Expr::Kind::Cast)
            return a;
        return inType(expr.kind == Expr::Kind::Call ? callInterval(expr.function, a, b)
                                                    : arithmeticInterval(expr.op, a, b),
                      expr.type);
    }

    const Nest& m_nest;
    std::vector<Range> m_loopRanges;
    std::map<const Expr*, ValueInterval> m_queried;
    FieldIntervals m_values;
    std::vector<Assumption> m_assumptions;
    std::map<LoopId, FieldIntervals> m_loopStarts;
    std::map<LoopId, std::optional<FieldIntervals>> m_leaving; ///< The states at jumps out of it.
    bool m_isReached = true;                                   ///< False after a jump.
    bool m_hasGrown = false;
    int m_passes = 0;
};

} // namespace

ValueInterval hullOf(const ValueInterval& a, const ValueInterval& b)
{
    if (a.isEmpty() || b.isEmpty())
        return a.isEmpty() ? b : a;
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

ValueInterval intervalOfType(ScalarType type)
{
    if (isFloating(type))
        return kAnyNumber;
    if (type == ScalarType::Bool)
        return {0, 1};
    const long double count = std::ldexp(1.0L, 8 * sizeBytes(type));
    return isUnsigned(type) ? ValueInterval{0, count - 1}
                            : ValueInterval{-count / 2, count / 2 - 1};
}

ArrayField arrayFieldOf(const Nest& nest, const Expr& reference)
{
    const bool hasFields = !nest.arrays[reference.array].fields.empty();
    return {reference.array, hasFields ? reference.operands.back().index.constant() : 0};
}

ScalarType typeOfField(const Nest& nest, const ArrayField& field)
{
    const Array& array = nest.arrays[field.array];
    return array.fields.empty() ? array.type : array.fields[field.field].type;
}

std::map<const Expr*, ValueInterval> intervalsOf(const std::vector<const Expr*>& queried,
                                                 const Nest& nest, FieldIntervals inputs)
{
    forEachExpr(nest.body, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            inputs.try_emplace(arrayFieldOf(nest, expr), nest.arrays[expr.array].isSetUp
                                                             ? intervalOfType(expr.type)
                                                             : ValueInterval{0, 0});
    });
    return IntervalAnalysis(queried, nest).from(inputs);
}

} // namespace tilescope::inline analysis
