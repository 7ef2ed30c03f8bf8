#include "core/model/gpu/playback/summary.h"

#include "core/base/text.h"
#include "core/model/code_position.h"
#include "core/model/gpu/playback/coverage.h"
#include "core/model/gpu/playback/scene.h"
#include "core/model/pace.h"

#include <algorithm>

namespace tilescope::inline model::inline gpu {
namespace {

/// Where a step ends that has reached this slot.
std::int64_t stepEndAfter(const WarpProgram& program, const Slot& slot)
{
    for (const Counter& counter : slot.instruction->counters) {
        const std::int64_t together = iterationsPerStep(static_cast<double>(counter.stride) /
                                                        static_cast<double>(program.length));
        if (together == 0)
            continue;
        const std::int64_t now = slot.point[counter.variable];
        const std::int64_t end = std::min((now / together + 1) * together, counter.trips);
        return iterationAround(slot, counter).begin + (end - now) * counter.stride;
    }
    return slot.position() + 1;
}

bool isGlobalRequest(const Instruction& instruction)
{
    return instruction.isRequest() && !instruction.isShared;
}

/// A run of the step's most deeply nested request to global memory. Each step of a loop thus shows
/// the same instruction, and the picture does not flicker. It is the last such run in its block, by
/// which time shared memory has been filled.
Slot typicalSlotIn(const WarpModel& model, Interval step)
{
    std::optional<Slot> best;
    for (const Instruction& request : model.program().instructions) {
        if (!isGlobalRequest(request) ||
            (best && request.counters.size() < best->instruction->counters.size()))
            continue;
        if (const std::optional<std::int64_t> first = model.findActive(request, step, true))
            best = slotAt(model.program(), *first);
    }
    if (!best)
        return slotAt(model.program(), step.begin);
    const Interval block{best->position(), std::min(step.end, blockAround(*best).end)};
    return slotAt(model.program(),
                  model.findActive(*best->instruction, block, false).value_or(block.begin));
}

void markStep(const WarpModel& model, Interval step, WarpFrame& frame)
{
    constexpr std::size_t kPiecesOfARequest = 32;
    for (ShownArray& shown : frame.globals) {
        shown.ofBlock.clear();
        shown.done.clear();
        for (const Instruction& request : model.program().instructions) {
            if (!isGlobalRequest(request) || request.reference->array != shown.array)
                continue;
            addTouchedCells(model, request, {0, step.begin}, shown.grid, kPiecesOfARequest,
                            shown.ofBlock);
            addTouchedCells(model, request, step, shown.grid, kPiecesOfARequest, shown.done);
        }
    }
}

Message blocksSentence(const WarpProgram& program, Interval step)
{
    const Slot first = slotAt(program, step.begin);
    const Slot last = slotAt(program, step.end - 1);
    const Dim3& grid = program.kernels[first.instruction->kernel].grid;
    const auto numberOf = [&](const Slot& slot) {
        const auto at = [&](int axis) { return slot.point[kBlockVariable + axis]; };
        return (at(2) * grid[1] + at(1)) * grid[0] + at(0) + 1;
    };
    const Interval block = blockAround(first);
    if (step.end <= block.end)
        return msg("It is in block %1 of %2. The lanes show one of its requests.",
                   withCommas(numberOf(first)), withCommas(countOf(grid)));
    if (step.end > block.end + (countOf(grid) - numberOf(first)) * (block.end - block.begin))
        return msg("It covers several launches. The lanes show one of their requests.");
    return msg("It covers blocks %1 to %2 of %3, in order, though a GPU runs many at once. The "
               "lanes show one request.",
               withCommas(numberOf(first)), withCommas(numberOf(last)), withCommas(countOf(grid)));
}

} // namespace

std::vector<std::int64_t> summaryStartsOf(const WarpProgram& program)
{
    // Single instructions and short loops between the long ones join the next step.
    const std::int64_t shortest = program.length / (4 * kMostSummarySteps);
    std::vector<std::int64_t> starts{0};
    for (std::int64_t at = 0; at < program.length; at = stepEndAfter(program, slotAt(program, at)))
        if (at - starts.back() > shortest)
            starts.push_back(at);
    return starts;
}

Result<WarpFrame> summaryFrameOf(const WarpModel& model, Interval step, const Progress& progress)
{
    constexpr std::int64_t kEffortPerStep = 64;
    const WarpProgram& program = model.program();
    const Slot slot = typicalSlotIn(model, step);
    WarpFrame frame = sceneAt(model, slot);
    frame.isSummary = true;
    markStep(model, step, frame);
    for (const bool isFirst : {true, false})
        if (const auto edge = model.findActive(*slot.instruction, step, isFirst))
            includePosition(frame.codePosition,
                            sceneAt(model, slotAt(program, *edge)).codePosition);

    WarpTally all;
    for (const Instruction& request : program.instructions) {
        const std::optional<RequestKind> kind = requestKindOf(request, model.nest());
        if (!kind || kind == RequestKind::Constant || request.isShared)
            continue;
        const Result<WarpTally> tally = model.tallyIn(request, step, kEffortPerStep, progress);
        if (!tally)
            return failureOf(tally);
        all.add(*tally);
    }
    if (!all.isExact)
        frame.source = Source::Estimated;
    const std::string bytes = bytesText(saturatedProduct(all.sectors, program.gpu.sectorBytes));
    frame.headline = all.isExact ? msg("This step requests **%1** of global memory, in %2 sectors.",
                                       bytes, withCommas(all.sectors))
                                 : msg("This step requests about **%1** of global memory.", bytes);
    frame.detail = blocksSentence(program, step);
    frame.place = msg("%1 of the run", shareDoneText(step.end, program.length));
    return frame;
}

} // namespace tilescope::inline model::inline gpu
