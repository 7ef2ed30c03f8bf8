#include "core/model/cpu/data_program.h"

#include "core/ir/array_values.h"
#include "core/ir/language_tables.h"
#include "core/ir/math_functions.h"
#include "core/ir/rewriting.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline model::inline cpu {
namespace {

using Code = DataInstruction::Code;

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

class AccessCompiler {
public:
    /// The program computes the values of the `needed` arrays. The compiler adds to that set each
    /// array whose values it turns out to read.
    AccessCompiler(const Nest& nest, const Plan& plan, ArrayValues& values,
                   std::set<ArrayId>& needed)
        : m_nest(nest),
          m_plan(plan),
          m_values(values),
          m_needed(needed),
          m_addresses(nest, AddressMap::kCpuAlignmentBytes),
          m_ranges(loopRanges(nest)),
          m_written(arraysWrittenIn(nest.body)),
          m_variable(nest.loopCount)
    {
        m_program.starts.resize(nest.loopCount);
        newRegister(); // Operands that an instruction does not use name this one.
    }

    DataProgram compile() &&
    {
        emit({.code = Code::Jump, .target = kFailure + 1});
        emit({.code = Code::Fail});
        compile(m_nest.body);
        emit({.code = Code::Finish});
        return std::move(m_program);
    }

private:
    int emit(DataInstruction instruction)
    {
        m_program.instructions.push_back(std::move(instruction));
        return static_cast<int>(m_program.instructions.size()) - 1;
    }

    /// Returns the register that gets the instruction's result.
    int computed(DataInstruction instruction)
    {
        const int result = instruction.result = newRegister();
        emit(std::move(instruction));
        return result;
    }

    /// Points an earlier jump at the next instruction to be emitted.
    void patchJump(int jump)
    {
        m_program.instructions[jump].target = static_cast<int>(m_program.instructions.size());
    }

    int newRegister(Value value = {})
    {
        m_program.registers.push_back(value);
        return static_cast<int>(m_program.registers.size()) - 1;
    }

    int newConstant(Value value) { return *m_constants.insert(newRegister(value)).first; }

    [[nodiscard]] Value firstValueOf(ArrayId scalar) const { return *m_values.cell(scalar, 0); }

    int registerOf(ArrayId scalar)
    {
        if (!m_scalars.contains(scalar))
            m_scalars[scalar] = newRegister(firstValueOf(scalar));
        return m_scalars[scalar];
    }

    void compile(const Block& block)
    {
        for (const Node& node : block) {
            if (const auto* statement = node.as<Statement>()) {
                compile(*statement);
            } else if (const auto* loop = node.as<Loop>()) {
                compile(*loop);
            } else if (const auto* branch = node.as<If>()) {
                either(
                    branch->condition, [&] { compile(branch->then); },
                    [&] { compile(branch->otherwise); });
            } else if (const auto* local = node.as<Declare>();
                       local && m_needed.contains(local->array)) {
                if (m_nest.arrays[local->array].isScalar())
                    setScalar(local->array, newRegister(firstValueOf(local->array)));
                else
                    emit({.code = Code::Reset, .array = local->array});
            }
        }
    }

    void compile(const Loop& loop)
    {
        const int trips = newRegister();
        const int entry =
            emit({.code = Code::EnterLoop, .result = trips, .variable = loop.id, .loop = &loop});
        emit({.code = Code::Batch, .a = trips, .variable = loop.id, .stride = loop.step});
        const LoopId outer = std::exchange(m_variable, loop.id);
        compile(loop.body);
        m_variable = outer;
        emit({.code = Code::Repeat,
              .result = trips,
              .target = entry + 1,
              .variable = loop.id,
              .stride = loop.step});
        patchJump(entry);
    }

    void compile(const Statement& statement)
    {
        const Expr& target = statement.target;
        if (statement.role == Statement::Role::Prefetch) {
            std::vector<int> misses;
            emit(locate(target, &misses));
            for (const int jump : misses)
                patchJump(jump);
            return;
        }
        const auto isNeeded = [&](const Expr& each) { return m_needed.contains(each.array); };
        const bool wanted =
            isNeeded(target) || std::ranges::any_of(statement.chainedTargets, isNeeded);
        const DataInstruction place = locate(target);
        int value = 0;
        if (statement.op == Operator::None) {
            value = valueAs(statement.value, target.type, wanted);
        } else {
            const ScalarType type = statement.computationType();
            const int old = read(place, wanted);
            const int operand = valueAs(statement.value, type, wanted);
            if (wanted) {
                value = applied(statement.op, type, converted(old, target.type, type), operand);
                value = converted(value, type, target.type);
            }
        }
        write(place, value);
        ScalarType type = target.type;
        for (const Expr& chained : statement.chainedTargets) {
            value = wanted ? converted(value, type, chained.type) : 0;
            type = chained.type;
            write(locate(chained), value);
        }
        if (statement.role == Statement::Role::Compute)
            emit({.code = Code::Count});
    }

    template <typename Then, typename Otherwise>
    void either(const Expr& condition, const Then& then, const Otherwise& otherwise)
    {
        const int test = jumpUnless(condition);
        then();
        const int skip = emit({.code = Code::Jump});
        patchJump(test);
        otherwise();
        patchJump(skip);
    }

    int jumpUnless(const Expr& condition)
    {
        if (isComparison(condition.op)) {
            const ScalarType type =
                commonType(condition.operands[0].type, condition.operands[1].type);
            if (isWideSigned(type) || isFloating(type)) {
                return emit(
                    {.code = isFloating(type) ? Code::JumpUnlessReals : Code::JumpUnlessIntegers,
                     .a = valueAs(condition.operands[0], type, true),
                     .b = valueAs(condition.operands[1], type, true),
                     .op = condition.op});
            }
        }
        return emit({.code = Code::JumpUnless, .a = valueOf(condition), .type = condition.type});
    }

    void move(int to, int from) { emit({.code = Code::Move, .result = to, .a = from}); }

    void setScalar(ArrayId scalar, int from)
    {
        emit({.code = Code::Move, .result = registerOf(scalar), .a = from, .isWrite = true});
    }

    int converted(int value, ScalarType from, ScalarType to)
    {
        if (keepsBits(from, to))
            return value;
        if (m_constants.contains(value))
            return newConstant(tilescope::converted(m_program.registers[value], from, to));
        return computed({.code = Code::Convert, .a = value, .type = from, .resultType = to});
    }

    int applied(Operator op, ScalarType type, int a, int b)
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

    /// Emits the expression's accesses. The returned register is valid only if `wanted` is set.
    int valueAs(const Expr& expr, ScalarType type, bool wanted)
    {
        if (wanted)
            return converted(valueOf(expr), expr.type, type);
        touch(expr);
        return 0;
    }

    /// Emits the expression's accesses, and computes only the values that they depend on.
    void touch(const Expr& expr)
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

    int valueOf(const Expr& expr)
    {
        switch (expr.kind) {
        case Expr::Kind::Index:
            return valueOf(expr.index);
        case Expr::Kind::Integer:
            return newConstant({.integer = expr.integer});
        case Expr::Kind::Real:
            return newConstant(
                tilescope::converted({.real = expr.real}, ScalarType::F64, expr.type));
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

    int logicOf(const Expr& expr)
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

    int callOf(const Expr& expr)
    {
        const int first = static_cast<int>(m_program.registers.size());
        m_program.registers.resize(first + expr.operands.size());
        for (int at = 0; at < std::ssize(expr.operands); ++at)
            move(first + at, valueOf(expr.operands[at]));
        return computed({.code = Code::Call, .a = first, .expr = &expr});
    }

    /// The part of the index that is invariant in the innermost loop. Nothing unless the rest is
    /// linear in that loop's variable.
    [[nodiscard]] std::optional<Index> startOf(const Index& index) const
    {
        const Index start = index - Index::variable(m_variable) * index.coefficientOf(m_variable);
        return start.uses(m_variable) ? std::nullopt : std::optional(start);
    }

    int newStart(const Index& start)
    {
        const int result = newRegister({.integer = start.constant()});
        if (!start.isConstant())
            m_program.starts[m_variable].push_back({result, start});
        return result;
    }

    int valueOf(const Index& index)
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

    /// Sets the access's place, if it is affine and needs no check of its bounds.
    bool locateOnce(const Expr& reference, DataInstruction& access)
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

    /// Computes the reference's place, and returns a Touch of it. An out-of-bounds subscript fails
    /// the run, unless `jumps` is given to collect the bounds checks' jumps.
    DataInstruction locate(const Expr& reference, std::vector<int>* jumps = nullptr)
    {
        const Array& array = m_nest.arrays[reference.array];
        DataInstruction access{.code = Code::Touch,
                               .variable = m_variable,
                               .array = reference.array,
                               .slot =
                                   array.space == Space::Register ? -1 : m_plan.slotOf(reference),
                               .type = reference.type,
                               .limit = array.elementCount(),
                               .expr = &reference};
        if (!jumps && locateOnce(reference, access))
            return access;
        const std::vector<ElementAddressing>& fields =
            m_addresses.placementOf(reference.array).fields;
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

    int read(DataInstruction access, bool wanted)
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
        return computed(access);
    }

    void write(DataInstruction access, int value)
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

    const Nest& m_nest;
    const Plan& m_plan;
    ArrayValues& m_values;
    std::set<ArrayId>& m_needed;
    AddressMap m_addresses;
    std::vector<Range> m_ranges;
    std::set<ArrayId> m_written;
    std::set<int> m_constants;        ///< Registers that never change.
    std::map<ArrayId, int> m_scalars; ///< The register of each scalar.
    LoopId m_variable;                ///< The innermost loop's, or outside all loops a dummy 0.
    DataProgram m_program;
};

} // namespace

std::optional<Value> resultOf(const DataInstruction& instruction, std::span<const Value> operands,
                              std::span<const std::int64_t> variables)
{
    if (instruction.code == Code::Convert)
        return converted(operands[0], instruction.type, instruction.resultType);
    if (instruction.code == Code::Call)
        return resultOfCall(*instruction.expr, operands);
    if (instruction.code == Code::Evaluate)
        return Value{.integer = instruction.index.evaluate(variables)};
    if ((instruction.op == Operator::Divide || instruction.op == Operator::Remainder) &&
        !isFloating(instruction.type) && operands[1].integer == 0)
        return std::nullopt;
    return applied(instruction.op, instruction.type, operands[0], operands[1]);
}

DataProgram compileAccesses(const Nest& nest, const Plan& plan, ArrayValues& values)
{
    // Computing one array's values may need another's, so iterate to a fixed point.
    for (std::set<ArrayId> needed;;) {
        const std::size_t before = needed.size();
        DataProgram program = AccessCompiler(nest, plan, values, needed).compile();
        program.controlling = needed;
        if (needed.size() == before)
            return program;
    }
}

} // namespace tilescope::inline model::inline cpu
