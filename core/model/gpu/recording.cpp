#include "core/model/gpu/recording.h"

#include "core/ir/interpreter.h"

#include <algorithm>
#include <unordered_map>

namespace tilescope::inline model::inline gpu {
namespace {

/// The interpreter holds every element, so larger nests are not run at all.
constexpr std::int64_t kMostElements = std::int64_t{1} << 25;
constexpr std::int64_t kMostRecords = std::int64_t{1} << 23;

class Recorder {
public:
    explicit Recorder(const WarpProgram& program) : m_program(program)
    {
        m_recording.records.resize(program.instructions.size());
        for (const Instruction& instruction : program.instructions) {
            const Kernel& kernel = program.kernels[instruction.kernel];
            // The interpreter runs only once what several threads do, each on its own variable.
            std::vector<LoopPlacement> repeats;
            if (!instruction.statement ||
                kernel.spareCoordinates(*instruction.statement, instruction.loops).empty())
                repeats = kernel.spareCoordinates(instruction.loops);
            const void* source = instruction.statement;
            m_parts[source ? source : instruction.branch].push_back({&instruction, repeats});
        }
    }

    [[nodiscard]] bool isFull() const { return m_recordCount >= kMostRecords; }

    void note(const Executed& executed, std::span<const std::int64_t> variables)
    {
        const void* source = executed.statement;
        for (const Part& part : m_parts[source ? source : executed.branch]) {
            const Instruction& instruction = *part.instruction;
            if (!instruction.dependsOnData)
                continue;
            if (const std::optional<std::int64_t> value = valueOf(instruction, executed))
                addThreads(instruction, part.repeats, locate(instruction, variables), *value);
        }
    }

    /// `last` is the step at which the run was cut short, or null if it finished.
    WarpRecording finish(const Executed* last, std::span<const std::int64_t> variables)
    {
        m_recording.horizon = m_program.length;
        if (last) {
            const void* source = last->statement;
            const std::vector<Part>& parts = m_parts[source ? source : last->branch];
            m_recording.horizon = m_latest;
            if (!parts.empty())
                m_recording.horizon = blockStart(*parts.front().instruction, variables);
        }
        for (std::vector<LaneRecord>& records : m_recording.records)
            std::ranges::sort(records, {}, &LaneRecord::position);
        return std::move(m_recording);
    }

private:
    struct Part {
        const Instruction* instruction = nullptr;
        std::vector<LoopPlacement> repeats;
    };

    struct Place {
        Point point;
        Dim3 thread{};

        void advance(const LoopPlacement& placement, std::int64_t iterations)
        {
            (placement.isBlock ? point[kBlockVariable + placement.axis] : thread[placement.axis]) +=
                iterations * placement.stride;
        }
    };

    /// Nothing if `?:`, `&&` or `||` skipped the instruction.
    static std::optional<std::int64_t> valueOf(const Instruction& instruction,
                                               const Executed& executed)
    {
        if (!instruction.isRequest())
            return executed.branch && executed.isTaken ? 1 : 0;
        for (const Touch& touch : executed.touches)
            if (touch.reference == instruction.reference &&
                touch.isWrite == (instruction.kind == Instruction::Kind::Store))
                return touch.element;
        return std::nullopt;
    }

    [[nodiscard]] Place locate(const Instruction& instruction,
                               std::span<const std::int64_t> variables) const
    {
        const Kernel& kernel = m_program.kernels[instruction.kernel];
        Place place{Point(m_program.variableCount)};
        for (const Loop* loop : instruction.loops) {
            const std::int64_t first = loop->step > 0 ? loop->lower.evaluate(variables)
                                                      : loop->upper.evaluate(variables) - 1;
            const std::int64_t iteration = (variables[loop->id] - first) / loop->step;
            const auto counter = std::ranges::find(instruction.counters, loop, &Counter::loop);
            if (counter != instruction.counters.end())
                place.point[counter->variable] = iteration;
            else
                place.advance(kernel.placements.at(loop->id), iteration);
        }
        return place;
    }

    /// Where the recording ends. The block in which the run stopped is incomplete, so it is left
    /// out, unless it is the very first block.
    [[nodiscard]] std::int64_t blockStart(const Instruction& instruction,
                                          std::span<const std::int64_t> variables) const
    {
        const Slot slot{&instruction, locate(instruction, variables).point};
        const std::int64_t start = blockAround(slot).begin;
        return start > 0 ? start : slot.position();
    }

    void addThreads(const Instruction& instruction, std::span<const LoopPlacement> repeats,
                    Place place, std::int64_t value)
    {
        if (!repeats.empty()) {
            for (std::int64_t at = 0; at < repeats.front().extent && !isFull(); ++at) {
                addThreads(instruction, repeats.subspan(1), place, value);
                place.advance(repeats.front(), 1);
            }
            return;
        }
        const Kernel& kernel = m_program.kernels[instruction.kernel];
        for (int axis = 0; axis < 3; ++axis)
            if (place.thread[axis] >= kernel.block[axis] ||
                place.point[kBlockVariable + axis] >= kernel.grid[axis])
                return;
        const std::int64_t thread = numberOf(place.thread, kernel.block);
        place.point[kWarpVariable] = thread / m_program.gpu.warpLanes;
        m_latest = instruction.positionAt(place.point);
        m_recording.records[&instruction - m_program.instructions.data()].push_back(
            {m_latest, static_cast<std::int32_t>(value),
             static_cast<std::int32_t>(thread % m_program.gpu.warpLanes)});
        ++m_recordCount;
    }

    const WarpProgram& m_program;
    std::unordered_map<const void*, std::vector<Part>> m_parts; ///< By statement or branch.
    WarpRecording m_recording;
    std::int64_t m_recordCount = 0;
    std::int64_t m_latest = 0;
};

} // namespace

Result<WarpRecording> recordWarps(const WarpProgram& program, const Inputs& inputs,
                                  std::int64_t mostSteps, const Progress& progress)
{
    Recorder recorder(program);
    if (std::ranges::none_of(program.instructions, &Instruction::dependsOnData))
        return recorder.finish(nullptr, {});

    std::int64_t elements = 0;
    for (const Array& array : program.nest->arrays)
        elements = saturatedSum(elements, array.elementCount());
    if (elements > kMostElements)
        return WarpRecording{std::vector<std::vector<LaneRecord>>(program.instructions.size())};

    constexpr std::int64_t kStepsPerReport = 16384;
    Interpreter interpreter(*program.nest, {.inputs = inputs});
    std::int64_t statements = 0;
    for (std::int64_t step = 1;; ++step) {
        const Result<const Executed*> executed = interpreter.next();
        if (!executed)
            return failureOf(executed);
        if (!*executed || step > mostSteps || recorder.isFull()) {
            WarpRecording recording = recorder.finish(*executed, interpreter.variables());
            if (!*executed)
                recording.statements = statements;
            return recording;
        }
        const Statement* statement = (*executed)->statement;
        statements += statement && statement->role == Statement::Role::Compute ? 1 : 0;
        recorder.note(**executed, interpreter.variables());
        if (step % kStepsPerReport == 0 &&
            !progress.proceed(static_cast<double>(step) / static_cast<double>(mostSteps)))
            return cancelled();
    }
}

} // namespace tilescope::inline model::inline gpu
