#include "kernels/codegen/lowering.h"

#include "core/ir/rewriting.h"
#include "kernels/codegen/code_writer.h"
#include "kernels/codegen/names.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace tilescope::inline codegen {
namespace {

/// More elements than any processor's registers hold.
constexpr std::int64_t kMostRegisterElements = 1024;
/// The limit for a CPU without vectors. GCC can take minutes to spill a few hundred scalars.
constexpr std::int64_t kMostScalarRegisters = 64;
/// Automatic unrolling makes no more statements than this.
constexpr std::int64_t kMostStatements = 2048;

/// The register buffers that are small enough to be worth unrolling for.
std::set<ArrayId> buffersThatFit(const Nest& nest, Dialect dialect)
{
    std::set<ArrayId> inVectors;
    for (const auto& [statement, loops] : statementsOf(nest.body))
        if (statement->role == Statement::Role::Compute &&
            std::ranges::count(loops, Loop::Mode::Vector, &Loop::mode) > 0)
            for (const Access& access : accessesOf(*statement))
                inVectors.insert(access.reference->array);

    std::set<ArrayId> fitting;
    for (ArrayId id = 0; id < std::ssize(nest.arrays); ++id) {
        const Array& array = nest.arrays[id];
        const auto own = std::span(array.extents).subspan(array.threadDimensions);
        const std::int64_t size =
            std::accumulate(own.begin(), own.end(), std::int64_t{1}, saturatedProduct);
        const bool hasMany = dialect == Dialect::Cuda || inVectors.contains(id);
        if (array.space == Space::Register &&
            size <= (hasMany ? kMostRegisterElements : kMostScalarRegisters))
            fitting.insert(id);
    }
    return fitting;
}

bool subscriptsAny(const Nest& nest, const std::set<ArrayId>& buffers, const Loop& loop)
{
    bool found = false;
    forEachExpr(loop.body, [&](const Expr& expr) {
        if (expr.kind != Expr::Kind::Reference || !buffers.contains(expr.array))
            return;
        const int owners = nest.arrays[expr.array].threadDimensions;
        for (const Expr& subscript : std::span(expr.operands).subspan(owners))
            found = found || subscript.index.uses(loop.id);
    });
    return found;
}

/// Unrolls the loops that subscript the buffers. Returns the block's unrolled statement count.
std::int64_t unrollRegisterLoops(const Nest& nest, const std::set<ArrayId>& buffers, Block& block,
                                 std::span<const Range> ranges)
{
    std::int64_t statements = 0;
    for (Node& node : block) {
        std::int64_t count = 1;
        if (auto* branch = node.as<If>()) {
            count = unrollRegisterLoops(nest, buffers, branch->then, ranges) +
                    unrollRegisterLoops(nest, buffers, branch->otherwise, ranges);
        } else if (auto* loop = node.as<Loop>()) {
            count = unrollRegisterLoops(nest, buffers, loop->body, ranges);
            const std::int64_t unrolled = saturatedProduct(count, mostTrips(*loop, ranges));
            const bool isInOrder =
                loop->mode == Loop::Mode::Serial || loop->mode == Loop::Mode::Vector;
            if (isInOrder && unrolled <= kMostStatements && subscriptsAny(nest, buffers, *loop))
                loop->unroll = Loop::kUnrollFully;
            count = loop->unroll == Loop::kUnrollFully ? unrolled : count;
        }
        statements = saturatedSum(statements, count);
    }
    return statements;
}

bool wantsConstantBounds(const Loop& loop)
{
    return !isBoundToGpu(loop) && (loop.unroll != 1 || loop.mode == Loop::Mode::Vector);
}

/// A bound such as `min(4, 10 - 4*io)`: what it is in a full tile, and the conditions for that.
struct Clip {
    Index full;
    std::vector<Expr> conditions;
};

std::optional<Clip> clipOf(const Index& bound)
{
    using Kind = Index::Term::Kind;
    if (bound.terms().size() != 1)
        return std::nullopt;
    const Index::Term& term = bound.terms().front();
    const auto limit = std::ranges::find_if(term.operands, &Index::isConstant);
    if (term.coefficient != 1 || limit == term.operands.end())
        return std::nullopt;
    Clip clip{*limit + bound.constant()};
    for (const Index& operand : term.operands)
        if (!operand.isConstant())
            clip.conditions.push_back(comparison(
                operand, term.kind == Kind::Min ? Operator::GreaterEqual : Operator::LessEqual,
                *limit));
    return clip;
}

/// A block as it is in a full tile.
struct FullTile {
    Block block;
    std::vector<Expr> conditions;
    bool isWhole = true; ///< No clipped bound remains that depends on a loop inside the block.
};

FullTile fullTileOf(const Block& block)
{
    FullTile tile{block};

    forEach<Loop>(tile.block, [&](Loop& loop) {
        for (Index* bound : {&loop.lower, &loop.upper}) {
            const std::optional<Clip> clip =
                wantsConstantBounds(loop) ? clipOf(*bound) : std::nullopt;
            if (!clip)
                continue;
            if (anyNode<Loop>(block, [&](const Loop& inner) { return bound->uses(inner.id); })) {
                tile.isWhole = false;
                continue;
            }
            *bound = clip->full;
            for (const Expr& condition : clip->conditions)
                if (std::ranges::none_of(tile.conditions, std::bind_front(isSameExpr, condition)))
                    tile.conditions.push_back(condition);
        }
    });
    return tile;
}

/// A partial tile seldom runs and is slow to compile, so only loops with constant bounds stay
/// unrolled. Returns whether all bounds in the block are constant.
bool keepEdgeSmall(Block& block)
{
    bool isConstant = true;
    for (Node& node : block) {
        if (auto* branch = node.as<If>()) {
            isConstant &= keepEdgeSmall(branch->then);
            isConstant &= keepEdgeSmall(branch->otherwise);
        } else if (auto* loop = node.as<Loop>()) {
            const bool isFixed =
                keepEdgeSmall(loop->body) && loop->lower.isConstant() && loop->upper.isConstant();
            loop->unroll = isFixed ? loop->unroll : 1;
            isConstant &= isFixed;
        }
    }
    return isConstant;
}

/// Turns a warp product into plain loops, with the depth loop just inside the lane loops. Otherwise
/// unrolling the loops over the sums would leave the compiler with a hundred depth loops.
void makePlain(Loop& product)
{
    product.isTensor = false;
    Block& sums = product.body.front().as<Loop>()->body;
    Block* innermost = &sums;
    for (int level = 0; level < 3; ++level)
        innermost = &innermost->front().as<Loop>()->body;
    Loop depth = std::move(*innermost->front().as<Loop>());
    *innermost = std::move(depth.body);
    depth.body = std::move(sums);
    sums = {Node{std::move(depth)}};
}

/// Full tiles run on tensor cores, and partial ones as plain loops. A warp's lanes never diverge.
void separateTensorEdges(Nest& nest, Block& block, std::span<const Range> ranges)
{
    for (Node& node : block) {
        auto* loop = node.as<Loop>();
        if (!loop || !loop->isTensor || !isBoundToGpu(*loop)) {
            for (Block* inner : blocksIn(node))
                separateTensorEdges(nest, *inner, ranges);
            continue;
        }
        Block whole{node};
        std::map<LoopId, Index> corner;
        std::vector<Expr> conditions;
        forEach<Loop>(whole, [&](Loop& each) {
            const Index full = mostTrips(each, ranges);
            const Index there = withValues(std::exchange(each.upper, full), corner);
            corner[each.id] = full - 1;
            if (there != full)
                conditions.push_back(comparison(there, Operator::GreaterEqual, full));
        });
        if (conditions.empty())
            continue;
        renumberLoops(nest, whole);
        makePlain(*loop);
        If test{joinedBy(Operator::And, conditions), std::move(whole), {std::move(node)}};
        node = {std::move(test)};
    }
}

/// Tests for a full tile as far out as it can, so that there are two versions and not one for each
/// edge. A register buffer goes inside the test, since a partial tile's varying subscripts would
/// force it into memory.
void separateFullTiles(Nest& nest, Block& block, Dialect dialect)
{
    bool isSingleThreaded = true;
    forEach<Loop>(block, [&](const Loop& loop) { isSingleThreaded &= !isBoundToGpu(loop); });
    forEach<Barrier>(block, [&](const Barrier&) { isSingleThreaded = false; });
    const bool hasRegisters = std::ranges::any_of(block, [&](const Node& node) {
        const auto* declare = node.as<Declare>();
        return declare && nest.arrays[declare->array].space == Space::Register;
    });
    FullTile tile = isSingleThreaded || dialect == Dialect::C ? fullTileOf(block) : FullTile{};
    if (!tile.conditions.empty() && (tile.isWhole || hasRegisters)) {
        renumberLoops(nest, tile.block);
        separateFullTiles(nest, tile.block, dialect);
        if (dialect == Dialect::C)
            keepEdgeSmall(block);
        If test{joinedBy(Operator::And, tile.conditions), std::move(tile.block), std::move(block)};
        block = {Node{std::move(test)}};
        return;
    }
    for (Node& node : block)
        for (Block* inner : blocksIn(node))
            separateFullTiles(nest, *inner, dialect);
}

/// A GPU thread's buffer lives across all tiles, edges too. There an unrolled loop runs its full
/// length, and a condition skips what is beyond the edge.
void guardUnrolledLoops(Nest& nest)
{
    const std::vector<Range> ranges = loopRanges(nest);
    forEach<Loop>(nest.body, [&](Loop& loop) {
        const Range range = ranges[loop.id];
        if (isBoundToGpu(loop) || loop.unroll != Loop::kUnrollFully || std::abs(loop.step) != 1 ||
            range.size() > 2 * mostTrips(loop, ranges))
            return;
        const Index variable = Index::variable(loop.id);
        std::vector<Expr> guards;
        if (!loop.lower.isConstant())
            guards.push_back(comparison(variable, Operator::GreaterEqual, loop.lower));
        if (!loop.upper.isConstant())
            guards.push_back(comparison(variable, Operator::Less, loop.upper));
        if (guards.empty())
            return;
        loop.lower = range.low;
        loop.upper = range.high + 1;
        If test{joinedBy(Operator::And, guards), std::move(loop.body)};
        loop.body = {Node{std::move(test)}};
    });
}

/// Neither a thread nor a lane can jump out of its iteration, and lanes cannot call a function.
bool mustRunInOrder(const Loop& loop)
{
    const auto isCall = [](const Jump& jump) { return jump.kind == Jump::Kind::Recurse; };
    return loop.form != Loop::Form::Counted || jumpsToOuterLoop(loop.body) ||
           (loop.mode == Loop::Mode::Vector && anyNode<Jump>(loop.body, isCall));
}

} // namespace

bool isAlwaysInside(const Nest& nest, const Expr& reference, std::span<const Range> ranges)
{
    return std::ranges::equal(reference.operands, nest.arrays[reference.array].extents,
                              [&](const Expr& subscript, std::int64_t extent) {
                                  const Range range = rangeOf(subscript.index, ranges);
                                  return subscript.kind == Expr::Kind::Index && range.low >= 0 &&
                                         range.high < extent;
                              });
}

Nest lowered(const Nest& nest, Dialect dialect)
{
    Nest result = withSafeNames(nest);
    const std::vector<Range> ranges = loopRanges(result);
    forEachExpr(result.body, [&](Expr& expr) {
        if (expr.kind == Expr::Kind::Reference && isAlwaysInside(result, expr, ranges))
            expr.provedInBounds = true;
    });
    forEach<Loop>(result.body, [&](Loop& loop) {
        if (dialect == Dialect::C && loop.mode == Loop::Mode::Bound) {
            loop.mode = Loop::Mode::Serial;
            loop.isTensor = false;
        }
        if (isBoundToGpu(loop))
            return;
        if (mustRunInOrder(loop))
            loop.mode = Loop::Mode::Serial;
        loop.lower = simplified(loop.lower, ranges);
        loop.upper = simplified(loop.upper, ranges);
    });
    // The user's kernels keep their shape, and their number.
    if (hasLaunch(result.body))
        return result;
    unrollRegisterLoops(result, buffersThatFit(result, dialect), result.body, ranges);
    separateTensorEdges(result, result.body, ranges);
    separateFullTiles(result, result.body, dialect);
    if (dialect == Dialect::Cuda)
        guardUnrolledLoops(result);
    return result;
}

} // namespace tilescope::inline codegen
