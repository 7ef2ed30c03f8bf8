#include "core/model/cpu/data_run.h"

#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/quick_hierarchy.h"

namespace tilescope::inline model::inline cpu {

DataRun::DataRun(const Nest& nest, const Plan& plan, const Inputs& inputs, const CacheLevel& first)
    : m_values(nest, inputs),
      m_program(compileAccesses(nest, plan, m_values)),
      m_variables(nest.loopCount + 1),
      m_batches(nest.loopCount),
      m_player(first)
{
    for (int at = 0; at < std::ssize(m_program.instructions); ++at) {
        if (m_program.instructions[at].code == DataInstruction::Code::Batch)
            m_batches[m_program.instructions[at].variable] = LoopBatch::of(m_program, at);
    }
}

bool DataRun::enterLoop(const DataInstruction& instruction)
{
    const Loop& loop = *instruction.loop;
    const std::int64_t trips = loop.tripCount(m_variables);
    if (trips == 0)
        return true;
    m_program.registers[instruction.result].integer = trips;
    m_variables[loop.id] =
        loop.step > 0 ? loop.lower.evaluate(m_variables) : loop.upper.evaluate(m_variables) - 1;
    for (const auto& [result, index] : m_program.starts[loop.id])
        m_program.registers[result].integer = index.evaluate(m_variables);
    return false;
}

bool DataRun::computeSlowly(const DataInstruction& instruction)
{
    using enum DataInstruction::Code;
    Value* const registers = m_program.registers.data();
    const Value a = registers[instruction.a];
    const Value b = registers[instruction.b];
    Value& result = registers[instruction.result];
    switch (instruction.code) {
    case Apply:
    case Convert:
    case Evaluate: {
        const std::optional<Value> value = resultOf(instruction, std::array{a, b}, m_variables);
        result = value.value_or(Value());
        return !value;
    }
    case Call:
        result =
            *resultOf(instruction, {registers + instruction.a, instruction.expr->operands.size()},
                      m_variables);
        return false;
    case Fetch:
        result.real = m_values.valueAt(
            instruction.array, a.integer + instruction.stride * m_variables[instruction.variable]);
        result = converted(result, ScalarType::F64, instruction.type);
        return false;
    case Reset:
        m_values.reset(instruction.array);
        return false;
    case Subscript:
        if (b.integer < 0 || b.integer >= instruction.limit)
            return true;
        result.integer = a.integer * instruction.limit + b.integer;
        registers[instruction.result + 1].integer =
            registers[instruction.a + 1].integer + b.integer * instruction.strideBytes;
        return false;
    case JumpUnless:
        return !isTrue(a, instruction.type);
    case JumpUnlessReals:
        return !holds(instruction.op, a.real, b.real);
    default:
        return enterLoop(instruction);
    }
}

template <typename Memory>
std::int64_t DataRun::runBatch(LoopBatch& batch, const DataInstruction& start, Memory& memory,
                               std::int64_t mostAccesses)
{
    std::int64_t& tripsLeft = m_program.registers[start.a].integer;
    const int iterations =
        batch.run(m_program, m_values, m_variables, std::min(tripsLeft - 1, mostAccesses));
    if (iterations == 0)
        return 0;
    tripsLeft -= iterations;
    m_variables[start.variable] += iterations * start.stride;
    m_player.playMasked(batch.sweep(), batch.masks(), memory);
    std::int64_t accesses = 0;
    for (const std::uint64_t mask : batch.masks())
        accesses += std::popcount(mask);
    return accesses;
}

template <typename Memory>
std::int64_t DataRun::advance(Memory& memory, std::int64_t mostAccesses)
{
    using enum DataInstruction::Code;
    DataInstruction* const first = m_program.instructions.data();
    Value* const registers = m_program.registers.data();
    std::int64_t* const variables = m_variables.data();
    std::int64_t accesses = 0;
    std::int64_t iterations = 0;
    for (DataInstruction* next = first + m_next;;) {
        DataInstruction& now = *next++;
        const auto access = [&]() __attribute__((always_inline)) {
            if (now.slot < 0)
                return;
            ++now.runs;
            ++accesses;
            memory.access(registers[now.a + 1].integer + now.strideBytes * variables[now.variable],
                          now.isWrite, 0, now.slot);
        };
        const auto linear = [&] {
            return registers[now.a].integer + now.stride * variables[now.variable];
        };
        const auto cell = [&]() __attribute__((always_inline)) {
            const std::int64_t element = linear();
            return 0 <= element && element < now.limit ? m_values.cell(now.array, element)
                                                       : nullptr;
        };
        const auto compute = [&](DataInstruction::Code code) __attribute__((always_inline)) {
            registers[now.result] =
                arithmeticOf(code, now.type, registers[now.a], registers[now.b]);
        };
        // clang-format off
        switch (now.code) {
        case Touch: access(); break;
        case Load:
            if (const Value* value = cell()) registers[now.result] = *value, access();
            else next = first + DataProgram::kFailure;
            break;
        case Store:
            if (Value* value = cell()) *value = registers[now.b], access();
            else next = first + DataProgram::kFailure;
            break;
        case Linear: registers[now.result].integer = linear(); break;
        case Move: registers[now.result] = registers[now.a]; break;
        case AddIntegers: compute(AddIntegers); break;
        case SubtractIntegers: compute(SubtractIntegers); break;
        case MultiplyIntegers: compute(MultiplyIntegers); break;
        case AddReals: compute(AddReals); break;
        case SubtractReals: compute(SubtractReals); break;
        case MultiplyReals: compute(MultiplyReals); break;
        case Count: ++now.runs; break;
        case Jump: next = first + now.target; break;
        // clang-format on
        case JumpUnlessIntegers:
            if (!holds(now.op, registers[now.a].integer, registers[now.b].integer))
                next = first + now.target;
            break;
        case Batch:
            if (std::optional<LoopBatch>& batch = m_batches[now.variable])
                accesses += runBatch(*batch, now, memory, mostAccesses - accesses);
            break;
        case Repeat:
            variables[now.variable] += now.stride;
            if (--registers[now.result].integer > 0)
                next = first + now.target;
            // Iterations count too, so that a loop without accesses can be cancelled.
            if (accesses < mostAccesses && ++iterations < mostAccesses)
                break;
            m_next = next - first;
            return accesses;
        case Finish:
        case Fail:
            m_state = now.code == Fail ? State::Failed : State::Finished;
            return accesses;
        default:
            if (computeSlowly(now))
                next = first + now.target;
        }
    }
}

template std::int64_t DataRun::advance(Hierarchy&, std::int64_t);
template std::int64_t DataRun::advance(QuickHierarchy&, std::int64_t);

std::int64_t DataRun::statements() const
{
    std::int64_t count = 0;
    for (const DataInstruction& instruction : m_program.instructions)
        count += instruction.code == DataInstruction::Code::Count ? instruction.runs : 0;
    return count;
}

void DataRun::addAccesses(std::span<std::int64_t> bySlot) const
{
    for (const DataInstruction& instruction : m_program.instructions) {
        if (instruction.slot >= 0)
            bySlot[instruction.slot] += instruction.runs;
    }
}

} // namespace tilescope::inline model::inline cpu
