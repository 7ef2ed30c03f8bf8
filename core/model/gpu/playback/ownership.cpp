#include "core/model/gpu/playback/ownership.h"

#include "core/base/text.h"
#include "core/ir/printer.h"
#include "core/model/gpu/playback/coverage.h"

#include <algorithm>
#include <set>

namespace tilescope::inline model::inline gpu {
namespace {

constexpr std::size_t kMostOwnedPieces = 1024;

/// The stores to a global array in a kernel or, if there are none, its loads.
std::vector<const Instruction*> owningRequests(const WarpProgram& program, int kernel,
                                               ArrayId array)
{
    std::vector<const Instruction*> requests;
    for (const Instruction::Kind kind : {Instruction::Kind::Store, Instruction::Kind::Load}) {
        for (const Instruction& request : program.instructions)
            if (request.kernel == kernel && request.kind == kind && !request.isShared &&
                request.reference->array == array)
                requests.push_back(&request);
        if (!requests.empty())
            break;
    }
    return requests;
}

/// The area of the union of the rectangles, which may overlap.
std::int64_t areaOf(std::vector<Cells> cells)
{
    std::set<std::int64_t> edges;
    for (const Cells& each : cells)
        edges.insert({each.row, each.row + each.rows});
    std::ranges::sort(cells, {}, &Cells::column);
    std::int64_t area = 0;
    std::int64_t top = 0;
    for (const std::int64_t bottom : edges) {
        std::int64_t right = 0;
        for (const Cells& each : cells) {
            const std::int64_t end = each.column + each.columns;
            if (each.row <= top && bottom <= each.row + each.rows && end > right) {
                area += (end - std::max(right, each.column)) * (bottom - top);
                right = end;
            }
        }
        top = bottom;
    }
    return area;
}

Message loopsOnAxes(const Instruction& instruction, const Kernel& kernel, bool isBlock)
{
    std::array<std::vector<std::string>, 3> names;
    for (const Loop* loop : instruction.loops) {
        const auto placed = kernel.placements.find(loop->id);
        if (placed != kernel.placements.end() && placed->second.isBlock == isBlock)
            names.at(placed->second.axis).push_back(loop->name);
    }
    Message all;
    for (std::size_t axis = 0; axis < names.size(); ++axis) {
        if (names[axis].empty())
            continue;
        const Message one = msg("%1 is %2", std::string_view("xyz").substr(axis, 1),
                                code(joined(names[axis], " ")));
        all = all.empty() ? one : msg("%1, %2", all, one);
    }
    return all;
}

/// The original loop variables in terms of the bound loops, with their values in this thread.
std::vector<std::string> formulasOf(const WarpProgram& program, const Instruction& instruction,
                                    const Box& box)
{
    const Printer printer(*program.nest);
    const Statement& statement = *instruction.statement;
    std::vector<std::string> formulas;
    for (std::size_t at = 0; at < statement.origin.size(); ++at) {
        if (std::ranges::none_of(program.kernels[instruction.kernel].placements, [&](auto& placed) {
                return statement.origin[at].uses(placed.first);
            }))
            continue;
        std::vector<std::string> sides{statement.originNames[at]};
        if (const std::string text = printer.text(statement.origin[at]); text != sides[0])
            sides.push_back(text);
        const Range range = rangeOf(instruction.origin[at], box);
        sides.push_back(std::to_string(range.low) +
                        (range.size() > 1 ? ".." + std::to_string(range.high) : ""));
        formulas.push_back(joined(sides, " = "));
    }
    return formulas;
}

/// Describes the mapping to blocks and threads, for the user's most deeply nested statement.
void addMapping(const WarpProgram& program, const Slot& slot, const Threads& thread,
                Ownership& owned)
{
    const Instruction* deepest = nullptr;
    for (const Instruction& other : program.instructions)
        if (other.kernel == owned.choice.kernel && !other.origin.empty() &&
            (!deepest || other.loops.size() > deepest->loops.size()))
            deepest = &other;
    if (!deepest || program.kernels[deepest->kernel].launch)
        return;
    const Kernel& kernel = program.kernels[deepest->kernel];
    owned.gridLoops = loopsOnAxes(*deepest, kernel, true);
    owned.blockLoops = loopsOnAxes(*deepest, kernel, false);
    const Interval block = blockAround(slot);
    owned.formulas =
        formulasOf(program, *deepest, thread.narrowed(boxesIn(program, *deepest, block).front()));
}

void addSentences(const Nest& nest, const Threads& thread, Ownership& owned)
{
    const auto result = std::ranges::find_if(owned.arrays, [](const OwnedArray& array) {
        return array.isWritten && array.threadElements > 0;
    });
    owned.detail = msg("It is lane %1 of warp %2.", *thread.lane, *thread.warp);
    if (result == owned.arrays.end()) {
        owned.headline = msg("This thread **owns nothing**: it writes no result.");
        return;
    }
    const MessageArgument name = code(nest.arrays[result->array].name);
    const Cells& first = result->ofThread.front();
    const std::optional<Point> element = result->grid.subscriptsAt(first.row, first.column);
    owned.headline = result->threadElements == 1 && element
                         ? msg("This thread **owns one element**, %1.",
                               code(nest.elementName(result->array, *element)))
                         : msg("This thread **owns %1 elements** of %2.",
                               withCommas(result->threadElements), name);
    if (result->isAtomic)
        owned.headline =
            msg("This thread **updates %1 atomically**, and other threads may too.", name);
    owned.detail =
        msg("%1 The warp writes %2 of %3, and the block %4.", owned.detail,
            withCommas(areaOf(result->ofWarp)), name, withCommas(areaOf(result->ofBlock)));
}

/// The first position in the interval at which a request touches an element.
std::optional<std::int64_t> findTouch(const WarpModel& model, const Instruction& request,
                                      Interval interval, const Point& element)
{
    if (request.dependsOnData) {
        const Array& array = model.nest().arrays[request.reference->array];
        const std::int64_t wanted = elementNumber(array.extents, element);
        const int width = request.bytesPerLane / sizeBytes(request.reference->type);
        for (const LaneRecord& record : model.recordsIn(request, interval))
            if (record.value <= wanted && wanted < record.value + width)
                return record.position;
        return std::nullopt;
    }
    Instruction only = request;
    const Box reach = elementsFrom(Box(element.size()), request, model.nest());
    for (std::size_t at = 0; at < element.size(); ++at) {
        const Index offset = element[at] - request.subscripts[at];
        only.guard =
            both(both(only.guard, notNegative(offset)), notNegative(reach[at].high - offset));
    }
    return model.findActive(only, interval, true);
}

} // namespace

Ownership ownershipOf(const WarpModel& model, ThreadChoice choice)
{
    const WarpProgram& program = model.program();
    const Kernel& kernel = program.kernels[choice.kernel];
    for (int axis = 0; axis < 3; ++axis) {
        choice.block[axis] = std::clamp<std::int64_t>(choice.block[axis], 0, kernel.grid[axis] - 1);
        choice.thread[axis] =
            std::clamp<std::int64_t>(choice.thread[axis], 0, kernel.block[axis] - 1);
    }
    Ownership owned{choice, kernel.grid, kernel.block, program.gpu.warpLanes};
    const std::int64_t number = numberOf(choice.thread, kernel.block);
    const Threads thread{number / owned.warpLanes, number % owned.warpLanes};

    if (std::optional<Slot> slot = model.firstActiveSlot(choice.kernel)) {
        std::ranges::copy(choice.block, slot->point.begin() + kBlockVariable);
        const Interval block = blockAround(*slot);
        for (ArrayId id = 0; id < std::ssize(model.nest().arrays); ++id) {
            const std::vector<const Instruction*> requests =
                owningRequests(program, choice.kernel, id);
            if (requests.empty())
                continue;
            OwnedArray array{id, program.gridOf(id),
                             requests.front()->kind == Instruction::Kind::Store};
            const auto add = [&](const Threads& threads, std::vector<Cells>& cells) {
                for (const Instruction* request : requests)
                    if (!addTouchedCells(model, *request, block, array.grid,
                                         kMostOwnedPieces / requests.size(), cells, threads))
                        owned.source = Source::Estimated;
            };
            add({}, array.ofBlock);
            add({thread.warp}, array.ofWarp);
            add(thread, array.ofThread);
            array.threadElements = areaOf(array.ofThread);
            array.isAtomic = std::ranges::all_of(requests, [&](const Instruction* request) {
                return requestKindOf(*request, model.nest()) == RequestKind::Atomic;
            });
            owned.arrays.push_back(std::move(array));
        }
        addMapping(program, *slot, thread, owned);
    }
    addSentences(model.nest(), thread, owned);
    return owned;
}

std::optional<ThreadChoice> ownerOf(const WarpModel& model, int kernel, ArrayId array,
                                    const Point& element)
{
    const WarpProgram& program = model.program();
    const std::optional<Slot> first = model.firstActiveSlot(kernel);
    if (!first)
        return std::nullopt;
    const Counter& outermost = *first->instruction->counterOf(kBlockVariable + 2);
    const std::int64_t begin = iterationAround(*first, outermost).begin -
                               first->point[outermost.variable] * outermost.stride;
    const Interval launch{begin, begin + outermost.trips * outermost.stride};
    for (const Instruction* request : owningRequests(program, kernel, array)) {
        const std::optional<std::int64_t> position = findTouch(model, *request, launch, element);
        if (!position)
            continue;
        const Slot slot = slotAt(program, *position);
        const std::vector<std::optional<Point>> elements = model.elementsAt(slot);
        const auto lane = std::ranges::find_if(elements, [&](const std::optional<Point>& start) {
            return start &&
                   std::ranges::equal(elementsFrom(boxAround(*start), *request, model.nest()),
                                      element, [](const Range& range, std::int64_t at) {
                                          return range.low <= at && at <= range.high;
                                      });
        });
        if (lane == elements.end())
            continue;
        ThreadChoice owner{kernel};
        std::copy_n(slot.point.begin() + kBlockVariable, 3, owner.block.begin());
        owner.thread = coordinatesOf(slot.point[kWarpVariable] * program.gpu.warpLanes +
                                         (lane - elements.begin()),
                                     program.kernels[kernel].block);
        return owner;
    }
    return std::nullopt;
}

} // namespace tilescope::inline model::inline gpu
