#include "core/model/gpu/model.h"

#include "core/ir/simt/element_addresses.h"
#include "core/model/array_grid.h"
#include "core/model/gpu/box_tally.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

/// How many boxes a search for an active lane may look at.
constexpr int kSearchEffort = 20'000;

/// Halves the box along its counters in their order, so that positions come up in order too.
std::optional<std::int64_t> search(const Instruction& instruction, const Box& box, bool isFirst,
                                   int& effort)
{
    const Condition::Verdict verdict = instruction.guard.verdictOver(box);
    if (verdict == Condition::Verdict::Never)
        return std::nullopt;
    if (verdict == Condition::Verdict::Always || --effort < 0)
        return instruction.positionAt(cornerOf(box, isFirst));

    std::vector<const Index*> open;
    instruction.guard.addOpenIndices(box, open);
    auto [near, far] = halvesOf(box, *slowestVariableOf(instruction, open, box));
    if (!isFirst)
        std::swap(near, far);
    const std::optional<std::int64_t> found = search(instruction, near, isFirst, effort);
    return found ? found : search(instruction, far, isFirst, effort);
}

} // namespace

WarpModel::WarpModel(WarpProgram program, WarpRecording recording)
    : m_program(std::move(program)), m_recording(std::move(recording))
{
    // Past the recording, an unknown subscript puts each lane in a sector or a bank of its own.
    for (Instruction& instruction : m_program.instructions)
        if (instruction.isRequest() && !hasAffineSubscripts(*instruction.reference))
            instruction.address =
                Index::variable(kLaneVariable) *
                std::max(instruction.bytesPerLane,
                         instruction.isShared ? gpu().bankBytes : gpu().sectorBytes);
}

Result<WarpModel> WarpModel::make(const Nest& nest, const Gpu& gpu, const Inputs& inputs,
                                  std::int64_t mostSteps, const Progress& progress,
                                  RecordingDetail detail)
{
    Result<WarpProgram> program = lowerToWarps(nest, gpu);
    if (!program)
        return failureOf(program);
    Result<WarpRecording> recording = recordWarps(*program, inputs, mostSteps, detail, progress);
    if (!recording)
        return failureOf(recording);
    return WarpModel(std::move(*program), std::move(*recording));
}

bool WarpModel::knows(const Slot& slot) const
{
    return !slot.instruction->dependsOnData || slot.position() < m_recording.horizon;
}

std::span<const LaneRecord> WarpModel::recordsIn(const Instruction& instruction,
                                                 Interval interval) const
{
    const auto& records = m_recording.records[&instruction - m_program.instructions.data()];
    const auto from = [&](std::int64_t position) {
        return std::ranges::lower_bound(records, std::min(position, m_recording.horizon), {},
                                        &LaneRecord::position);
    };
    return {from(interval.begin), from(std::max(interval.begin, interval.end))};
}

LaneAddresses WarpModel::lanesOf(const Instruction& instruction,
                                 std::span<const LaneRecord> records) const
{
    LaneAddresses lanes(gpu().warpLanes);
    for (const LaneRecord& record : records) {
        lanes[record.lane] = record.value;
        if (instruction.isRequest()) {
            const ArrayId array = instruction.reference->array;
            lanes[record.lane] =
                ElementAddresses(nest().arrays[array], m_program.addresses.placementOf(array))
                    .of(record.value);
        }
    }
    return lanes;
}

LaneAddresses WarpModel::lanesAt(const Slot& slot) const
{
    const Instruction& instruction = *slot.instruction;
    if (!instruction.dependsOnData || !knows(slot))
        return tilescope::lanesAt(instruction, slot.point, gpu());
    return lanesOf(instruction, recordsIn(instruction, {slot.position(), slot.position() + 1}));
}

std::optional<Point> WarpModel::elementOf(const Instruction& request,
                                          const LaneRecord& record) const
{
    const Array& array = nest().arrays[request.reference->array];
    if (record.value < 0 || record.value >= array.elementCount())
        return std::nullopt;
    return subscriptsOf(array.extents, record.value);
}

std::vector<std::optional<Point>> WarpModel::elementsAt(const Slot& slot) const
{
    const Instruction& instruction = *slot.instruction;
    std::vector<std::optional<Point>> elements(gpu().warpLanes);
    if (instruction.dependsOnData) {
        for (const LaneRecord& record :
             recordsIn(instruction, {slot.position(), slot.position() + 1}))
            elements[record.lane] = elementOf(instruction, record);
        return elements;
    }
    Point point = slot.point;
    for (int lane = 0; lane < gpu().warpLanes; ++lane) {
        point[kLaneVariable] = lane;
        if (!instruction.guard.holdsAt(point))
            continue;
        elements[lane].emplace();
        for (const Index& subscript : instruction.subscripts)
            elements[lane]->push_back(subscript.evaluate(point));
    }
    return elements;
}

WarpTally WarpModel::tallyRecorded(const Instruction& instruction, Interval interval) const
{
    WarpTally total;
    for (std::span<const LaneRecord> rest = recordsIn(instruction, interval); !rest.empty();) {
        const auto end = std::ranges::find_if(
            rest, [&](const LaneRecord& record) { return record.position != rest[0].position; });
        total.add(tallyOf(instruction, lanesOf(instruction, {rest.begin(), end}), gpu()));
        rest = {end, rest.end()};
    }
    return total;
}

Result<WarpTally> WarpModel::tallyBoxes(const Instruction& instruction, Interval interval,
                                        std::int64_t effort, const Progress& progress) const
{
    WarpTally total;
    for (const Box& box : boxesIn(m_program, instruction, interval)) {
        const Result<WarpTally> part = tallyOver(instruction, box, gpu(), effort, progress);
        if (!part)
            return failureOf(part);
        total.add(*part);
    }
    return total;
}

Result<WarpTally> WarpModel::tallyIn(const Instruction& instruction, Interval interval,
                                     std::int64_t effort, const Progress& progress) const
{
    if (!instruction.dependsOnData)
        return tallyBoxes(instruction, interval, effort, progress);
    WarpTally total = tallyRecorded(instruction, interval);
    const std::int64_t horizon = m_recording.horizon;
    if (interval.end <= horizon)
        return total;

    // The rest is assumed to behave like the recorded part, if there is one.
    const auto rest = tallyBoxes(instruction, {std::max(interval.begin, horizon), interval.end},
                                 effort, progress);
    const auto seen = tallyBoxes(instruction, {0, horizon}, effort, progress);
    if (!rest || !seen)
        return cancelled();
    if (rest->runs == 0)
        return total;
    if (seen->runs == 0)
        total.add(rest->scaled(1));
    else
        total.add(tallyRecorded(instruction, {0, horizon})
                      .scaled(static_cast<double>(rest->runs) / static_cast<double>(seen->runs)));
    return total;
}

Result<WarpTally> WarpModel::totalOf(const Instruction& instruction, std::int64_t effort,
                                     const Progress& progress) const
{
    const WarpTally& recorded = m_recording.totals[&instruction - m_program.instructions.data()];
    if (instruction.dependsOnData && m_recording.statements)
        return recorded;
    Result<WarpTally> all = tallyBoxes(instruction, {0, m_program.length}, effort, progress);
    if (!instruction.dependsOnData || !all)
        return all;
    const auto seen = tallyBoxes(instruction, {0, m_recording.horizon}, effort, progress);
    const auto begun = tallyBoxes(instruction, m_recording.unfinished, effort, progress);
    if (!seen || !begun)
        return cancelled();
    const std::int64_t runs =
        seen->runs + begun->runs * (m_program.warpsPerBlock(instruction.kernel) - 1);
    if (runs == 0)
        return all->scaled(1);
    return recorded.scaled(static_cast<double>(all->runs) / static_cast<double>(runs));
}

std::optional<std::int64_t> WarpModel::findActive(const Instruction& instruction, Interval interval,
                                                  bool isFirst) const
{
    std::optional<std::int64_t> recorded;
    if (instruction.dependsOnData) {
        const std::span<const LaneRecord> records = recordsIn(instruction, interval);
        if (!records.empty())
            recorded = (isFirst ? records.front() : records.back()).position;
        if (recorded && isFirst)
            return recorded;
        interval.begin = std::max(interval.begin, m_recording.horizon);
    }
    std::vector<Box> boxes = boxesIn(m_program, instruction, interval);
    if (!isFirst)
        std::ranges::reverse(boxes);
    int effort = kSearchEffort;
    for (const Box& box : boxes)
        if (const auto found = search(instruction, box, isFirst, effort))
            return found;
    return recorded;
}

std::optional<std::int64_t>
WarpModel::findActive(const std::function<bool(const Instruction&)>& wanted, Interval interval,
                      bool isFirst) const
{
    std::optional<std::int64_t> best;
    for (const Instruction& instruction : m_program.instructions) {
        if (!wanted(instruction))
            continue;
        if (const auto found = findActive(instruction, interval, isFirst)) {
            best = found;
            interval =
                isFirst ? Interval{interval.begin, *found} : Interval{*found + 1, interval.end};
        }
    }
    return best;
}

std::optional<Slot> WarpModel::firstActiveSlot(int kernel) const
{
    const auto isInKernel = [&](const Instruction& each) { return each.kernel == kernel; };
    const std::optional<std::int64_t> first = findActive(isInKernel, {0, m_program.length}, true);
    return first ? std::optional(slotAt(m_program, *first)) : std::nullopt;
}

} // namespace tilescope::inline model::inline gpu
