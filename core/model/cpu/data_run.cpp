#include "core/model/cpu/data_run.h"

#include "core/base/text.h"
#include "core/ir/control_flow.h"
#include "core/ir/interpreter.h"
#include "core/ir/walk.h"
#include "core/model/cpu/hierarchy.h"
#include "core/model/cpu/quick_hierarchy.h"

#include <bit>
#include <ranges>

namespace tilescope::inline model::inline cpu {
namespace {

constexpr std::int64_t kIterationsPerPause = 1 << 18;

/// 0, 1 or 2, as `a` is less than, equal to or greater than `b`.
[[gnu::always_inline]] inline int orderOf(std::int64_t a, std::int64_t b)
{
    return (a >= b ? 1 : 0) + (a > b ? 1 : 0);
}

/// Performs an Apply. False on an integer division by zero.
[[gnu::always_inline]] inline bool applyQuickly(const DataInstruction& now, Value* registers)
{
    const Value a = registers[now.a];
    const Value b = registers[now.b];
    const bool divides =
        (now.op == Operator::Divide || now.op == Operator::Remainder) && !isFloating(now.type);
    if (divides && b.integer == 0)
        return false;
    // Searches and recursions halve all the time, and a division takes dozens of cycles.
    if (divides && now.op == Operator::Divide && b.integer == 2 && a.integer >= 0)
        registers[now.result].integer = a.integer >> 1;
    else
        registers[now.result] = applied(now.op, now.type, a, b);
    return true;
}

/// Performs a Subscript. False if it is out of bounds.
[[gnu::always_inline]] inline bool addSubscript(const DataInstruction& now, Value* registers)
{
    const std::int64_t subscript = registers[now.b].integer;
    if (subscript < 0 || subscript >= now.limit)
        return false;
    registers[now.result].integer = registers[now.a].integer * now.limit + subscript;
    registers[now.result + 1].integer = registers[now.a + 1].integer + subscript * now.strideBytes;
    return true;
}

} // namespace

DataRun::DataRun(const Nest& nest, const Plan& plan, const Inputs& inputs, const CacheLevel& first)
    : m_nest(nest),
      m_inputs(inputs),
      m_values(nest, inputs),
      m_program(compileAccesses(nest, plan)),
      m_variables(nest.loopCount + 1),
      m_batches(nest.loopCount),
      m_player(first),
      m_mostSteps(hasJumps(nest.body) ? kMostFollowedSteps : kIndexLimit)
{
    for (int at = 0; at < std::ssize(m_program.instructions); ++at) {
        if (m_program.instructions[at].code == DataInstruction::Code::Batch)
            m_batches[m_program.instructions[at].variable] = LoopBatch::of(m_program, at);
    }
}

Result<void> DataRun::start(std::int64_t mostAccesses, const Progress& progress)
{
    m_mostAccesses = mostAccesses;
    const auto isSetUp = [&](ArrayId array) { return m_nest.arrays[array].isSetUp; };
    if (std::ranges::any_of(m_program.controlling, isSetUp))
        if (Result<void> ready = m_values.setUp(progress); !ready)
            return ready;
    for (const auto& [scalar, number] : m_program.scalars)
        m_program.registers[number] = m_values.exactValueAt(scalar, 0);
    return {};
}

DataInstruction* DataRun::enterCall(DataInstruction& instruction)
{
    const DataProgram::CallSite& site = m_program.calls[instruction.limit];
    // A function's first call is no recursion. Few runs get deep enough to need the count.
    const auto isRecursion = [](const Call& call) {
        return call.site->jump.kind == Jump::Kind::Recurse;
    };
    if (std::ssize(m_calls) >= kMostCallDepth && isRecursion({&site}) &&
        std::ranges::count_if(m_calls, isRecursion) == kMostCallDepth) {
        m_failure = recursionTooDeep(site.jump, *site.function);
        return &m_program.instructions[DataProgram::kFailure];
    }
    m_calls.push_back({&site, &instruction + 1});
    for (const int number : site.registers)
        m_savedNumbers.push_back(std::bit_cast<std::int64_t>(m_program.registers[number]));
    for (const LoopId loop : site.loops)
        m_savedNumbers.push_back(m_variables[loop]);
    for (const ArrayId array : site.arrays)
        m_savedArrays.push_back(m_values.take(array));
    return &m_program.instructions[instruction.target];
}

DataInstruction* DataRun::leaveCall()
{
    const auto [site, next] = m_calls.back();
    m_calls.pop_back();
    const std::size_t first = m_savedNumbers.size() - site->registers.size() - site->loops.size();
    const std::int64_t* saved = m_savedNumbers.data() + first;
    for (const int number : site->registers)
        m_program.registers[number] = std::bit_cast<Value>(*saved++);
    for (const LoopId loop : site->loops)
        m_variables[loop] = *saved++;
    m_savedNumbers.resize(first);
    for (const ArrayId array : site->arrays | std::views::reverse) {
        m_values.restore(array, std::move(m_savedArrays.back()));
        m_savedArrays.pop_back();
    }
    return next;
}

Diagnostic DataRun::tooLong() const
{
    const DataProgram::LoopCode* outermost = nullptr;
    for (const DataProgram::LoopCode& each : m_program.loops) {
        const bool isRunning =
            each.begin <= static_cast<int>(m_next) && static_cast<int>(m_next) < each.end;
        if (isRunning && each.loop->form == Loop::Form::Open &&
            (outermost == nullptr || each.begin < outermost->begin))
            outermost = &each;
    }
    const Message stopped = msg("The run was stopped at the limit of %1 accesses and iterations.",
                                withCommas(m_mostSteps));
    if (outermost == nullptr)
        return badInput({}, stopped, msg("Use smaller sizes.")).value();
    return badInput(outermost->loop->span, stopped,
                    msg("Check that this is not an endless loop, or use smaller sizes."))
        .value();
}

std::int64_t DataRun::pause(const DataInstruction* next, std::int64_t accesses,
                            std::int64_t iterations)
{
    m_next = next - m_program.instructions.data();
    m_accesses += accesses;
    m_iterations += iterations;
    if (m_state != State::Running)
        return accesses;
    if (m_accesses >= m_mostAccesses) {
        m_state = State::CutShort;
    } else if (m_accesses + m_iterations > m_mostSteps) {
        m_state = State::Failed;
        m_failure = tooLong();
    }
    return accesses;
}

Failure DataRun::failure(const Progress& progress) const
{
    if (m_failure)
        return Failure(*m_failure);
    const Result<void> repeated = Interpreter(m_nest, {.inputs = m_inputs}).runToEnd(progress);
    return repeated ? cancelled() : failureOf(repeated);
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
    case Evaluate:
        result.integer = instruction.index.evaluate(m_variables);
        return false;
    case Call:
        result =
            *resultOf(instruction, {registers + instruction.a, instruction.expr->operands.size()},
                      m_variables);
        return false;
    case Fetch:
        result = m_values.exactValueAt(
            instruction.array, a.integer + instruction.stride * m_variables[instruction.variable]);
        return false;
    case Reset:
        m_values.reset(instruction.array);
        return false;
    case Unwind:
        while (!m_calls.empty() &&
               findLoop(instruction.loop->body, m_calls.back().site->function->id))
            leaveCall();
        return false;
    case Stop:
        m_failure = m_program.stops[instruction.limit];
        return true;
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
// NOLINTNEXTLINE(readability-function-size): it is the dispatch loop, a case for each instruction.
std::int64_t DataRun::advance(Memory& memory, std::int64_t mostAccesses)
{
    using enum DataInstruction::Code;
    DataInstruction* const first = m_program.instructions.data();
    Value* const registers = m_program.registers.data();
    std::int64_t* const variables = m_variables.data();
    std::int64_t accesses = 0;
    std::int64_t iterations = 0;
    mostAccesses = std::min(mostAccesses, m_mostAccesses - m_accesses);
    for (DataInstruction* next = first + m_next;;) {
        DataInstruction& now = *next++;
        ++now.runs;
        const auto access = [&]() __attribute__((always_inline)) {
            if (now.slot < 0)
                return;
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
        case Count: break;
        case Jump: next = first + now.target; break;
        case Convert: registers[now.result] = converted(registers[now.a], now.type, now.resultType); break;
        case Apply: next = applyQuickly(now, registers) ? next : first + now.target; break;
        case Subscript: next = addSubscript(now, registers) ? next : first + now.target; break;
        case Return: next = leaveCall(); break;
        // clang-format on
        case JumpUnlessIntegers:
            if (now.limit >> orderOf(registers[now.a].integer, registers[now.b].integer) & 1)
                next = first + now.target;
            break;
        case Batch:
            if (std::optional<LoopBatch>& batch = m_batches[now.variable])
                accesses += runBatch(*batch, now, memory, mostAccesses - accesses);
            break;
        case Recurse:
            next = enterCall(now);
            if (accesses >= mostAccesses || ++iterations >= kIterationsPerPause)
                return pause(next, accesses, iterations);
            break;
        case Repeat:
            variables[now.variable] += now.stride;
            if (--registers[now.result].integer > 0)
                next = first + now.target;
            // Iterations count too, so that a loop without accesses can be cancelled.
            if (accesses >= mostAccesses || ++iterations >= kIterationsPerPause)
                return pause(next, accesses, iterations);
            break;
        case Finish:
        case Fail:
            m_state = now.code == Fail ? State::Failed : State::Finished;
            return pause(next, accesses, iterations);
        default:
            if (computeSlowly(now))
                next = first + now.target;
        }
    }
}

template std::int64_t DataRun::advance(Hierarchy&, std::int64_t);
template std::int64_t DataRun::advance(QuickHierarchy&, std::int64_t);
template std::int64_t DataRun::advance(NoCaches&, std::int64_t);

RunCounts DataRun::runCounts() const
{
    const std::vector<DataInstruction>& all = m_program.instructions;
    RunCounts counts;
    for (const int counter : m_program.siteCounters)
        counts.sites.push_back(all[counter].runs);
    for (const DataProgram::LoopCode& loop : m_program.loops) {
        counts.loopEntries.push_back(all[loop.counter].runs);
        counts.loopIterations.push_back(all[loop.bodyCounter].runs);
    }
    return counts;
}

std::int64_t DataRun::statements() const
{
    std::int64_t count = 0;
    for (const int site : m_program.userStatements)
        count += m_program.instructions[m_program.siteCounters[site]].runs;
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
