#include "kernels/codegen/error_bounds.h"

#include "core/ir/language_tables.h"
#include "core/ir/rewriting.h"
#include "kernels/codegen/expression_printer.h"
#include "kernels/codegen/shadows.h"

#include <algorithm>
#include <cfloat>

namespace tilescope::inline codegen {
namespace {

/// A function's sensitivity is probed by moving its operand by this many times the operand's error,
/// so that at least its last digit changes.
constexpr double kProbeFactor = 4;
/// What a function of the math library may be off by, in rounding units.
constexpr double kLibraryUnits = 8;

struct FloatFormat {
    double unit = 0; ///< The largest relative error of one rounding.
    double tiny = 0; ///< Covers an underflow.
    double largest = 0;
};

FloatFormat floatFormatOf(ScalarType type)
{
    if (type == ScalarType::F16)
        return {0x1p-11, 0x1p-24, 65504};
    return type == ScalarType::F32 ? FloatFormat{0x1p-24, FLT_MIN, FLT_MAX}
                                   : FloatFormat{0x1p-53, DBL_MIN, DBL_MAX};
}

Expr doubleLiteral(double value)
{
    return {.kind = Expr::Kind::Real, .type = ScalarType::F64, .real = value};
}

Expr castTo(ScalarType type, Expr value)
{
    if (value.type == type)
        return value;
    return {.kind = Expr::Kind::Cast, .type = type, .operands = {std::move(value)}};
}

Expr inDouble(Operator op, Expr a, Expr b)
{
    return {
        .kind = Expr::Kind::Operation,
        .type = ScalarType::F64,
        .op = op,
        .operands = {castTo(ScalarType::F64, std::move(a)), castTo(ScalarType::F64, std::move(b))}};
}

/// A call of a function of runtime/error_bounds.c.
Expr boundsCall(const char* function, std::vector<Expr> arguments)
{
    for (Expr& argument : arguments)
        argument = castTo(ScalarType::F64, std::move(argument));
    return {.kind = Expr::Kind::Call,
            .type = ScalarType::F64,
            .operands = std::move(arguments),
            .function = function};
}

bool hasFloatingPart(const Expr& expr)
{
    return isFloating(expr.type) || std::ranges::any_of(expr.operands, hasFloatingPart);
}

/// Whether the function's result is one of its operands, perhaps with another sign.
bool picksAnOperand(const std::string& function)
{
    static const std::set<std::string> names{"min",  "max",   "abs",  "fmin", "fminf",
                                             "fmax", "fmaxf", "fabs", "fabsf"};
    return names.contains(function);
}

class ErrorTracker {
public:
    explicit ErrorTracker(Nest nest) : m_nest(std::move(nest))
    {
        std::set<ArrayId> floating;
        forEachExpr(m_nest.body, [&](const Expr& expr) {
            if (expr.kind == Expr::Kind::Reference && isFloating(expr.type))
                floating.insert(expr.array);
        });
        for (const ArrayId id : arraysWrittenIn(m_nest.body)) {
            if (!floating.contains(id))
                continue;
            const Array& array = m_nest.arrays[id];
            const ScalarType type = array.fields.empty() && array.type != ScalarType::F64
                                        ? ScalarType::F32
                                        : ScalarType::F64;
            m_shadows[id] = {addShadowOf(m_nest, id, "_error", type),
                             addShadowOf(m_nest, id, "_size", type),
                             addShadowOf(m_nest, id, "_growth", type)};
        }
        m_unstableDecisions = addCounter(m_nest, "close_calls", ScalarType::F64);
    }

    ErrorBounds run()
    {
        Block body = tracked(m_nest.body);
        // The scalar must be written, or it would start as an input.
        m_nest.body.clear();
        addAssignment(m_nest.body, m_unstableDecisions, doubleLiteral(0));
        std::ranges::move(body, std::back_inserter(m_nest.body));
        ErrorBounds bounds{std::move(m_nest), {}, m_unstableDecisions.array};
        for (const auto& [array, shadows] : m_shadows)
            bounds.errors[array] = shadows.error;
        return bounds;
    }

private:
    /// A value with what runtime/error_bounds.c keeps of it. An integer has only the value.
    struct Tracked {
        Expr value;
        Expr error = doubleLiteral(0);
        Expr size = doubleLiteral(0); ///< The value's magnitude counts if that is larger.
        Expr growth = doubleLiteral(0);

        [[nodiscard]] bool isExact() const { return error.kind == Expr::Kind::Real; }
    };

    struct Shadows {
        ArrayId error = 0;
        ArrayId size = 0;
        ArrayId growth = 0;
    };

    Block tracked(const Block& block)
    {
        Block out;
        for (Node node : block) {
            if (const auto* statement = node.as<Statement>())
                track(*statement, out);
            else if (const auto* branch = node.as<If>())
                trackTest(branch->condition, out);
            for (Block* inner : blocksIn(node))
                *inner = tracked(*inner);
            out.push_back(std::move(node));
        }
        return out;
    }

    void track(const Statement& statement, Block& out)
    {
        if (statement.role == Statement::Role::Prefetch)
            return;
        Tracked value = track(storedValue(statement), out);
        std::vector<Expr> targets{statement.target};
        if (statement.chainsOldValue) {
            const Tracked old = track(statement.target, out);
            for (const Expr& chained : statement.chainedTargets)
                assign(track(chained, out), convertedTo(chained.type, old, out), out);
        } else {
            std::ranges::copy(statement.chainedTargets, std::back_inserter(targets));
        }
        for (const Expr& target : targets) {
            value = convertedTo(target.type, value, out);
            assign(track(target, out), value, out);
        }
    }

    static void assign(const Tracked& target, const Tracked& value, Block& out)
    {
        if (target.isExact())
            return;
        addAssignment(out, target.error, value.error);
        addAssignment(out, target.size, value.size);
        addAssignment(out, target.growth, value.growth);
    }

    /// Stores the value in a new scalar, so that it is computed once, and returns that scalar.
    Expr kept(Expr value, Block& out)
    {
        const ScalarType type = promotedType(value.type);
        Expr scalar = addTemporary(m_nest, out, type);
        addAssignment(out, scalar, castTo(type, std::move(value)));
        return scalar;
    }

    /// Adds to `out` all that must be computed first.
    Tracked track(const Expr& expr, Block& out)
    {
        if (!hasFloatingPart(expr))
            return {expr};
        if (expr.kind == Expr::Kind::Select)
            return trackSelect(expr, out);
        if (expr.op == Operator::And || expr.op == Operator::Or) {
            If skip{trackTest(expr.operands.front(), out)};
            trackTest(expr.operands.back(), expr.op == Operator::And ? skip.then : skip.otherwise);
            out.push_back({std::move(skip)});
            return {expr};
        }
        std::vector<Tracked> operands;
        Expr rebuilt = expr;
        for (Expr& operand : rebuilt.operands)
            operand = operands.emplace_back(track(operand, out)).value;
        if (expr.kind == Expr::Kind::Reference && isFloating(expr.type) &&
            m_shadows.contains(expr.array)) {
            const auto [error, size, growth] = m_shadows.at(expr.array);
            return {expr, shadowElement(m_nest, expr, error), shadowElement(m_nest, expr, size),
                    shadowElement(m_nest, expr, growth)};
        }
        if (expr.kind == Expr::Kind::Reference || operands.empty())
            return {expr};
        if (expr.kind == Expr::Kind::Cast)
            return convertedTo(expr.type, operands.front(), out);
        if (!isFloating(expr.type))
            return trackDecision(rebuilt, operands, out);
        if (expr.kind == Expr::Kind::Call)
            return trackCall(rebuilt, operands, out);
        for (Tracked& operand : operands)
            operand = convertedTo(expr.type, operand, out);
        return trackArithmetic(rebuilt, operands.front(), operands.back(), out);
    }

    Expr trackTest(const Expr& condition, Block& out)
    {
        return track(isFloating(condition.type)
                         ? conditionExpr(Operator::NotEqual, condition, doubleLiteral(0))
                         : condition,
                     out)
            .value;
    }

    Tracked trackSelect(const Expr& select, Block& out)
    {
        If branch{trackTest(select.operands.front(), out)};
        Tracked result{addTemporary(m_nest, out, promotedType(select.type))};
        if (isFloating(select.type))
            for (Expr* part : {&result.error, &result.size, &result.growth})
                *part = addTemporary(m_nest, out, ScalarType::F64);
        for (const int at : {1, 2}) {
            Block& side = at == 1 ? branch.then : branch.otherwise;
            const Tracked value = convertedTo(select.type, track(select.operands[at], side), side);
            addAssignment(side, result.value, value.value);
            assign(result, value, side);
        }
        out.push_back({std::move(branch)});
        return result;
    }

    Tracked convertedTo(ScalarType type, Tracked operand, Block& out)
    {
        const ScalarType from = operand.value.type;
        Expr cast = castTo(type, operand.value);
        if (from == type)
            return operand;
        if (!isFloating(type))
            return trackDecision(cast, {operand}, out);
        // To round to fewer digits is to add 0 in that type.
        if (isFloating(from) && sizeBytes(type) < sizeBytes(from) && !operand.isExact())
            return trackSum(cast, operand, {doubleLiteral(0)}, out);
        operand.value = std::move(cast);
        return operand;
    }

    Tracked trackArithmetic(const Expr& operation, Tracked a, const Tracked& b, Block& out)
    {
        if (operation.op == Operator::Negate) {
            a.value = operation;
            return a;
        }
        if (operation.op == Operator::Add || operation.op == Operator::Subtract)
            return trackSum(operation, a, b, out);
        const FloatFormat format = floatFormatOf(operation.type);
        return {kept(operation, out),
                kept(boundsCall(operation.op == Operator::Multiply ? "ts_product_error"
                                                                   : "ts_quotient_error",
                                {a.value, a.error, b.value, b.error, doubleLiteral(format.unit),
                                 doubleLiteral(format.tiny)}),
                     out)};
    }

    Tracked trackSum(const Expr& sum, const Tracked& a, const Tracked& b, Block& out)
    {
        const auto add = std::bind_front(inDouble, Operator::Add);
        const auto sizeOf = [](const Tracked& term) {
            return boundsCall("ts_size", {term.value, term.size});
        };
        const FloatFormat format = floatFormatOf(sum.type);
        const Expr unit = doubleLiteral(format.unit);
        const Expr size = kept(add(sizeOf(a), sizeOf(b)), out);
        const Expr growth = kept(add(boundsCall("ts_larger", {a.growth, b.growth}), unit), out);
        const auto errorFrom = [&](const Tracked& term) {
            return boundsCall("ts_term_error", {term.error, sizeOf(term), term.growth, growth});
        };
        const Expr error = kept(
            boundsCall("ts_sum_error", {a.value, b.value, add(a.error, b.error), size,
                                        add(errorFrom(a), errorFrom(b)), unit,
                                        doubleLiteral(format.tiny), doubleLiteral(format.largest)}),
            out);
        return {castTo(sum.type, kept(sum, out)), error, size, growth};
    }

    Tracked trackCall(const Expr& call, const std::vector<Tracked>& operands, Block& out)
    {
        const Expr value = kept(call, out);
        if (picksAnOperand(call.function))
            return {value,
                    kept(boundsCall("ts_larger", {operands.front().error, operands.back().error}),
                         out)};
        const FloatFormat format = floatFormatOf(call.type);
        const Expr own = inDouble(Operator::Multiply, doubleLiteral(kLibraryUnits * format.unit),
                                  boundsCall("ts_size", {value, doubleLiteral(format.tiny)}));
        const Expr passedOn = inDouble(Operator::Divide, spreadOf(call, value, operands),
                                       doubleLiteral(kProbeFactor));
        return {value, kept(boundsCall("ts_bound", {inDouble(Operator::Add, own, passedOn)}), out)};
    }

    /// Tracks an expression that turns floating-point numbers into an integer, such as a
    /// comparison.
    Tracked trackDecision(const Expr& expr, const std::vector<Tracked>& operands, Block& out)
    {
        if (std::ranges::all_of(operands, &Tracked::isExact))
            return {expr};
        const Expr value = kept(expr, out);
        addAssignment(out, m_unstableDecisions, spreadOf(expr, value, operands), Operator::Add);
        return {castTo(expr.type, value)};
    }

    /// How far the expression moves from its `value` when each operand in turn moves.
    static Expr spreadOf(const Expr& expr, const Expr& value, const std::vector<Tracked>& operands)
    {
        Expr total = doubleLiteral(0);
        for (std::size_t at = 0; at < operands.size(); ++at) {
            const Tracked& operand = operands[at];
            if (operand.isExact())
                continue;
            const auto moved = [&](Operator op) {
                const Expr distance =
                    inDouble(Operator::Multiply, doubleLiteral(kProbeFactor), operand.error);
                Expr other = expr;
                other.operands[at] =
                    castTo(promotedType(operand.value.type), inDouble(op, operand.value, distance));
                return other;
            };
            total = inDouble(
                Operator::Add, total,
                boundsCall("ts_spread", {value, moved(Operator::Add), moved(Operator::Subtract)}));
        }
        return total;
    }

    Nest m_nest;
    std::map<ArrayId, Shadows> m_shadows;
    Expr m_unstableDecisions;
};

} // namespace

ErrorBounds withErrorBounds(const Nest& nest)
{
    return ErrorTracker(nest).run();
}

} // namespace tilescope::inline codegen
