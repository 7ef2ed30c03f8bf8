#include "core/model/gpu/recording.h"

#include "core/ir/rewriting.h"
#include "core/ir/simt/element_addresses.h"

#include <algorithm>
#include <unordered_map>

namespace tilescope::inline model::inline gpu {
namespace {

constexpr std::int64_t kMostRecords = std::int64_t{1} << 22;

const void* sourceOf(const Instruction& instruction)
{
    if (instruction.statement)
        return instruction.statement;
    return instruction.branch ? static_cast<const void*>(instruction.branch) : instruction.barrier;
}

const void* sourceOf(const Node& node)
{
    return std::visit([](const auto& content) -> const void* { return &content; }, node.content);
}

/// The instruction's point at a place, in the first warp.
Point pointAt(const WarpProgram& program, const Instruction& instruction, const RunPlace& place)
{
    Point point(program.variableCount);
    std::ranges::copy(coordinatesOf(place.block, program.kernels[instruction.kernel].grid),
                      point.begin() + kBlockVariable);
    for (const Counter& counter : instruction.counters)
        if (counter.loop)
            point[counter.variable] = std::min(place.trips[counter.loop->id], counter.trips - 1);
    return point;
}

class Recorder final : public RunObserver {
public:
    Recorder(const WarpProgram& program, RecordingDetail detail)
        : m_program(program),
          m_keepsLanes(detail == RecordingDetail::Lanes),
          m_lanes(program.gpu.warpLanes)
    {
        recording.records.resize(program.instructions.size());
        recording.totals.resize(program.instructions.size());
        recording.firstBlockBarriers.resize(program.kernels.size());
        for (const Instruction& instruction : program.instructions) {
            Part& part = m_parts[sourceOf(instruction)];
            const Kernel& kernel = program.kernels[instruction.kernel];
            if (instruction.statement &&
                kernel.spareCoordinates(*instruction.statement, instruction.loops).empty())
                part.repeats = kernel.spareCoordinates(instruction.loops);
            if (instruction.dependsOnData && instruction.isRequest())
                m_requests[instruction.kind == Instruction::Kind::Store][instruction.reference] =
                    &instruction;
            else if (instruction.dependsOnData)
                part.instruction = &instruction;
        }
    }

    WarpRecording recording;
    std::int64_t statements = 0;
    std::optional<RunPlace> lastBlock;
    std::optional<RunPlace> full; ///< Where it stopped keeping lanes.

    void onAccess(const RunPlace& place, const LaneAccess& access) override
    {
        const auto found = m_requests[access.isWrite].find(&access.reference);
        if (found == m_requests[access.isWrite].end())
            return;
        const ArrayId array = access.reference.array;
        const ElementAddresses addresses(m_program.nest->arrays[array],
                                         m_program.addresses.placementOf(array));
        note(
            *found->second, place, access.threads,
            [&](int thread) { return access.elements[thread].integer; },
            [&](std::int64_t element) { return addresses.of(element); });
    }

    void onNode(const RunPlace& place, const ThreadList& threads, const ThreadList& taken) override
    {
        const auto found = m_parts.find(sourceOf(*place.node));
        if (found == m_parts.end())
            return;
        const auto& [instruction, repeats] = found->second;
        if (const auto* statement = place.node->as<Statement>();
            statement && statement->role == Statement::Role::Compute)
            statements += instancesIn(place, threads, repeats);
        const bool isBarrier = place.node->as<Barrier>() != nullptr;
        m_barriers += isBarrier ? 1 : 0;
        if (!instruction)
            return;
        // A barrier has one position for the whole block, at which the first warp is shown.
        ThreadList firstWarp;
        for (int lane = 0; isBarrier && lane < std::min(std::ssize(m_lanes), std::ssize(threads));
             ++lane)
            firstWarp.push_back(lane);
        auto next = taken.begin();
        note(
            *instruction, place, isBarrier ? firstWarp : threads,
            [&](int thread) -> std::int64_t {
                const bool isTaken = next != taken.end() && *next == thread;
                next += isTaken ? 1 : 0;
                return isTaken ? 1 : 0;
            },
            std::identity());
    }

    void onBlockEnd(const RunPlace& place) override
    {
        lastBlock = place;
        std::optional<std::int64_t>& barriers = recording.firstBlockBarriers[place.kernel];
        barriers = barriers.value_or(m_barriers);
        m_barriers = 0;
    }

private:
    /// A statement, a test or a barrier.
    struct Part {
        const Instruction* instruction = nullptr; ///< The one that is no request, if recorded.
        /// Threads that differ only in these run one instance, each on its own variable.
        std::vector<LoopPlacement> repeats;
    };

    [[nodiscard]] std::int64_t instancesIn(const RunPlace& place, const ThreadList& threads,
                                           const std::vector<LoopPlacement>& repeats) const
    {
        if (repeats.empty())
            return std::ssize(threads);
        const Kernel& kernel = m_program.kernels[place.kernel];
        const Dim3 block = coordinatesOf(place.block, kernel.grid);
        return std::ranges::count_if(threads, [&](int thread) {
            return std::ranges::all_of(repeats, [&](const LoopPlacement& spare) {
                return spare.iterationAt(block, coordinatesOf(thread, kernel.block)) == 0;
            });
        });
    }

    /// Cuts the threads into the machine's warps. `valueOf` is called once for each, in order.
    template <typename ValueOf, typename AddressOf>
    void note(const Instruction& instruction, const RunPlace& place, const ThreadList& threads,
              const ValueOf& valueOf, const AddressOf& addressOf)
    {
        if (m_keepsLanes && m_recordCount > kMostRecords && !full)
            full = place;
        if (full)
            return;
        const std::size_t number = &instruction - m_program.instructions.data();
        const int lanes = m_program.gpu.warpLanes;
        Point point = m_keepsLanes ? pointAt(m_program, instruction, place) : Point();
        for (auto thread = threads.begin(); thread != threads.end();) {
            const int first = *thread / lanes * lanes;
            const auto end = std::lower_bound(thread, threads.end(), first + lanes);
            if (m_keepsLanes) {
                point[kWarpVariable] = first / lanes;
                const std::int64_t position = instruction.positionAt(point);
                for (; thread != end; ++thread, ++m_recordCount)
                    recording.records[number].push_back(
                        {position, valueOf(*thread), *thread - first});
                continue;
            }
            std::ranges::fill(m_lanes, std::nullopt);
            for (; thread != end; ++thread)
                m_lanes[*thread - first] = addressOf(valueOf(*thread));
            recording.totals[number].add(tallyOf(instruction, m_lanes, m_program.gpu));
        }
    }

    const WarpProgram& m_program;
    bool m_keepsLanes;
    LaneAddresses m_lanes;
    std::unordered_map<const void*, Part> m_parts;
    /// Loads and stores, each by its reference.
    std::array<std::unordered_map<const Expr*, const Instruction*>, 2> m_requests;
    std::int64_t m_recordCount = 0;
    std::int64_t m_barriers = 0; ///< In this block.
};

/// Sets the horizon of a run that was cut at `place`.
void cutAt(const WarpProgram& program, RunPlace place, const std::optional<RunPlace>& lastBlock,
           WarpRecording& recording)
{
    place.thread = 0;
    place.reference = nullptr;
    if (const std::optional<Slot> slot = slotOf(program, place)) {
        recording.horizon = slot->position();
        if (const Counter* warps = slot->instruction->counterOf(kWarpVariable))
            recording.unfinished = {iterationAround(*slot, *warps).begin, recording.horizon};
        return;
    }
    for (const Instruction& instruction : program.instructions)
        if (lastBlock && instruction.kernel == lastBlock->kernel)
            recording.horizon =
                blockAround({&instruction, pointAt(program, instruction, *lastBlock)}).end;
}

} // namespace

std::optional<Slot> slotOf(const WarpProgram& program, const RunPlace& place)
{
    const Instruction* found = nullptr;
    for (const Instruction& instruction : program.instructions) {
        if (!place.node || sourceOf(instruction) != sourceOf(*place.node))
            continue;
        if (!found || (place.reference && instruction.reference == place.reference &&
                       (instruction.kind == Instruction::Kind::Store) == place.isWrite))
            found = &instruction;
    }
    if (!found)
        return std::nullopt;
    Slot slot{found, pointAt(program, *found, place)};
    if (found->counterOf(kWarpVariable))
        slot.point[kWarpVariable] = place.thread / program.gpu.warpLanes;
    return slot;
}

Result<WarpRecording> recordWarps(WarpProgram& program, const Inputs& inputs,
                                  std::int64_t mostSteps, RecordingDetail detail,
                                  const Progress& progress)
{
    std::optional<Recorder> recorder(std::in_place, program, detail);
    if (std::ranges::none_of(program.instructions, &Instruction::dependsOnData)) {
        recorder->recording.horizon = program.length;
        return std::move(recorder->recording);
    }
    const Nest& nest = *program.nest;
    const EmulatorOptions options{.inputs = inputs,
                                  .checks = EmulatorOptions::Checks::None,
                                  .mostSteps = mostSteps,
                                  .looksAhead = true,
                                  .endsAtFailure = detail == RecordingDetail::Lanes,
                                  .warpLanes = program.gpu.warpLanes};
    // Totals need no positions, unless they are to be scaled up to the whole run.
    const bool lacksTrips = anyNode<Loop>(nest.body, hasUnknownTrips);
    const bool measuresFirst = lacksTrips && detail == RecordingDetail::Lanes;
    Result<EmulatedRun> run =
        runEmulator(nest, options, measuresFirst ? nullptr : &*recorder, progress);
    if (run && lacksTrips && (measuresFirst || run->end != EmulatedRun::End::Finished)) {
        Result<WarpProgram> measured = lowerToWarps(nest, program.gpu, run->mostTrips);
        if (!measured)
            return failureOf(measured);
        const bool isAlike = measured->instructions.size() == program.instructions.size();
        program = std::move(*measured);
        if (measuresFirst || !isAlike)
            run = runEmulator(nest, options, &recorder.emplace(program, detail), progress);
    }
    if (!run)
        return failureOf(run);

    WarpRecording recording = std::move(recorder->recording);
    if (run->end == EmulatedRun::End::Finished && !recorder->full) {
        recording.horizon = program.length;
        recording.statements = recorder->statements;
    } else {
        cutAt(program, recorder->full.value_or(run->place), recorder->lastBlock, recording);
    }
    for (std::vector<LaneRecord>& records : recording.records)
        if (!std::ranges::is_sorted(records, {}, &LaneRecord::position))
            std::ranges::stable_sort(records, {}, &LaneRecord::position);
    return recording;
}

} // namespace tilescope::inline model::inline gpu
