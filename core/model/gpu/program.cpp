#include "core/model/gpu/program.h"

#include "core/base/text.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

std::int64_t offsetOf(std::span<const Counter> counters, const Point& point)
{
    std::int64_t offset = 0;
    for (const Counter& counter : counters)
        offset += point[counter.variable] * counter.stride;
    return offset;
}

/// `counters` are still free in `box`, and `first` is the position of its first point.
void addBoxes(std::span<const Counter> counters, std::int64_t first, Interval interval, Box box,
              std::vector<Box>& boxes)
{
    if (counters.empty()) {
        if (interval.begin <= first && first < interval.end)
            boxes.push_back(std::move(box));
        return;
    }
    const Counter& counter = counters.front();
    const auto inner = counters.subspan(1);
    std::int64_t reach = 0; // from an iteration's first point to its last
    for (const Counter& other : inner)
        reach += (other.trips - 1) * other.stride;

    const std::int64_t last =
        std::min(counter.trips - 1, floorDiv(interval.end - 1 - first, counter.stride));
    const std::int64_t lastWhole =
        std::min(last, floorDiv(interval.end - 1 - first - reach, counter.stride));
    std::int64_t at =
        std::max<std::int64_t>(0, ceilDiv(interval.begin - first - reach, counter.stride));
    while (at <= last) {
        const std::int64_t start = first + at * counter.stride;
        const bool isWhole = start >= interval.begin && at <= lastWhole;
        box[counter.variable] = {at, isWhole ? lastWhole : at};
        if (isWhole)
            boxes.push_back(box);
        else
            addBoxes(inner, start, interval, box, boxes);
        at = box[counter.variable].high + 1;
    }
}

} // namespace

Span Instruction::span() const
{
    if (reference)
        return reference->span;
    return statement ? statement->span : branch ? branch->span : barrier->span;
}

const Counter* Instruction::counterOf(LoopId variable) const
{
    const auto found = std::ranges::find(counters, variable, &Counter::variable);
    return found == counters.end() ? nullptr : &*found;
}

std::int64_t Instruction::positionAt(const Point& point) const
{
    return first + offsetOf(counters, point);
}

ArrayGrid WarpProgram::gridOf(ArrayId array) const
{
    return ArrayGrid(nest->arrays[array].extents, rowLengths[array]);
}

std::int64_t WarpProgram::warpsPerBlock(int kernel) const
{
    return ceilDiv(kernels[kernel].threadCount(), gpu.warpLanes);
}

Box WarpProgram::boxOf(const Instruction& instruction) const
{
    Box box(variableCount);
    box[kLaneVariable].high = gpu.warpLanes - 1;
    for (const Counter& counter : instruction.counters)
        box[counter.variable].high = counter.trips - 1;
    return box;
}

std::optional<RequestKind> requestKindOf(const Instruction& instruction, const Nest& nest)
{
    if (!instruction.isRequest())
        return std::nullopt;
    const bool isStore = instruction.kind == Instruction::Kind::Store;
    const Statement* statement = instruction.statement;
    if (statement && statement->isAtomic && isSameExpr(*instruction.reference, statement->target))
        return isStore ? std::optional(RequestKind::Atomic) : std::nullopt;
    if (nest.arrays[instruction.reference->array].readPath == ReadPath::Constant)
        return RequestKind::Constant;
    return isStore ? RequestKind::Store : RequestKind::Load;
}

std::string sizeText(const Dim3& size)
{
    std::string text = withCommas(size[0]);
    if (size[1] > 1 || size[2] > 1)
        text += " × " + withCommas(size[1]);
    return size[2] > 1 ? text + " × " + withCommas(size[2]) : text;
}

Slot slotAt(const WarpProgram& program, std::int64_t position)
{
    for (const Instruction& instruction : program.instructions) {
        std::int64_t rest = position - instruction.first;
        Point point(program.variableCount);
        for (const Counter& counter : instruction.counters) {
            point[counter.variable] =
                std::clamp<std::int64_t>(rest / counter.stride, 0, counter.trips - 1);
            rest -= point[counter.variable] * counter.stride;
        }
        if (rest == 0)
            return {&instruction, std::move(point)};
    }
    return {};
}

std::vector<Box> boxesIn(const WarpProgram& program, const Instruction& instruction,
                         Interval interval)
{
    std::vector<Box> boxes;
    addBoxes(instruction.counters, instruction.first, interval, program.boxOf(instruction), boxes);
    return boxes;
}

std::int64_t warpPointsIn(const Box& box)
{
    std::int64_t points = 1;
    for (const Range& range : std::span(box).subspan(kWarpVariable))
        points *= range.size();
    return points;
}

Point cornerOf(const Box& box, bool isFirst)
{
    Point point;
    for (const Range& range : box)
        point.push_back(isFirst ? range.low : range.high);
    return point;
}

std::optional<LoopId> slowestVariableOf(const Instruction& instruction,
                                        std::span<const Index* const> indices, const Box& box)
{
    const auto matters = [&](LoopId variable) {
        return box[variable].size() > 1 &&
               std::ranges::any_of(indices, [&](const Index* x) { return x->uses(variable); });
    };
    for (const Counter& counter : instruction.counters)
        if (matters(counter.variable))
            return counter.variable;
    return matters(kLaneVariable) ? std::optional(kLaneVariable) : std::nullopt;
}

std::pair<Box, Box> halvesOf(const Box& box, LoopId variable)
{
    std::pair halves(box, box);
    const std::int64_t middle = box[variable].low + box[variable].size() / 2;
    halves.first[variable].high = middle - 1;
    halves.second[variable].low = middle;
    return halves;
}

Interval iterationAround(const Slot& slot, const Counter& counter)
{
    const std::span<const Counter> upToIt(slot.instruction->counters.data(), &counter + 1);
    const std::int64_t begin = counter.first + offsetOf(upToIt, slot.point);
    return {begin, begin + counter.stride};
}

Interval blockAround(const Slot& slot)
{
    return iterationAround(slot, *slot.instruction->counterOf(kBlockVariable));
}

Interval phaseAround(const WarpProgram& program, const Slot& slot)
{
    const Phase& phase = program.phases[slot.instruction->phase];
    const std::int64_t begin =
        phase.first +
        offsetOf(std::span(slot.instruction->counters).first(phase.depth), slot.point);
    return {begin, begin + phase.length};
}

} // namespace tilescope::inline model::inline gpu
