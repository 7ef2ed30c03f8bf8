#include "core/model/gpu/playback/narration.h"

#include "core/base/text.h"
#include "core/ir/rewriting.h"
#include "core/ir/warp_functions.h"

#include <algorithm>
#include <map>

namespace tilescope::inline model::inline gpu {
namespace {

using Kind = Instruction::Kind;

/// Enough precision for a number that a sentence quotes.
constexpr std::int64_t kNarrationEffort = 200;

/// How often this block reads each word that it writes to a buffer.
double readsPerWrite(const WarpModel& model, const Slot& slot, ArrayId buffer)
{
    const Interval block = blockAround(slot);
    double read = 0;
    double written = 0;
    for (const Instruction& other : model.program().instructions) {
        if (!other.isRequest() || other.reference->array != buffer)
            continue;
        const WarpTally tally = model.tallyIn(other, block, kNarrationEffort).value_or(WarpTally{});
        (other.kind == Kind::Load ? read : written) +=
            static_cast<double>(tally.activeLanes) * other.bytesPerLane;
    }
    return written > 0 ? read / written : 0;
}

void narrateConstantRead(const Nest& nest, WarpFrame& frame)
{
    const ShownRequest& request = *frame.global;
    const MessageArgument array = code(nest.arrays[request.array].name);
    const std::int64_t addresses = request.tally.usedBytes / request.bytesPerLane;
    frame.headline =
        addresses == 1
            ? msg("**Constant memory**: one read of %1 is broadcast to all lanes.", array)
            : msg("**Constant memory**: %1 different elements of %2 are read one after the other.",
                  addresses, array);
    frame.detail = msg("The constant cache serves this read, so it is not a global load.");
    frame.weight = addresses == 1 ? 1 : 2;
}

void narrateRequest(const WarpModel& model, const Slot& slot, WarpFrame& frame)
{
    const Instruction& request = *slot.instruction;
    const Explanation explanation = request.isShared
                                        ? explainBanks(*frame.shared, model.nest(), frame.gpu)
                                        : explainSectors(*frame.global, model.nest(), frame.gpu);
    frame.headline = explanation.headline;
    frame.detail = explanation.reason;
    frame.weight = (request.isShared ? 1 : 1.5) + (explanation.isWasteful ? 1 : 0);

    const bool fillsBuffer = request.kind == Kind::Store && request.isShared &&
                             model.program().phases[request.phase].kind == Phase::Kind::LoadTile;
    if (!fillsBuffer || explanation.isWasteful)
        return;
    if (const double reuse = readsPerWrite(model, slot, request.reference->array); reuse >= 1.5)
        frame.detail = msg(
            "The block will read each of these words %1 times without going back to global memory.",
            roundedText(reuse));
}

void narrateBarrier(const WarpProgram& program, const Instruction& barrier, WarpFrame& frame)
{
    frame.headline =
        frame.warpCount == 1
            ? msg("**Barrier**: all threads of the block wait here for each other.")
            : msg("**Barrier**: the block's %1 warps wait here for each other.", frame.warpCount);
    const auto phaseDoes = [&](int phase, Kind kind) {
        return std::ranges::any_of(program.instructions, [&](const Instruction& other) {
            return other.phase == phase && other.kernel == barrier.kernel && other.isShared &&
                   other.kind == kind;
        });
    };
    if (phaseDoes(barrier.phase - 1, Kind::Store))
        frame.detail = msg("No thread may read shared memory until all have written their part.");
    else if (phaseDoes(barrier.phase - 1, Kind::Load) || phaseDoes(barrier.phase + 1, Kind::Store))
        frame.detail = msg("No thread may overwrite shared memory while another still reads it.");
    else
        frame.detail = msg("What comes next depends on what other threads have done.");
    frame.weight = 1.5;
}

void narrateBranch(std::int64_t active, WarpFrame& frame)
{
    const std::int64_t taken = std::ranges::count(frame.lanes, true, &ShownLane::takesBranch);
    if (taken > 0 && taken < active) {
        frame.headline = msg("**Divergent**: the test holds for %1 of %2 lanes.", taken, active);
        frame.detail = msg("The warp runs one side at a time, with the other lanes masked off.");
        frame.weight = 2;
        return;
    }
    frame.headline = taken > 0 ? msg("**Uniform branch**: the test holds for every lane.")
                               : msg("**Uniform branch**: the test holds for no lane.");
    frame.detail = msg("The lanes agree, so the warp runs only one side.");
    frame.weight = 0.7;
}

/// The test of a `while` loop is kept as `if (!test) break;`, so it is told by what it does.
bool leavesLoop(const Instruction& test)
{
    const Jump* jump = test.branch->then.size() == 1 && test.branch->otherwise.empty()
                           ? test.branch->then.front().as<Jump>()
                           : nullptr;
    return jump != nullptr && jump->kind == Jump::Kind::Leave &&
           std::ranges::any_of(test.loops, [&](const Loop* loop) {
               return loop->id == jump->loop && loop->form != Loop::Form::Once;
           });
}

void narrateLoopTest(std::int64_t active, WarpFrame& frame)
{
    const std::int64_t leaving = std::ranges::count(frame.lanes, true, &ShownLane::takesBranch);
    // The picture masks off the lanes that do not take a branch: here, those that leave.
    for (ShownLane& lane : frame.lanes)
        lane.takesBranch = lane.isActive && !lane.takesBranch;
    if (leaving > 0 && leaving < active) {
        frame.headline = msg("**Divergent**: the loop ends for %1 of %2 lanes.", leaving, active);
        frame.detail = msg("Those are masked off until the last lane has left the loop.");
        frame.weight = 2;
        return;
    }
    frame.headline = leaving > 0 ? msg("**Uniform branch**: every active lane leaves the loop.")
                                 : msg("**Uniform branch**: every active lane stays in the loop.");
    frame.detail = msg("The lanes agree, so the warp runs only one side.");
    frame.weight = 0.7;
}

void narrateArithmetic(std::int64_t active, WarpFrame& frame)
{
    frame.headline = active == 1
                         ? msg("**Compute**: one lane runs %1.", code(frame.statement))
                         : msg("**Compute**: %1 lanes run %2 at once, each in its own registers.",
                               active, code(frame.statement));
    const auto first = std::ranges::find(frame.lanes, true, &ShownLane::isActive);
    if (active < frame.gpu.warpLanes)
        frame.detail = msg("With %1 masked off, the warp still takes as long as with all %2.",
                           frame.gpu.warpLanes - active, frame.gpu.warpLanes);
    else if (!first->iteration.empty())
        frame.detail = msg("Lane 0 is at %1, and the last lane at %2.", code(first->iteration),
                           code(frame.lanes.back().iteration));
}

void narrateWrittenLine(const Statement& statement, std::int64_t active, WarpFrame& frame)
{
    if (warpFunctionNamed(statement.value.function) >= WarpFunction::BlockCount) {
        frame.headline = msg("**Block vote**: %1 lanes get the result.", active);
        frame.detail = msg("The barrier has combined the votes of all threads of the block.");
        return;
    }
    const auto exchanges = [](const Expr& expr) {
        return warpFunctionNamed(expr.function).has_value();
    };
    if (anyPart(statement.value, exchanges)) {
        frame.headline = msg("**Warp exchange**: %1 lanes pass values to each other.", active);
        frame.detail = msg("A shuffle or a vote goes from register to register, without memory.");
        return;
    }
    narrateArithmetic(active, frame);
    if (active == frame.gpu.warpLanes)
        frame.detail = msg("Each lane is one thread, with its own %1 and its own variables.",
                           code("threadIdx"));
    frame.headline =
        active == 1 ? msg("**Compute**: one lane runs line %1.", statement.span.line)
                    : msg("**Compute**: %1 lanes run line %2 at once, each in its own registers.",
                          active, statement.span.line);
}

/// The load, the arithmetic and the store of an atomic are one operation, done by the memory.
void narrateAtomic(const Nest& nest, const Instruction& part, std::int64_t active, WarpFrame& frame)
{
    const MessageArgument array = code(nest.arrays[part.statement->target.array].name);
    if (part.kind == Kind::Arithmetic) {
        frame.headline = msg("**Atomic**: the memory itself updates %1.", array);
        frame.detail = msg("No other thread can come between the read and the write.");
        return;
    }
    std::map<std::int64_t, std::int64_t> lanesAt;
    std::int64_t most = 0;
    for (const auto& lane : (part.isShared ? frame.shared : frame.global)->lanes)
        if (lane)
            most = std::max(most, ++lanesAt[lane->address]);
    if (part.kind == Kind::Store)
        frame.headline = msg("**Atomic**: every update of %1 lands, and none is lost.", array);
    else if (active == 1)
        frame.headline = msg("**Atomic**: one lane sends its update of %1 to the memory.", array);
    else
        frame.headline =
            msg("**Atomic**: %1 lanes send their updates of %2 to the memory.", active, array);
    frame.detail = most > 1 ? msg("%1 of them want the same element, so they take turns.", most)
                            : msg("No two lanes of this warp want the same element.");
}

/// Whether the instruction is its statement's arithmetic, or a load or store of its target.
bool actsOnTarget(const Instruction& instruction)
{
    return instruction.statement != nullptr &&
           (instruction.kind == Kind::Arithmetic ||
            (instruction.reference &&
             isSameExpr(*instruction.reference, instruction.statement->target)));
}

/// Advice for a kernel that has only one thread.
Message adviceFor(const Nest& nest, const Instruction& instruction)
{
    if (isForGpu(nest) || instruction.loops.empty())
        return msg("No loop here is bound to threads, so one lane does the work of a whole warp.");
    const std::string& outer = instruction.loops.front()->name;
    if (instruction.loops.size() == 1)
        return msg("One thread does it all. If no iteration needs another, try %1, %2, %3.",
                   code("tile " + outer + " by 32"), code("bind " + outer + "o block.x"),
                   code("bind " + outer + "i thread.x"));
    return msg("One thread does it all. If no iteration needs another, try %1 and %2.",
               code("bind " + outer + " block.x"),
               code("bind " + instruction.loops[1]->name + " thread.x"));
}

/// In one line. The picture itself names the threads.
Message reasonOf(const KernelFault& fault)
{
    switch (fault.kind) {
    case KernelFault::Kind::Race:
        return msg("Nothing orders the two threads' accesses, so either can come first.");
    case KernelFault::Kind::Barrier:
        return msg("One thread waits at a barrier that another thread of its block passes by.");
    case KernelFault::Kind::Uninitialized:
        return msg("No thread of the block has written this element, so it can hold any value.");
    case KernelFault::Kind::Misaligned:
        return msg("A vector access must start at a multiple of the vector's size.");
    case KernelFault::Kind::Shuffle:
        return msg("The value comes from a lane that took no part in the shuffle.");
    default:
        return msg("The array has no such element.");
    }
}

Message placeOf(const WarpProgram& program, const Slot& slot, const WarpFrame& frame)
{
    Message block = msg("block %1 of %2", withCommas(numberOf(frame.blockIndex, frame.grid) + 1),
                        withCommas(countOf(frame.grid)));
    if (program.kernels.size() > 1)
        block = msg("kernel %1, %2", slot.instruction->kernel + 1, block);
    for (const Counter& counter : slot.instruction->counters)
        if (counter.loop && counter.trips > 1 && hasUnknownTrips(*counter.loop))
            return msg("%1, iteration %2", block, withCommas(slot.point[counter.variable] + 1));
        else if (counter.loop && counter.trips > 1)
            return msg("%1, %2 %3 of %4", block, code(counter.loop->name),
                       withCommas(slot.point[counter.variable] + 1), withCommas(counter.trips));
    return block;
}

} // namespace

void narrate(const WarpModel& model, const Slot& slot, WarpFrame& frame)
{
    const Instruction& instruction = *slot.instruction;
    frame.place = placeOf(model.program(), slot, frame);
    const std::int64_t active = std::ranges::count(frame.lanes, true, &ShownLane::isActive);
    if (active == 0) {
        frame.headline = msg("**Skipped**: every lane of this warp is masked off.");
        frame.detail = msg("A warp with no active lane makes no request, and costs nothing.");
        frame.weight = 0.3;
        return;
    }

    const bool isWritten = model.program().kernels[instruction.kernel].launch != nullptr;
    if (requestKindOf(instruction, model.nest()) == RequestKind::Constant)
        narrateConstantRead(model.nest(), frame);
    else if (instruction.isRequest())
        narrateRequest(model, slot, frame);
    else if (instruction.kind == Kind::Barrier)
        narrateBarrier(model.program(), instruction, frame);
    else if (instruction.kind == Kind::Branch && leavesLoop(instruction))
        narrateLoopTest(active, frame);
    else if (instruction.kind == Kind::Branch)
        narrateBranch(active, frame);
    else if (isWritten)
        narrateWrittenLine(*instruction.statement, active, frame);
    else
        narrateArithmetic(active, frame);

    if (actsOnTarget(instruction) && instruction.statement->isAtomic) {
        narrateAtomic(model.nest(), instruction, active, frame);
    } else if (actsOnTarget(instruction) &&
               instruction.statement->role == Statement::Role::Prefetch) {
        frame.headline = msg("**Prefetch**: the warp asks for sectors of %1 ahead of time.",
                             code(model.nest().arrays[instruction.statement->target.array].name));
        frame.detail = msg("Nothing waits for it.");
    }

    if (!model.knows(slot))
        frame.detail = msg(
            "Data decides this, and the run on real values stops before here, so it is a guess.");
    else if (model.program().kernels[instruction.kernel].threadCount() == 1)
        frame.detail =
            isWritten ? msg("The block has one thread, so one lane does the work of a whole warp.")
                      : adviceFor(model.nest(), instruction);
}

void narrateFault(const KernelFault& fault, WarpFrame& frame)
{
    constexpr double kFaultWeight = 8;
    frame.headline = fault.element.empty()
                         ? msg("**%1** in line %2.", titleOf(fault.kind), fault.problem.span.line)
                         : msg("**%1** at %2.", titleOf(fault.kind), code(fault.element));
    frame.detail = reasonOf(fault);
    frame.span = fault.problem.span;
    frame.weight = kFaultWeight;
    frame.fault = fault;
}

} // namespace tilescope::inline model::inline gpu
