// The part of LaneEvaluator that exchanges values between the lanes of a warp, as the CUDA C++
// Programming Guide defines under "Warp shuffle functions" and "Warp vote functions".

#include "core/ir/simt/lane_evaluator.h"

#include <algorithm>

namespace tilescope::inline ir::inline simt {
namespace {

std::uint32_t maskOf(std::span<const int> warp)
{
    std::uint32_t mask = 0;
    for (const int thread : warp)
        mask |= 1U << thread % kWarpSize;
    return mask;
}

/// A warp is cut into segments of `width` lanes. A lane that would read past the end of its segment
/// reads itself.
int sourceLaneOf(WarpFunction function, int lane, std::int64_t operand, std::int64_t width)
{
    const auto segmentBits = static_cast<int>((kWarpSize - width) & (kWarpSize - 1));
    const auto distance = static_cast<int>(operand & (kWarpSize - 1));
    const int first = lane & segmentBits;
    const int last = first | (~segmentBits & (kWarpSize - 1));
    if (function == WarpFunction::Shuffle)
        return first | (distance & ~segmentBits);
    if (function == WarpFunction::ShuffleUp)
        return lane - distance >= first ? lane - distance : lane;
    const int source = function == WarpFunction::ShuffleDown ? lane + distance : lane ^ distance;
    return source <= last ? source : lane;
}

/// Adds one lane's value to the result of a vote or a reduction.
Value withLane(WarpFunction function, ScalarType type, Value sum, Value value, int lane)
{
    const std::int64_t vote = value.integer != 0 ? 1 : 0;
    switch (function) {
    case WarpFunction::Ballot:
        return {.integer = sum.integer | vote << lane};
    case WarpFunction::Any:
        return {.integer = sum.integer | vote};
    case WarpFunction::All:
        return {.integer = sum.integer & vote};
    case WarpFunction::ReduceAdd:
        return applied(Operator::Add, type, sum, value);
    case WarpFunction::ReduceMin:
        return {.integer = std::min(sum.integer, value.integer)};
    default:
        return {.integer = std::max(sum.integer, value.integer)};
    }
}

} // namespace

/// The operands are in the slots from `slot` on, and the result replaces the mask.
void LaneEvaluator::shuffle(WarpFunction function, const Expr& call, std::span<const int> warp,
                            int slot)
{
    const std::uint32_t active = maskOf(warp);
    Value* masks = valuesIn(slot);
    const Value* values = valuesIn(slot + 1);
    const Value* operands = valuesIn(slot + 2);
    const Value* widths = valuesIn(slot + 3);
    Undefined* undefined = undefinedIn(slot);
    const Undefined* undefinedValues = undefinedIn(slot + 1);
    for (const int thread : warp) {
        const int lane = thread % kWarpSize;
        const int from =
            sourceLaneOf(function, lane, operands[thread].integer, widths[thread].integer);
        const int source = thread - lane + from;
        const bool takesPart = ((active & masks[thread].integer) >> from & 1) != 0;
        masks[thread] = takesPart ? values[source] : Value{};
        undefined[thread] =
            takesPart ? undefinedValues[source] : m_state.undefinedFrom(call, source);
    }
}

void LaneEvaluator::combineLanes(WarpFunction function, const Expr& call, std::span<const int> warp,
                                 int slot)
{
    Value* masks = valuesIn(slot);
    const Value* values = valuesIn(slot + 1);
    std::optional<std::int64_t> lastMask;
    Value sum;
    Undefined undefined = 0;
    for (const int thread : warp) {
        if (const std::int64_t mask = masks[thread].integer; mask != lastMask) {
            lastMask = mask;
            sum.integer = function == WarpFunction::All         ? 1
                          : function == WarpFunction::ReduceMin ? kIndexLimit
                          : function == WarpFunction::ReduceMax ? -kIndexLimit
                                                                : 0;
            undefined = 0;
            for (const int other : warp) {
                if ((mask >> other % kWarpSize & 1) == 0)
                    continue;
                sum = withLane(function, call.type, sum, values[other], other % kWarpSize);
                undefined = std::max(undefined, undefinedIn(slot + 1)[other]);
            }
        }
        masks[thread] = converted(sum, ScalarType::I64, call.type);
        undefinedIn(slot)[thread] = undefined;
    }
}

void LaneEvaluator::combineBlock(WarpFunction function, const ThreadList& threads, int slot)
{
    Value* votes = valuesIn(slot);
    std::int64_t count = 0;
    Undefined undefined = 0;
    for (const int thread : threads) {
        count += votes[thread].integer != 0 ? 1 : 0;
        undefined = std::max(undefined, undefinedIn(slot)[thread]);
    }
    const std::int64_t needed = function == WarpFunction::BlockAny ? 1 : std::ssize(threads);
    const std::int64_t isCarried = count >= needed ? 1 : 0;
    for (const int thread : threads) {
        votes[thread].integer = function == WarpFunction::BlockCount ? count : isCarried;
        undefinedIn(slot)[thread] = undefined;
    }
}

void LaneEvaluator::callWarpFunction(WarpFunction function, const Expr& call,
                                     const ThreadList& threads, int slot)
{
    if (function >= WarpFunction::BlockCount) {
        combineBlock(function, threads, slot);
        return;
    }
    for (auto first = threads.begin(); first != threads.end();) {
        const auto end =
            std::lower_bound(first, threads.end(), (*first / kWarpSize + 1) * kWarpSize);
        const std::span warp(first, end);
        if (function <= WarpFunction::ShuffleXor) {
            shuffle(function, call, warp, slot);
        } else if (function != WarpFunction::ActiveMask) {
            combineLanes(function, call, warp, slot);
        } else {
            const Value mask{.integer = maskOf(warp)};
            for (const int thread : warp) {
                valuesIn(slot)[thread] = mask;
                undefinedIn(slot)[thread] = 0;
            }
        }
        first = end;
    }
}

} // namespace tilescope::inline ir::inline simt
