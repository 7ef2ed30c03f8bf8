#include "kernels/codegen/reference.h"

#include "core/analysis/input_ranges.h"
#include "core/analysis/variants.h"
#include "core/base/resources.h"
#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"
#include "kernels/codegen/code_writer.h"
#include "kernels/codegen/cpu_code.h"
#include "kernels/codegen/error_bounds.h"
#include "kernels/codegen/race_orders.h"
#include "kernels/codegen/timed_work.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline codegen {
namespace {

/// Programs of up to this many statements get the further checks. Those take a few hundredths of a
/// second for a proved kernel, and some seconds for a forced one.
constexpr std::int64_t kMostProvedStatements = 5'000'000;
constexpr std::int64_t kMostForcedStatements = 300'000'000;
/// One set of inputs may hide a race by luck.
constexpr int kRoundsForShortForcedKernel = 4;

/// The loops at one depth, if each of their iterations has a slice of every result to itself.
struct Slices {
    std::vector<Loop*> loops;
    std::map<ArrayId, int> dimensions;
    std::int64_t last = 0;
};

void collectLoops(Block& block, int depth, std::vector<Loop*>& loops)
{
    for (Node& node : block) {
        if (auto* loop = node.as<Loop>(); loop && depth == 0)
            loops.push_back(loop);
        else if (loop)
            collectLoops(loop->body, depth - 1, loops);
    }
}

std::optional<Slices> slicesAt(Nest& nest, int depth)
{
    Slices slices;
    collectLoops(nest.body, depth, slices.loops);
    const std::vector<Range> ranges = loopRanges(nest);
    std::map<const Expr*, LoopId> loopOf;
    std::set<ArrayId> written;
    for (const Loop* loop : slices.loops) {
        slices.last = std::max(slices.last, ranges[loop->id].high);
        forEachExpr(loop->body, [&](const Expr& expr) { loopOf[&expr] = loop->id; });
        for (const auto& [array, isWritten] : outsideArrays(loop->body))
            if (isWritten)
                written.insert(array);
    }
    for (const ArrayId array : written) {
        for (int dimension = 0; dimension < std::ssize(nest.arrays[array].extents); ++dimension) {
            bool isSliced = true;
            forEachReferenceTo(array, nest.body, [&](const Expr& expr) {
                isSliced = isSliced && loopOf.contains(&expr) &&
                           expr.operands[dimension].index == Index::variable(loopOf.at(&expr));
            });
            if (isSliced)
                slices.dimensions.emplace(array, dimension);
        }
    }
    if (written.empty() || slices.dimensions.size() < written.size())
        return std::nullopt;
    return slices;
}

/// Makes the nest skip all but about one in `stride` of its slices, if it has any.
std::optional<Slices> sample(Nest& nest, std::int64_t stride)
{
    constexpr int kDeepest = 3;
    std::optional<Slices> best;
    for (int depth = 0; depth <= kDeepest && !(best && best->last >= stride); ++depth)
        if (auto slices = slicesAt(nest, depth); slices && (!best || slices->last > best->last))
            best = std::move(slices);
    for (Loop* loop : best ? best->loops : std::vector<Loop*>()) {
        const Index slice = Index::variable(loop->id);
        If test{conditionExpr(Operator::Or, comparison(floorMod(slice, stride), Operator::Equal, 0),
                              comparison(slice, Operator::Equal, best->last)),
                std::move(loop->body)};
        loop->body = {Node{std::move(test)}};
    }
    return best;
}

Program boundsCode(const Nest& plain, const Style& style)
{
    const ErrorBounds bounds = withErrorBounds(plain);
    Program program = cpuCode(bounds.nest, style, style.isStandalone ? "ts_bounds" : "ts_kernel");
    program.source.insert(0, resources().at("runtime/error_bounds.c"));
    for (Buffer& buffer : program.buffers) {
        if (buffer.number == bounds.unstableDecisions)
            buffer.number = Check::kUnstableDecisions;
        for (const auto& [array, errors] : bounds.errors)
            if (buffer.number == errors)
                buffer.number = Check::boundsNumberOf(array);
    }
    return program;
}

} // namespace

Check checkFor(const Nest& original, const Style& style, std::int64_t mostStatements)
{
    Check check;
    Nest plain = withoutMarks(original);
    std::optional<Slices> slices;
    if (const Work work = timedWork(original); work.isKnown && work.statements > mostStatements) {
        // A stride that shares no factor with usual tile sizes lands on every place in a tile.
        std::int64_t stride =
            ceilDiv(work.statements, std::max<std::int64_t>(mostStatements / 4, 1));
        while (std::gcd(stride, 2 * 3 * 5) != 1)
            ++stride;
        if (slices = sample(plain, stride); slices)
            check.sampling = {stride, slices->last};
    }
    // The runner loads each program separately, so there all are named `ts_kernel`.
    const auto codeOf = [&](const Nest& nest, const char* name) {
        Program program = cpuCode(nest, style, style.isStandalone ? name : "ts_kernel");
        for (Buffer& buffer : program.buffers)
            if (slices && slices->dimensions.contains(buffer.number))
                buffer.sampledDimension = slices->dimensions.at(buffer.number);
        return program;
    };
    check.reference = codeOf(plain, "ts_reference");

    if (const std::optional<Twin> twin = twinOf(plain)) {
        // With fewer digits, a loop that runs until it converges might never end.
        if (twin->errorScale == 1 || timedWork(original).isKnown)
            check.twin = codeOf(twin->nest, "ts_twin");
        check.twinErrorScale = twin->errorScale;
        check.bounds = boundsCode(plain, style);
    }
    check.callsMathLibrary = callsMathLibrary(original);
    return check;
}

void addFurtherChecks(Check& check, const Nest& original, const Nest& scheduled,
                      const RunOptions& options, const Style& style)
{
    check.isOtherProgram = options.referenceKind != ReferenceKind::Unscheduled;
    check.isForced = hasForcedPart(scheduled);
    if (check.prefersLibrary || !isCompared(original, scheduled, options))
        return;
    const Work work = timedWork(original);
    const std::int64_t statements = work.statements;
    if (work.isKnown &&
        statements > (check.isForced ? kMostForcedStatements : kMostProvedStatements))
        return;
    if (hasForcedParallelLoop(scheduled) && !hasLaunch(scheduled.body))
        for (const auto reorder : {withForcedLoopsReversed, withForcedIterationsAtOnce})
            check.raceOrders.push_back(
                cpuCode(withoutMarks(reorder(scheduled)), style, "ts_kernel"));
    // Other inputs could make such a run fail, or take far longer.
    if (canStopRun(original.body) || canStopRun(scheduled.body) || !work.isKnown)
        return;
    check.variedRanges = check.isOtherProgram
                             ? variedInputRanges(original, scheduled, options.inputs)
                             : variedInputRanges(original, options.inputs);
    if (!std::ranges::all_of(check.variedRanges, std::ranges::empty))
        check.variedRounds =
            check.isForced && statements <= kMostProvedStatements ? kRoundsForShortForcedKernel : 1;
}

bool isCompared(const Nest& original, const Nest& scheduled, const RunOptions& options)
{
    if (options.referenceKind != ReferenceKind::Unscheduled)
        return true;
    return hasLaunch(scheduled.body) ? original.arrays != scheduled.arrays
                                     : hasSchedule(original, scheduled);
}

} // namespace tilescope::inline codegen
