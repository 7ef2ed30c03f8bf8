#include "core/model/cpu/expression_compiler.h"

#include "core/ir/language_tables.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline model::inline cpu {
namespace {

/// A read-only array with more elements is not stored: each value is generated when it is read.
constexpr std::int64_t kMostKeptConstants = std::int64_t{1} << 24;
/// The same limit for indirect reads, where generating a value is faster than a host cache miss.
constexpr std::int64_t kMostGatheredConstants = std::int64_t{1} << 18;
constexpr int kFailure = DataProgram::kFailure;

bool isWideSigned(ScalarType type)
{
    return type == ScalarType::I32 || type == ScalarType::I64;
}

/// Whether every value of one type is, bit for bit, the same Value in the other.
bool keepsBits(ScalarType from, ScalarType to)
{
    return from == to || (from == ScalarType::F32 && to == ScalarType::F64) ||
           (!isFloating(from) && isWideSigned(to) && sizeBytes(from) < sizeBytes(to));
}

Operator negatedComparison(Operator op)
{
    using enum Operator;
    constexpr std::array kNegations{GreaterEqual, Greater, LessEqual, Less, NotEqual, Equal};
    return kNegations[static_cast<int>(op) - static_cast<int>(Less)];
}

/// For a comparison of integers: see `DataInstruction::Code::JumpUnlessIntegers`.
std::int64_t ordersFailing(Operator op)
{
    return (holds(op, 0, 1) ? 0 : 1) + (holds(op, 0, 0) ? 0 : 2) + (holds(op, 1, 0) ? 0 : 4);
}

} // namespace

ExpressionCompiler::ExpressionCompiler(const Nest& nest, const Plan& plan,
                                       std::set<ArrayId>& needed)
    : m_nest(nest),
      m_needed(needed),
      m_variable(nest.loopCount),
      m_plan(plan),
      m_addresses(nest, AddressMap::kCpuAlignmentBytes),
      m_ranges(loopRanges(nest)),
      m_written(arraysWrittenIn(nest.body))
{
    m_program.starts.resize(nest.loopCount);
    newRegister(); // Operands that an instruction does not use name this one.
}

int ExpressionCompiler::registerOf(ArrayId scalar)
{
    if (!m_program.scalars.contains(scalar))
        m_program.scalars[scalar] = newRegister();
    return m_program.scalars[scalar];
}

void ExpressionCompiler::setScalar(ArrayId scalar, int from)
{
    emit({.code = Code::Move, .result = registerOf(scalar), .a = from, .isWrite = true});
}

void ExpressionCompiler::patchJumps(const std::vector<int>& jumps)
{
    for (const int jump : jumps)
        patchJump(jump);
}

std::vector<int> ExpressionCompiler::jumpsIf(const Expr& condition, bool outcome)
{
    const Operator op = condition.op;
    const std::vector<Expr>& operands = condition.operands;
    if (op == Operator::Not)
        return jumpsIf(operands[0], !outcome);
    if (op >= Operator::And) {
        const bool deciding = op == Operator::Or;
        const std::vector<int> early = jumpsIf(operands[0], deciding);
        std::vector<int> jumps = jumpsIf(operands[1], outcome);
        if (outcome == deciding)
            jumps.insert(jumps.end(), early.begin(), early.end());
        else
            patchJumps(early);
        return jumps;
    }
    const ScalarType type =
        isComparison(op) ? commonType(operands[0].type, operands[1].type) : ScalarType::U64;
    DataInstruction test{.code = Code::JumpUnless, .type = condition.type};
    if (type == ScalarType::U64) {
        test.a = valueOf(condition);
    } else {
        test.code = isFloating(type) ? Code::JumpUnlessReals : Code::JumpUnlessIntegers;
        test.a = valueAs(operands[0], type, true);
        test.b = valueAs(operands[1], type, true);
        // A NaN fails both a comparison and its negation.
        test.op = outcome && !isFloating(type) ? negatedComparison(op) : op;
        test.limit = ordersFailing(test.op);
    }
    const int unless = emit(test);
    if (!outcome || test.code == Code::JumpUnlessIntegers)
        return {unless};
    const int jump = emit({.code = Code::Jump});
    patchJump(unless);
    return {jump};
}

int ExpressionCompiler::emit(DataInstruction instruction)
{
    m_program.instructions.push_back(std::move(instruction));
    return static_cast<int>(m_program.instructions.size()) - 1;
}

int ExpressionCompiler::computed(DataInstruction instruction)
{
    const int result = instruction.result = newRegister();
    emit(std::move(instruction));
    return result;
}

void ExpressionCompiler::patchJump(int jump)
{
    m_program.instructions[jump].target = static_cast<int>(m_program.instructions.size());
}

int ExpressionCompiler::newRegister(Value value)
{
    m_program.registers.push_back(value);
    return static_cast<int>(m_program.registers.size()) - 1;
}

int ExpressionCompiler::newConstant(Value value)
{
    return *m_constants.insert(newRegister(value)).first;
}

void ExpressionCompiler::move(int to, int from)
{
    emit({.code = Code::Move, .result = to, .a = from});
}

int ExpressionCompiler::converted(int value, ScalarType from, ScalarType to)
{
    if (keepsBits(from, to))
        return value;
    if (m_constants.contains(value))
        return newConstant(tilescope::converted(m_program.registers[value], from, to));
    return computed({.code = Code::Convert, .a = value, .type = from, .resultType = to});
}

int ExpressionCompiler::applied(Operator op, ScalarType type, int a, int b)
{
    const bool isReal = type == ScalarType::F32 || type == ScalarType::F64;
    Code code = Code::Apply;
    if (isReal || isWideSigned(type)) {
        if (op == Operator::Add)
            code = isReal ? Code::AddReals : Code::AddIntegers;
        else if (op == Operator::Subtract)
            code = isReal ? Code::SubtractReals : Code::SubtractIntegers;
        else if (op == Operator::Multiply)
            code = isReal ? Code::MultiplyReals : Code::MultiplyIntegers;
    }
    return computed({.code = code, .a = a, .b = b, .target = kFailure, .op = op, .type = type});
}

int ExpressionCompiler::valueAs(const Expr& expr, ScalarType type, bool wanted)
{
    if (wanted)
        return converted(valueOf(expr), expr.type, type);
    touch(expr);
    return 0;
}

void ExpressionCompiler::touch(const Expr& expr)
{
    const std::vector<Expr>& operands = expr.operands;
    const auto touchAt = [&](std::size_t at) {
        if (at < operands.size())
            touch(operands[at]);
    };
    const bool branches =
        (expr.kind == Expr::Kind::Select || expr.op >= Operator::And) &&
        (readsMemory(m_nest, operands[1]) || readsMemory(m_nest, operands.back()));
    if (branches) {
        const bool isOr = expr.op == Operator::Or;
        either(operands[0], [&] { touchAt(isOr ? 2 : 1); }, [&] { touchAt(isOr ? 1 : 2); });
    } else if (expr.kind == Expr::Kind::Reference) {
        read(locate(expr), false);
    } else {
        for (const Expr& operand : operands) {
            if (readsMemory(m_nest, operand))
                touch(operand);
        }
    }
}

int ExpressionCompiler::valueOf(const Expr& expr)
{
    switch (expr.kind) {
    case Expr::Kind::Index:
        return valueOf(expr.index);
    case Expr::Kind::Integer:
        return newConstant({.integer = expr.integer});
    case Expr::Kind::Real:
        return newConstant(tilescope::converted({.real = expr.real}, ScalarType::F64, expr.type));
    case Expr::Kind::Reference:
        return read(locate(expr), true);
    case Expr::Kind::Cast:
        return valueAs(expr.operands[0], expr.type, true);
    case Expr::Kind::Select: {
        const int result = newRegister();
        const auto take = [&](int side) {
            move(result, valueAs(expr.operands[side], expr.type, true));
        };
        either(expr.operands[0], [&] { take(1); }, [&] { take(2); });
        return result;
    }
    case Expr::Kind::Call:
        return callOf(expr);
    case Expr::Kind::Operation:
        break;
    }
    if (expr.op >= Operator::And)
        return logicOf(expr);
    const Expr& left = expr.operands.front();
    const Expr& right = expr.operands.back();
    const int a = valueOf(left);
    return applied(expr.op, left.type, a, &left == &right ? a : valueOf(right));
}

int ExpressionCompiler::logicOf(const Expr& expr)
{
    const int result = newRegister();
    const auto yes = [&] { move(result, newRegister({.integer = 1})); };
    const auto no = [&] { move(result, newRegister({.integer = 0})); };
    const auto second = [&] { either(expr.operands[1], yes, no); };
    if (expr.op == Operator::And)
        either(expr.operands[0], second, no);
    else
        either(expr.operands[0], yes, second);
    return result;
}

int ExpressionCompiler::callOf(const Expr& expr)
{
    const int first = static_cast<int>(m_program.registers.size());
    m_program.registers.resize(first + expr.operands.size());
    for (int at = 0; at < std::ssize(expr.operands); ++at)
        move(first + at, valueOf(expr.operands[at]));
    return computed({.code = Code::Call, .a = first, .expr = &expr});
}

std::optional<Index> ExpressionCompiler::startOf(const Index& index) const
{
    const Index start = index - Index::variable(m_variable) * index.coefficientOf(m_variable);
    return start.uses(m_variable) ? std::nullopt : std::optional(start);
}

int ExpressionCompiler::newStart(const Index& start)
{
    const int result = newRegister({.integer = start.constant()});
    if (!start.isConstant())
        m_program.starts[m_variable].push_back({result, start});
    return result;
}

int ExpressionCompiler::valueOf(const Index& index)
{
    if (index.isConstant())
        return newConstant({.integer = index.constant()});
    const std::optional<Index> start = startOf(index);
    if (!start)
        return computed({.code = Code::Evaluate, .index = index});
    if (*start == index)
        return newStart(index);
    return computed({.code = Code::Linear,
                     .a = newStart(*start),
                     .variable = m_variable,
                     .stride = index.coefficientOf(m_variable)});
}

bool ExpressionCompiler::locateOnce(const Expr& reference, DataInstruction& access)
{
    if (!hasAffineSubscripts(reference))
        return false;
    Index element;
    for (std::size_t at = 0; at < reference.operands.size(); ++at) {
        const Index& subscript = reference.operands[at].index;
        const std::int64_t extent = m_nest.arrays[reference.array].extents[at];
        const Range range = rangeOf(subscript, m_ranges);
        if (!reference.provedInBounds && (range.low < 0 || range.high >= extent))
            return false;
        element = element * extent + subscript;
    }
    const Index address = m_addresses.addressOf(reference);
    const std::optional<Index> firstElement = startOf(element);
    const std::optional<Index> firstAddress = startOf(address);
    if (!firstElement || !firstAddress)
        return false;
    access.a = newStart(*firstElement);
    newStart(*firstAddress);
    access.stride = element.coefficientOf(m_variable);
    access.strideBytes = address.coefficientOf(m_variable);
    return true;
}

DataInstruction ExpressionCompiler::locate(const Expr& reference, std::vector<int>* jumps)
{
    const Array& array = m_nest.arrays[reference.array];
    DataInstruction access{.code = Code::Touch,
                           .variable = m_variable,
                           .array = reference.array,
                           .slot = array.space == Space::Register ? -1 : m_plan.slotOf(reference),
                           .type = reference.type,
                           .limit = array.elementCount(),
                           .expr = &reference};
    if (!jumps && locateOnce(reference, access))
        return access;
    const std::vector<ElementAddressing>& fields = m_addresses.placementOf(reference.array).fields;
    const ElementAddressing& field =
        fields[fields.size() > 1 ? reference.operands.back().index.constant() : 0];
    access.a = newRegister();
    newRegister({.integer = field.firstByte});
    for (std::size_t at = 0; at < reference.operands.size(); ++at) {
        const int subscript = valueOf(reference.operands[at]);
        const int step = emit({.code = Code::Subscript,
                               .result = newRegister(),
                               .a = access.a,
                               .b = subscript,
                               .target = kFailure,
                               .strideBytes = field.strideBytes[at],
                               .limit = array.extents[at]});
        newRegister();
        access.a = m_program.instructions[step].result;
        if (jumps)
            jumps->push_back(step);
    }
    return access;
}

int ExpressionCompiler::read(DataInstruction access, bool wanted)
{
    const bool isScalar = m_nest.arrays[access.array].isScalar();
    const bool isKept =
        m_written.contains(access.array) ||
        access.limit <=
            (hasAffineSubscripts(*access.expr) ? kMostKeptConstants : kMostGatheredConstants);
    if (wanted)
        m_needed.insert(access.array);
    if (wanted && !isScalar && isKept) {
        access.code = Code::Load;
        return computed(access);
    }
    if (access.slot >= 0)
        emit(access);
    if (!wanted || isScalar)
        return wanted ? registerOf(access.array) : 0;
    access.code = Code::Fetch;
    access.slot = -1;
    return computed(access);
}

void ExpressionCompiler::write(DataInstruction access, int value)
{
    access.isWrite = true;
    access.b = value;
    if (m_needed.contains(access.array)) {
        if (m_nest.arrays[access.array].isScalar())
            setScalar(access.array, value);
        else
            access.code = Code::Store;
    }
    if (access.code == Code::Store)
        computed(access);
    else if (access.slot >= 0)
        emit(access);
}

} // namespace tilescope::inline model::inline cpu
