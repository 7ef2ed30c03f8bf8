#include "core/ir/simt/lane_evaluator.h"

#include "core/ir/math_functions.h"

#include <algorithm>
#include <bit>

namespace tilescope::inline ir::inline simt {
namespace {

/// Does what `applied` does for the commonest types, without deciding anew for each thread.
template <typename Arithmetic>
bool applyCommon(ScalarType type, const ThreadList& threads, Value* a, const Value* b,
                 const Arithmetic& arithmetic)
{
    if (type == ScalarType::F32) {
        for (const int thread : threads)
            a[thread].real = static_cast<float>(arithmetic(a[thread].real, b[thread].real));
    } else if (type == ScalarType::I32) {
        for (const int thread : threads)
            a[thread].integer =
                static_cast<std::int32_t>(arithmetic(a[thread].integer, b[thread].integer));
    }
    return type == ScalarType::F32 || type == ScalarType::I32;
}

} // namespace

void LaneEvaluator::addSlot()
{
    m_slots.push_back(std::make_unique<Slot>(
        Slot{std::vector<Value>(m_mostThreads), std::vector<Undefined>(m_mostThreads)}));
    ++m_slotCount;
}

void LaneEvaluator::clearUndefined(const ThreadList& threads, int slot)
{
    if (!m_state.hasShuffles)
        return;
    Undefined* undefined = undefinedIn(slot);
    for (const int thread : threads)
        undefined[thread] = 0;
}

void LaneEvaluator::mergeUndefined(const ThreadList& threads, int slot, int from)
{
    if (!m_state.hasShuffles)
        return;
    Undefined* undefined = undefinedIn(slot);
    const Undefined* other = undefinedIn(from);
    for (const int thread : threads)
        undefined[thread] = std::max(undefined[thread], other[thread]);
}

void LaneEvaluator::addTerm(const Index::Term& term, const ThreadList& threads, int slot)
{
    using Kind = Index::Term::Kind;
    Value* sum = valuesIn(slot);
    const std::int64_t coefficient = term.coefficient;
    const auto add = [&](const auto& valueOf) {
        for (const int thread : threads)
            sum[thread].integer += coefficient * valueOf(thread);
    };
    if (term.kind == Kind::Variable) {
        const std::int64_t* own = m_state.threadVariables[term.loop].data();
        add([own](int thread) { return own[thread]; });
        return;
    }
    evaluate(term.operands.front(), threads, slot + 1);
    Value* atom = valuesIn(slot + 1);
    for (const Index& operand : std::span(term.operands).subspan(1)) {
        const Value* other = evaluate(operand, threads, slot + 2);
        for (const int thread : threads)
            if ((other[thread].integer < atom[thread].integer) == (term.kind == Kind::Min))
                atom[thread] = other[thread];
    }
    const std::int64_t divisor = term.divisor;
    const int shift = std::countr_zero(static_cast<std::uint64_t>(divisor));
    const bool isPowerOfTwo = divisor >> shift == 1;
    if (term.kind == Kind::FloorMod && isPowerOfTwo)
        add([=](int thread) { return atom[thread].integer & (divisor - 1); });
    else if (term.kind == Kind::FloorMod)
        add([=](int thread) { return floorMod(atom[thread].integer, divisor); });
    else if (term.kind != Kind::FloorDiv)
        add([=](int thread) { return atom[thread].integer; });
    else if (isPowerOfTwo)
        add([=](int thread) { return atom[thread].integer >> shift; });
    else
        add([=](int thread) { return floorDiv(atom[thread].integer, divisor); });
}

const Value* LaneEvaluator::evaluate(const Index& index, const ThreadList& threads, int slot)
{
    const auto isUniform = [this](const Index::Term& term) {
        return term.kind == Index::Term::Kind::Variable && m_state.variesByThread[term.loop] == 0;
    };
    std::int64_t uniform = index.constant();
    for (const Index::Term& term : index.terms())
        if (isUniform(term))
            uniform += term.coefficient * m_state.variables[term.loop];
    Value* values = valuesIn(slot);
    for (const int thread : threads)
        values[thread].integer = uniform;
    for (const Index::Term& term : index.terms())
        if (!isUniform(term))
            addTerm(term, threads, slot);
    return values;
}

void LaneEvaluator::convert(ScalarType from, ScalarType to, const ThreadList& threads, int slot)
{
    if (from == to)
        return;
    Value* values = valuesIn(slot);
    for (const int thread : threads)
        values[thread] = converted(values[thread], from, to);
}

void LaneEvaluator::apply(Operator op, ScalarType type, Span span, const ThreadList& threads,
                          int slot)
{
    const int second = op <= Operator::BitNot ? slot : slot + 1;
    Value* a = valuesIn(slot);
    const Value* b = valuesIn(second);
    mergeUndefined(threads, slot, second);
    if ((op == Operator::Add && applyCommon(type, threads, a, b, std::plus())) ||
        (op == Operator::Subtract && applyCommon(type, threads, a, b, std::minus())) ||
        (op == Operator::Multiply && applyCommon(type, threads, a, b, std::multiplies())))
        return;
    const bool isReal = isFloating(type);
    if (isBoolean(op) && !isReal && type != ScalarType::U64) {
        for (const int thread : threads)
            a[thread].integer = holds(op, a[thread].integer, b[thread].integer);
        return;
    }
    const bool divides = (op == Operator::Divide || op == Operator::Remainder) && !isReal;
    for (const int thread : threads) {
        if (!divides || b[thread].integer != 0)
            a[thread] = applied(op, type, a[thread], b[thread]);
        else if (!m_state.hasShuffles || undefinedIn(second)[thread] == 0)
            m_state.fail(badInput(span,
                                  msg("In iteration %1, this divides an integer by zero.",
                                      code(m_state.iterationText(thread))),
                                  msg("Guard it with an %1.", code("if"))));
    }
}

void LaneEvaluator::split(const Expr& condition, const ThreadList& threads, int slot,
                          ThreadList& holding, ThreadList& failing)
{
    const Value* values = evaluate(condition, threads, slot);
    const bool isReal = isFloating(condition.type);
    holding.resize(threads.size());
    failing.resize(threads.size());
    std::size_t held = 0;
    std::size_t failed = 0;
    for (const int thread : threads) {
        const bool isHeld = isReal ? values[thread].real != 0 : values[thread].integer != 0;
        holding[held] = thread;
        failing[failed] = thread;
        held += isHeld ? 1 : 0;
        failed += isHeld ? 0 : 1;
    }
    holding.resize(held);
    failing.resize(failed);
}

/// `?:`, `&&` and `||`, which mask threads off as an `if` does.
void LaneEvaluator::choose(const Expr& expr, const ThreadList& threads, int slot)
{
    // The condition lies one slot up, so that a choice within it has its own lists of threads.
    std::array<ThreadList, 2>& sides = slotAt(slot).sides;
    split(expr.operands.front(), threads, slot + 1, sides[0], sides[1]);
    clearUndefined(threads, slot);
    mergeUndefined(threads, slot, slot + 1);
    Value* values = valuesIn(slot);
    const bool isSelect = expr.kind == Expr::Kind::Select;
    for (const int side : {0, 1}) {
        if (sides[side].empty())
            continue;
        if (!isSelect && side == (expr.op == Operator::Or ? 0 : 1)) {
            for (const int thread : sides[side])
                values[thread].integer = 1 - side;
            continue;
        }
        const Expr& operand = expr.operands[isSelect ? 1 + side : 1];
        const Value* chosen = evaluate(operand, sides[side], slot + 1);
        for (const int thread : sides[side])
            values[thread] =
                isSelect ? chosen[thread] : Value{.integer = isTrue(chosen[thread], operand.type)};
        mergeUndefined(sides[side], slot, slot + 1);
    }
}

void LaneEvaluator::call(const Expr& expr, const ThreadList& threads, int slot)
{
    const auto count = static_cast<int>(expr.operands.size());
    for (int at = 0; at < count; ++at)
        evaluate(expr.operands[at], threads, slot + at);
    if (const std::optional<WarpFunction> function = warpFunctionNamed(expr.function)) {
        callWarpFunction(*function, expr, threads, slot);
        return;
    }
    const auto math = mathFunctions().find(expr.function);
    const MathFunction* known = math == mathFunctions().end() ? nullptr : &math->second;
    std::array<const Value*, MathFunction::kMostArguments> columns{};
    for (int at = 0; at < count; ++at) {
        columns[at] = valuesIn(slot + at);
        mergeUndefined(threads, slot, slot + at);
    }
    Value* results = valuesIn(slot);
    std::array<Value, MathFunction::kMostArguments> row;
    const std::span arguments(row.data(), count);
    for (const int thread : threads) {
        for (int at = 0; at < count; ++at)
            row[at] = columns[at][thread];
        results[thread] = known ? known->call(arguments, expr.operands.front().type)
                                : resultOfCall(expr, arguments);
    }
}

Value* LaneEvaluator::evaluate(const Expr& expr, const ThreadList& threads, int slot)
{
    Value* values = valuesIn(slot);
    switch (expr.kind) {
    case Expr::Kind::Index:
        evaluate(expr.index, threads, slot);
        clearUndefined(threads, slot);
        break;
    case Expr::Kind::Integer:
    case Expr::Kind::Real: {
        const Value literal = expr.kind == Expr::Kind::Integer
                                  ? Value{.integer = expr.integer}
                                  : converted({.real = expr.real}, ScalarType::F64, expr.type);
        for (const int thread : threads)
            values[thread] = literal;
        clearUndefined(threads, slot);
        break;
    }
    case Expr::Kind::Reference:
        load(expr, threads, slot);
        break;
    case Expr::Kind::Cast:
        evaluate(expr.operands.front(), threads, slot);
        convert(expr.operands.front().type, expr.type, threads, slot);
        break;
    case Expr::Kind::Call:
        call(expr, threads, slot);
        break;
    default:
        if (expr.kind == Expr::Kind::Select || expr.op >= Operator::And) {
            choose(expr, threads, slot);
            break;
        }
        for (std::size_t at = 0; at < expr.operands.size(); ++at)
            evaluate(expr.operands[at], threads, slot + static_cast<int>(at));
        apply(expr.op, expr.operands.front().type, expr.span, threads, slot);
    }
    return values;
}

} // namespace tilescope::inline ir::inline simt
