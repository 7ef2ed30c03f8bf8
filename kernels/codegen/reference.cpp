#include "kernels/codegen/reference.h"

#include "core/analysis/input_ranges.h"
#include "core/analysis/work.h"
#include "core/base/resources.h"
#include "core/ir/math_functions.h"
#include "core/ir/printer.h"
#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"
#include "kernels/codegen/code_writer.h"
#include "kernels/codegen/cpu_code.h"
#include "kernels/codegen/error_bounds.h"
#include "kernels/codegen/race_orders.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace tilescope::inline codegen {
namespace {

/// Programs of up to this many statements get the further checks. Those take a few hundredths of a
/// second for a proved kernel, and some seconds for a forced one.
constexpr std::int64_t kMostProvedStatements = 5'000'000;
constexpr std::int64_t kMostForcedStatements = 300'000'000;
/// One set of inputs may hide a race by luck.
constexpr int kRoundsForShortForcedKernel = 4;

Nest withoutMarks(Nest nest)
{
    forEach<Loop>(nest.body, [](Loop& loop) {
        loop.mode = Loop::Mode::Serial;
        loop.unroll = 1;
        loop.isTensor = false;
        loop.isForced = false;
    });
    for (Array& array : nest.arrays) {
        array.threadDimensions = 0;
        if (array.isLocal && !array.isScalar())
            array.space = Space::Memory;
    }
    return nest;
}

/// Calls `visit` on the type of everything in the nest. `Tree` is Nest or const Nest.
template <typename Tree, typename Visit>
void forEachType(Tree& nest, const Visit& visit)
{
    for (auto& array : nest.arrays) {
        if (array.fields.empty())
            visit(array.type);
        for (auto& field : array.fields)
            visit(field.type);
    }
    forEachExpr(nest.body, [&](auto& expr) { visit(expr.type); });
}

Nest inPrecision(Nest nest, ScalarType precision)
{
    forEachExpr(nest.body, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Real && expr.type == ScalarType::F32)
            expr.real = static_cast<float>(expr.real);
        if (mathFunctions().contains(expr.function))
            expr.function = mathFunctionFor(expr.function, precision);
    });
    forEachType(nest, [&](ScalarType& type) { type = isFloating(type) ? precision : type; });
    for (Array& array : nest.arrays)
        array.baseAddress.reset();
    return nest;
}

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
    if (const std::int64_t statements = countWork(original).statements;
        statements > mostStatements) {
        // A stride that shares no factor with usual tile sizes lands on every place in a tile.
        std::int64_t stride = ceilDiv(statements, std::max<std::int64_t>(mostStatements / 4, 1));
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

    std::set<ScalarType> types;
    forEachType(original, [&](ScalarType type) { types.insert(type); });
    const bool hasNarrow = std::ranges::any_of(check.reference.buffers, [](const Buffer& buffer) {
        return std::ranges::any_of(buffer.fields, [](const Buffer::Field& field) {
            return field.type == ScalarType::F16 || field.type == ScalarType::F32;
        });
    });
    if (hasNarrow || (types.contains(ScalarType::F32) && !types.contains(ScalarType::F64))) {
        check.twin = codeOf(inPrecision(plain, ScalarType::F64), "ts_twin");
    } else if (types.contains(ScalarType::F64)) {
        // No type wider than double is fast, so use float: rounding errors scale with the
        // precision.
        check.twin = codeOf(inPrecision(plain, ScalarType::F32), "ts_twin");
        check.twinErrorScale =
            std::numeric_limits<double>::epsilon() / std::numeric_limits<float>::epsilon();
    }
    if (check.twin)
        check.bounds = boundsCode(plain, style);
    forEachExpr(original.body, [&](const Expr& expr) {
        const std::string& name = expr.function;
        const bool isExact = name.starts_with("fm") || name.starts_with("fabs");
        check.callsMathLibrary |= mathFunctions().contains(name) && !isExact;
    });
    return check;
}

void addFurtherChecks(Check& check, const Nest& original, const Nest& scheduled,
                      const Inputs& stated, const Style& style)
{
    check.isForced = hasForcedPart(scheduled);
    const std::int64_t statements = countWork(original).statements;
    if (statements > (check.isForced ? kMostForcedStatements : kMostProvedStatements) ||
        check.prefersLibrary || !hasSchedule(original, scheduled))
        return;
    check.variedRanges = variedInputRanges(original, stated);
    if (!std::ranges::all_of(check.variedRanges, std::ranges::empty))
        check.variedRounds =
            check.isForced && statements <= kMostProvedStatements ? kRoundsForShortForcedKernel : 1;
    if (hasForcedParallelLoop(scheduled))
        for (const auto reorder : {withForcedLoopsReversed, withForcedIterationsAtOnce})
            check.raceOrders.push_back(
                cpuCode(withoutMarks(reorder(scheduled)), style, "ts_kernel"));
}

bool hasSchedule(const Nest& original, const Nest& scheduled)
{
    return scheduled.hasForcedStep ||
           printNest(scheduled).text != printNest(withoutMarks(original)).text;
}

bool hasForcedPart(const Nest& scheduled)
{
    return scheduled.hasForcedStep ||
           anyNode<Loop>(scheduled.body, [](const Loop& loop) { return loop.isForced; });
}

} // namespace tilescope::inline codegen
