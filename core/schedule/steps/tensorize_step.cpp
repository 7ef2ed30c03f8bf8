#include "core/analysis/inequalities.h"
#include "core/analysis/tensor.h"
#include "core/ir/launch.h"
#include "core/ir/rewriting.h"
#include "core/schedule/steps/copies.h"
#include "core/schedule/steps/speed_steps.h"
#include "core/schedule/steps/storage_helpers.h"
#include "core/schedule/tidy.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule::inline steps {
namespace {

/// Loops that lie directly inside one another, around one statement.
struct ProductLoops {
    LoopId outermost = 0;
    std::vector<Loop> kept;   ///< The loops in the target's subscripts, outermost first, no bodies.
    std::vector<Loop> summed; ///< The reduction loops.
    Statement statement;
};

Result<ProductLoops> productLoopsOf(const Nest& nest, const std::vector<LoopId>& named)
{
    const LoopId outermost = *std::ranges::min_element(
        named, {}, [&](LoopId id) { return loopsDownTo(nest, id).size(); });
    const Loop* loop = findLoop(nest.body, outermost);
    std::vector<Loop> loops;
    const Node* inside = nullptr;
    for (; loop && std::ranges::count(named, loop->id) > 0 && loop->body.size() == 1;
         loop = inside->as<Loop>()) {
        inside = &loop->body.front();
        loops.push_back(*loop);
        loops.back().body.clear();
    }
    const Statement* statement = inside ? inside->as<Statement>() : nullptr;
    if (loops.size() != named.size() || !statement || !addedProductOf(*statement))
        return badInput(
            {},
            msg("The instruction needs the innermost loops, directly inside one "
                "another, around one statement like %1.",
                code("C[i][j] += A[i][k] * B[k][j]")),
            msg("Move everything else out with %1 or %2.", code("fission"), code("reorder")));

    ProductLoops product{.outermost = outermost, .statement = *statement};
    for (const Loop& each : loops) {
        const bool isBox =
            std::ranges::none_of(named, [&](LoopId id) { return each.upper.uses(id); });
        if (!isBox || each.lower != Index(0) || each.step != 1 || isBoundToGpu(each))
            return badInput(
                {}, msg("%1 must be an unbound side of a rectangular tile.", code(each.name)),
                msg("Tile the loops first, and name the inner ones."));
        const bool isKept = std::ranges::any_of(
            statement->target.operands, [&](const Expr& at) { return at.index.uses(each.id); });
        (isKept ? product.kept : product.summed).push_back(each);
    }
    if (product.summed.size() != 1)
        return badInput(
            {}, msg("Exactly one of the loops must add to the same element again and again."));
    return product;
}

Node asDotProduct(ProductLoops product)
{
    Loop& lanes = product.kept.front();
    Loop& depth = product.summed.front();
    lanes.mode = Loop::Mode::Vector;
    lanes.isTensor = true;
    depth.unroll = Loop::kUnrollFully;
    return wrapped({std::move(product.statement)}, {lanes, depth});
}

/// A side of a tile is split like a mixed-radix number. This is the loop over one digit: it has at
/// most `trips` iterations, each worth `weight`, and the outer digits add up to `reached`.
Loop digitOf(Nest& nest, const Loop& side, const char* suffix, std::int64_t trips,
             std::int64_t weight, const Index& reached)
{
    Loop digit{.id = nest.newLoopId(),
               .name = unusedName(nest, side.name + suffix),
               .upper = trips,
               .span = side.span};
    for (const Index& length : minimumOperandsOf(side.upper))
        if (!length.isConstant())
            digit.upper = minimum(digit.upper, ceilDiv(length - reached, weight));
    return digit;
}

Result<Node> asWarpProduct(Nest& nest, ProductLoops product)
{
    const AddedProduct added = *addedProductOf(product.statement);
    if (const auto typed = checkTensorCoreTypes(added); !typed)
        return failureOf(typed);
    const std::vector<Range> ranges = loopRanges(nest);
    const Loop& rows = product.kept[0];
    const Loop& columns = product.kept[1];
    const Loop& depth = product.summed.front();
    const int deep = WarpProduct::kDepthBytes / sizeBytes(added.factors[0]->type);
    const std::int64_t height = mostTrips(rows, ranges);
    const std::int64_t width = mostTrips(columns, ranges);
    const std::int64_t length = mostTrips(depth, ranges);
    constexpr int kSide = WarpProduct::kSide;
    if (height % kSide != 0 || width % kSide != 0 || length % deep != 0)
        return badInput({},
                        msg("A tensor core takes tiles in multiples of %1 x %1 x %2, and this one "
                            "is %3 x %4 x %5.",
                            kSide, deep, height, width, length),
                        msg("Change the tile's sizes."));
    if (height * width > 128 * 64)
        return badInput({}, msg("A warp's registers cannot hold %1 x %2 sums.", height, width),
                        msg("Tile the loops again, by 64 or less."));

    const auto variable = [](const Loop& loop) { return Index::variable(loop.id); };
    Loop g = digitOf(nest, rows, "g", 8, 1, 0);
    Loop t = digitOf(nest, columns, "t", 4, 2, 0);
    const Loop m = digitOf(nest, rows, "m", height / 8, 8, variable(g));
    const Loop n = digitOf(nest, columns, "n", width / 8, 8, variable(t) * 2);
    const Loop c = digitOf(nest, columns, "c", 2, 1, variable(n) * 8 + variable(t) * 2);
    g.mode = t.mode = Loop::Mode::Bound;
    g.binding = {"thread", 1};
    t.binding = {"thread", 0};
    g.isTensor = true;
    Block body{Node{std::move(product.statement)}};
    substitute(body, rows.id, variable(m) * 8 + variable(g));
    substitute(body, columns.id, variable(n) * 8 + variable(t) * 2 + variable(c));
    return wrapped(std::move(body.front()), {g, t, m, n, c, depth});
}

/// The hardware's lane `4*g + t` must be the thread that runs iteration `g`, `t`.
Result<void> checkLanes(const Nest& nest, const WarpProduct& warp)
{
    const auto kernels = planKernels(nest);
    if (!kernels)
        return failureOf(kernels);
    const LoopId g = warp.loops[WarpProduct::G]->id;
    std::vector<const Loop*> around = loopsDownTo(nest, g);
    around.pop_back();
    for (const Kernel& kernel : *kernels)
        if (kernel.placements.contains(g) && !hasBinding(around, "thread") &&
            (hasBinding(around, "warp") || kernel.block == Dim3{4, 8, 1}))
            return {};
    return badInput({}, msg("A tensor core needs all 32 lanes of a warp to itself."),
                    msg("Bind the loops around it to blocks and warps, and none to threads."));
}

} // namespace

Result<Applied> tensorizeStep(const StepContext& context)
{
    requireCpuOrGpu(context);
    const std::vector<LoopId> named = context.words.nestedLoops();
    const bool isOnGpu = isForGpu(context.nest);
    if (named.size() != (isOnGpu ? 3 : 2))
        return badInput({},
                        isOnGpu ? msg("A tensor core takes three loops: rows, columns and depth.")
                                : msg("A CPU's dot product takes two loops: lanes and depth."),
                        isOnGpu ? Message()
                                : msg("For tensor cores, bind the outer loops to blocks first."));
    auto product = productLoopsOf(context.nest, named);
    if (!product)
        return failureOf(product);
    Applied applied{context.nest};
    Nest& nest = applied.nest;
    const LoopId outermost = product->outermost;
    if (isFloating(product->statement.target.type))
        applied.notes.push_back(reorderingNote(ReductionKind::Sum));
    auto node =
        isOnGpu ? asWarpProduct(nest, std::move(*product)) : asDotProduct(std::move(*product));
    if (!node)
        return failureOf(node);
    pathTo(nest, outermost).back().node() = std::move(*node);
    tidy(nest);

    const auto hasShortTiles = [](const Loop& loop) {
        return loop.isTensor && anyNode<Loop>(loop.body, [&](const Loop& inner) {
                   return !loop.upper.isConstant() || !inner.upper.isConstant();
               });
    };
    if (anyNode<Loop>(nest.body, hasShortTiles))
        applied.notes.push_back(msg(
            "Short tiles run without the instruction, unless %1 fills them.", code("round_up")));
    return applied;
}

Result<void> checkTensorLoops(const Nest& nest)
{
    Result<void> checked;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        if (!loop.isTensor || !checked)
            return;
        if (isBoundToGpu(loop))
            checked = warpProductAt(loop, loopRanges(nest)).and_then([&](const WarpProduct& warp) {
                return checkLanes(nest, warp);
            });
        else
            checked = dotProductAt(nest, loop).map([](const DotProduct&) {});
    });
    return checked;
}

} // namespace tilescope::inline schedule::inline steps
