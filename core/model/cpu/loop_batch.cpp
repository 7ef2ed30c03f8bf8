#include "core/model/cpu/loop_batch.h"

#include "core/ir/array_values.h"

#include <bit>
#include <numeric>
#include <set>

namespace tilescope::inline model::inline cpu {
namespace {

using Operation = DataInstruction::Code;

/// Fewer iterations than this are quicker one by one.
constexpr int kFewestLanes = 8;
constexpr std::int64_t kLongestPause = 4096;

std::uint64_t firstLanes(int count)
{
    return count == 0 ? 0 : ~std::uint64_t{0} >> (LoopBatch::kLanes - count);
}

template <typename Visit>
[[gnu::always_inline]] inline void forEachLane(std::uint64_t mask, const Visit& visit)
{
    for (; mask != 0; mask &= mask - 1)
        visit(std::countr_zero(mask));
}

/// A bit for each lane in which the test holds.
template <typename Test>
[[gnu::always_inline]] inline std::uint64_t lanesWhere(const Test& test)
{
    std::uint64_t mask = 0;
#pragma GCC unroll 8
    for (int lane = LoopBatch::kLanes - 1; lane >= 0; --lane)
        mask = 2 * mask + (test(lane) ? 1 : 0);
    return mask;
}

template <typename Number, std::size_t kSize>
std::uint64_t lanesWhere(Operator op, Number Value::* member, const std::array<Value, kSize>& a,
                         const std::array<Value, kSize>& b)
{
    const auto by = [&](const auto& holds) {
        return lanesWhere([&](int lane) { return holds(a[lane].*member, b[lane].*member); });
    };
    switch (op) {
    case Operator::Less:
        return by(std::less());
    case Operator::LessEqual:
        return by(std::less_equal());
    case Operator::Greater:
        return by(std::greater());
    case Operator::GreaterEqual:
        return by(std::greater_equal());
    case Operator::Equal:
        return by(std::equal_to());
    default:
        return by(std::not_equal_to());
    }
}

/// Equal bits, whichever member of the union holds them.
bool isSameValue(Value a, Value b)
{
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
}

bool isAccess(Operation code)
{
    return code == Operation::Touch || code == Operation::Load || code == Operation::Store;
}

bool isJump(Operation code)
{
    return code == Operation::Jump || code == Operation::JumpUnless ||
           code == Operation::JumpUnlessIntegers || code == Operation::JumpUnlessReals;
}

/// The registers that the instruction reads, other than those of its place.
std::vector<int> operandsOf(const DataInstruction& instruction)
{
    if (isAccess(instruction.code))
        return instruction.code == Operation::Store ? std::vector{instruction.b}
                                                    : std::vector<int>();
    if (instruction.code != Operation::Call)
        return {instruction.a, instruction.b};
    std::vector<int> operands(instruction.expr->operands.size());
    std::iota(operands.begin(), operands.end(), instruction.a);
    return operands;
}

/// The cells of a Load or a Store, if they all lie in one page of their array.
Value* cellsInOnePage(const DataInstruction& access, std::int64_t first, std::int64_t last,
                      ArrayValues& values)
{
    const bool isInside = std::min(first, last) >= 0 && std::max(first, last) < access.limit;
    return isInside && first / ArrayValues::kPageElements == last / ArrayValues::kPageElements
               ? values.cell(access.array, first)
               : nullptr;
}

} // namespace

std::optional<LoopBatch> LoopBatch::of(const DataProgram& program, int start)
{
    for (int at = start + 1;; ++at) {
        const Operation code = program.instructions[at].code;
        if (code == Operation::Repeat)
            return LoopBatch(program, start, at);
        if (code == Operation::Subscript || code == Operation::Fetch || code == Operation::Reset ||
            code == Operation::EnterLoop)
            return std::nullopt;
    }
}

LoopBatch::LoopBatch(const DataProgram& program, int start, int end)
    : m_start(start),
      m_variable(program.instructions[end].variable),
      m_step(program.instructions[end].stride),
      m_columnOf(program.registers.size(), -1),
      m_steps(end - start)
{
    int columns = 0;
    const auto isNew = [&](int number) {
        return m_columnOf[number] < 0 && (m_columnOf[number] = columns++, true);
    };
    std::set<int> scalars;
    int lastTarget = 0;
    for (int at = start + 1; at < end; ++at) {
        const DataInstruction& instruction = program.instructions[at];
        std::ranges::copy_if(operandsOf(instruction), std::back_inserter(m_inputs), isNew);
        const bool setsScalar = instruction.code == Operation::Move && instruction.isWrite;
        // Where a jump may skip the assignment, the scalar keeps its previous value.
        if (instruction.result != 0 && isNew(instruction.result) && setsScalar && at < lastTarget)
            m_inputs.push_back(instruction.result);
        if (setsScalar)
            scalars.insert(instruction.result);
        if (isJump(instruction.code))
            lastTarget = std::max(lastTarget, instruction.target);
    }
    std::ranges::copy_if(m_inputs, std::back_inserter(m_carried),
                         [&](int number) { return scalars.contains(number); });
    m_columns.resize(columns);
}

void LoopBatch::prepare(DataProgram& program, std::span<const std::int64_t> variables)
{
    m_firstValue = variables[m_variable];
    m_conflicts = 0;
    for (const int number : m_inputs) {
        if (number != 0)
            m_columns[m_columnOf[number]].fill(program.registers[number]);
    }
    const auto columnOf = [&](int number) {
        return m_columnOf[number] < 0 ? nullptr : &m_columns[m_columnOf[number]];
    };
    for (std::size_t at = 0; at < m_steps.size(); ++at) {
        DataInstruction& instruction = program.instructions[m_start + 1 + at];
        m_steps[at] = {&instruction,
                       columnOf(instruction.result),
                       columnOf(instruction.a),
                       columnOf(instruction.b),
                       0,
                       {program.registers[instruction.a].integer, 0}};
        if (isAccess(instruction.code) || instruction.code == Operation::Linear) {
            m_steps[at].elements.first += instruction.stride * m_firstValue;
            m_steps[at].elements.stride = instruction.stride * m_step;
        }
    }
}

void LoopBatch::load(const Step& step, ArrayValues& values, Column& into)
{
    const DataInstruction& access = *step.instruction;
    const auto [first, stride] = step.elements;
    if (const Value* cells =
            cellsInOnePage(access, first, first + (m_lanes - 1) * stride, values)) {
        if (stride == 0)
            into.fill(*cells);
        else if (stride == 1)
            std::copy_n(cells, m_lanes, into.begin());
        for (int lane = 0; stride != 0 && stride != 1 && lane < m_lanes; ++lane)
            into[lane] = cells[lane * stride];
        return;
    }
    forEachLane(step.mask, [&](int lane) {
        const std::int64_t element = step.elements.first + lane * step.elements.stride;
        if (const Value* cell = cellsInOnePage(access, element, element, values))
            into[lane] = *cell;
        else
            m_conflicts |= std::uint64_t{1} << lane;
    });
}

void LoopBatch::computeByLane(const Step& step, std::span<std::int64_t> variables)
{
    const DataInstruction& instruction = *step.instruction;
    const std::vector<int> numbers = operandsOf(instruction);
    std::vector<Value> operands(numbers.size());
    forEachLane(step.mask, [&](int lane) {
        for (std::size_t at = 0; at < numbers.size(); ++at)
            operands[at] = m_columns[m_columnOf[numbers[at]]][lane];
        variables[m_variable] = m_firstValue + lane * m_step;
        if (const std::optional<Value> result = resultOf(instruction, operands, variables))
            (*step.result)[lane] = *result;
        else
            m_conflicts |= std::uint64_t{1} << lane;
    });
    variables[m_variable] = m_firstValue;
}

std::uint64_t LoopBatch::execute(Step& step, ArrayValues& values, std::span<std::int64_t> variables)
{
    using enum DataInstruction::Code;
    const DataInstruction& now = *step.instruction;
    const Column* const a = step.a;
    const Column* const b = step.b;
    Column* const result = step.result;
    const auto compute = [&, type = now.type](Operation code) __attribute__((always_inline)) {
#pragma GCC unroll 4
        for (int lane = 0; lane < kLanes; ++lane)
            (*result)[lane] = arithmeticOf(code, type, (*a)[lane], (*b)[lane]);
    };
    // clang-format off
    switch (now.code) {
    case Touch: case Count: break;
    case Load: load(step, values, *result); break;
    case Store: *result = *b; break;
    case AddIntegers: compute(AddIntegers); break;
    case SubtractIntegers: compute(SubtractIntegers); break;
    case MultiplyIntegers: compute(MultiplyIntegers); break;
    case AddReals: compute(AddReals); break;
    case SubtractReals: compute(SubtractReals); break;
    case MultiplyReals: compute(MultiplyReals); break;
    // clang-format on
    case Linear:
        for (int lane = 0; lane < m_lanes; ++lane)
            (*result)[lane] = {.integer = step.elements.first + lane * step.elements.stride};
        break;
    case Move:
        if (step.mask == firstLanes(m_lanes))
            *result = *a;
        else
            forEachLane(step.mask, [&](int lane) { (*result)[lane] = (*a)[lane]; });
        break;
    case Jump:
        return step.mask;
    case JumpUnless:
        return isFloating(now.type) ? lanesWhere([&](int lane) { return (*a)[lane].real == 0; })
                                    : lanesWhere([&](int lane) { return (*a)[lane].integer == 0; });
    case JumpUnlessIntegers:
        return ~lanesWhere(now.op, &Value::integer, *a, *b);
    case JumpUnlessReals:
        return ~lanesWhere(now.op, &Value::real, *a, *b);
    default:
        computeByLane(step, variables);
    }
    return 0;
}

/// Whether another lane, or a later instruction of the same lane, may use the store's elements.
bool LoopBatch::isSeenByOthers(const Step& store) const
{
    const auto rangeOver = [&](Elements elements) {
        const std::int64_t last = elements.first + (m_lanes - 1) * elements.stride;
        return Range{std::min(elements.first, last), std::max(elements.first, last)};
    };
    const Range own = rangeOver(store.elements);
    return std::ranges::any_of(m_steps, [&](const Step& other) {
        const Operation code = other.instruction->code;
        if (&other == &store || (code != Operation::Load && code != Operation::Store) ||
            other.instruction->array != store.instruction->array || other.mask == 0)
            return false;
        const bool readsItFirst = code == Operation::Load && &other < &store &&
                                  other.elements.first == store.elements.first &&
                                  other.elements.stride == store.elements.stride &&
                                  store.elements.stride != 0;
        const Range theirs = rangeOver(other.elements);
        return !readsItFirst && theirs.low <= own.high && own.low <= theirs.high;
    });
}

void LoopBatch::findConflicts(const DataProgram& program, ArrayValues& values)
{
    for (const int number : m_carried) {
        const Column& column = m_columns[m_columnOf[number]];
        const Value before = program.registers[number];
        m_conflicts |= lanesWhere([&](int lane) { return !isSameValue(column[lane], before); });
    }
    for (const Step& step : m_steps) {
        if (step.instruction->code != Operation::Store || step.mask == 0)
            continue;
        // This also finds the lanes whose elements do not exist.
        Column before{};
        load(step, values, before);
        if (isSeenByOthers(step)) {
            m_conflicts |= step.mask & lanesWhere([&](int lane) {
                               return !isSameValue((*step.result)[lane], before[lane]);
                           });
        }
    }
}

void LoopBatch::commit(const DataProgram& program, ArrayValues& values, int lanes)
{
    m_sweep.iterations = lanes;
    m_sweep.streams.clear();
    m_streamMasks.clear();
    for (const Step& step : m_steps) {
        DataInstruction& instruction = *step.instruction;
        const std::uint64_t mask = step.mask & firstLanes(lanes);
        if (mask == 0)
            continue;
        instruction.runs += std::popcount(mask);
        if (instruction.slot >= 0) {
            m_sweep.streams.push_back({program.registers[instruction.a + 1].integer +
                                           instruction.strideBytes * m_firstValue,
                                       instruction.strideBytes * m_step, 0, instruction.slot,
                                       instruction.isWrite});
            m_streamMasks.push_back(mask);
        }
        if (instruction.code != Operation::Store)
            continue;
        const std::int64_t first = step.elements.first;
        const std::int64_t stride = step.elements.stride;
        Value* cells = cellsInOnePage(instruction, first, first + (lanes - 1) * stride, values);
        if (cells && stride == 1 && mask == firstLanes(lanes)) {
            std::copy_n(step.result->begin(), lanes, cells);
            continue;
        }
        forEachLane(mask, [&](int lane) {
            *(cells ? cells + lane * stride
                    : values.cell(instruction.array, first + lane * stride)) = (*step.result)[lane];
        });
    }
}

int LoopBatch::run(DataProgram& program, ArrayValues& values, std::span<std::int64_t> variables,
                   std::int64_t most)
{
    if (most < kFewestLanes || m_pause-- > 0)
        return 0;
    m_lanes = static_cast<int>(std::min<std::int64_t>(most, kLanes));
    prepare(program, variables);
    std::uint64_t mask = firstLanes(m_lanes);
    for (Step& step : std::span(m_steps).first(m_steps.size() - 1)) {
        mask = step.mask |= mask;
        if (mask == 0)
            continue;
        const std::uint64_t jumping = mask & execute(step, values, variables);
        if (jumping != 0)
            m_steps[step.instruction->target - m_start - 1].mask |= jumping;
        mask &= ~jumping;
    }
    m_steps.back().mask = 0;
    findConflicts(program, values);
    const int lanes = std::min(m_lanes, std::countr_zero(m_conflicts));
    m_nextPause = lanes < kFewestLanes ? std::min(2 * m_nextPause + 1, kLongestPause) : 0;
    m_pause = m_nextPause;
    commit(program, values, lanes);
    return lanes;
}

} // namespace tilescope::inline model::inline cpu
