#include "core/analysis/tensor.h"

#include "core/analysis/reduction.h"
#include "core/ir/walk.h"

#include <algorithm>

namespace tilescope::inline analysis {
namespace {

const Loop* onlyLoopIn(const Loop& loop)
{
    return loop.body.size() == 1 ? loop.body.front().as<Loop>() : nullptr;
}

std::optional<AddedProduct> onlyProductIn(const Loop& loop)
{
    const Statement* statement = loop.body.size() == 1 ? loop.body[0].as<Statement>() : nullptr;
    if (!statement || statement->isAtomic || !hasAffineSubscripts(statement->target))
        return std::nullopt;
    const auto product = addedProductOf(*statement);
    const auto isUsable = [&](const Expr* factor) {
        return hasAffineSubscripts(*factor) && factor->array != statement->target.array;
    };
    return product && std::ranges::all_of(product->factors, isUsable) ? product : std::nullopt;
}

bool countsFromZero(const Loop* loop)
{
    return loop->lower == Index(0) && loop->step == 1;
}

bool neverRises(const Index& index, LoopId loop)
{
    return std::ranges::all_of(index.terms(), [&](const Index::Term& term) {
        if (!Index::rebuilt(term, term.operands).uses(loop))
            return true;
        if (term.kind == Index::Term::Kind::Variable)
            return term.coefficient < 0;
        return term.kind != Index::Term::Kind::FloorMod && term.coefficient > 0 &&
               std::ranges::all_of(term.operands,
                                   [&](const Index& operand) { return neverRises(operand, loop); });
    });
}

bool multipliesBytes(const AddedProduct& product)
{
    return product.statement->target.type == ScalarType::I32 &&
           std::ranges::all_of(product.factors, [](const Expr* factor) {
               return factor->type == ScalarType::I8 || factor->type == ScalarType::U8;
           });
}

Message typesOf(const AddedProduct& product)
{
    return msg("Here %1 times %2 is added to %3.", code(typeName(product.factors[0]->type)),
               code(typeName(product.factors[1]->type)),
               code(typeName(product.statement->target.type)));
}

Failure notOneProduct()
{
    return badInput(
        {},
        msg("The instruction needs loops that lie directly inside one another, around "
            "one statement like %1.",
            code("C[i][j] += A[i][k] * B[k][j]")),
        msg("Move everything else out with %1 or %2.", code("fission"), code("reorder")));
}

/// Whether the lanes and the factors are laid out as the hardware has them.
bool hasFragmentShape(const WarpProduct& warp, std::span<const Range> ranges)
{
    using enum WarpProduct::LoopRole;
    const auto& loops = warp.loops;
    const auto trips = [&](int role) { return mostTrips(*loops[role], ranges); };
    const auto isLanes = [&](int role, int axis) {
        return isBoundToGpu(*loops[role]) && loops[role]->binding == Binding{"thread", axis};
    };
    bool fits = isLanes(G, 1) && isLanes(T, 0) && trips(G) == 8 && trips(T) == 4 && trips(C) == 2 &&
                trips(M) % 2 == 0 && trips(N) % 2 == 0 &&
                trips(K) * warp.factorBytes() % WarpProduct::kDepthBytes == 0 &&
                !usesVariable(warp.product.statement->target, loops[K]->id);
    for (const int role : {G, T, M, N, C, K}) {
        fits = fits && countsFromZero(loops[role]) && (role <= T || !isBoundToGpu(*loops[role]));
        // No bound may rise with another loop, so a tile is full if its last corner is in range.
        for (const Loop* other : loops)
            fits = fits && neverRises(loops[role]->upper, other->id) &&
                   !loops[K]->upper.uses(other->id);
    }
    const Expr& rows = *warp.product.factors[0];
    const Expr& columns = *warp.product.factors[1];
    const Index column = warp.variable(T) * 2 + warp.variable(C);
    const auto sameRows = warp.variablesAt(0, warp.variable(M), warp.variable(G), warp.variable(K));
    const auto sameColumns = warp.variablesAt(1, warp.variable(N), column, warp.variable(K));
    return fits && isSameExpr(rows, referenceAt(rows, sameRows)) &&
           isSameExpr(columns, referenceAt(columns, sameColumns));
}

} // namespace

std::optional<AddedProduct> addedProductOf(const Statement& statement)
{
    const auto reduction = reductionOf(statement);
    const auto factors = reduction ? reduction->multiplyAdd() : std::nullopt;
    if (!factors)
        return std::nullopt;
    AddedProduct product{&statement};
    for (const int side : {0, 1}) {
        const Expr* factor = &unconverted(*(*factors)[side]);
        if (factor->kind == Expr::Kind::Cast && factor->type == statement.target.type)
            factor = &factor->operands.front();
        if (factor->kind != Expr::Kind::Reference)
            return std::nullopt;
        product.factors[side] = factor;
    }
    return product;
}

Result<DotProduct> dotProductAt(const Nest& nest, const Loop& loop)
{
    const Loop* depth = onlyLoopIn(loop);
    const auto product = depth ? onlyProductIn(*depth) : std::nullopt;
    if (!product || !countsFromZero(&loop) || !countsFromZero(depth))
        return notOneProduct();
    if (!multipliesBytes(*product))
        return badInput(
            {}, msg("A CPU's dot product multiplies bytes and adds them to an %1.", code("int")),
            typesOf(*product));
    if (mostTrips(*depth, loopRanges(nest)) != DotProduct::kDepth || depth->upper.uses(loop.id))
        return badInput({}, msg("A dot product adds four products at a time."),
                        msg("Split %1 by 4, and name its inner half.", code(depth->name)));

    const AddressMap addresses(nest, AddressMap::kCpuAlignmentBytes);
    const auto hasStrides = [&](const Expr& reference, int laneBytes, int depthBytes) {
        const Index rest = addresses.addressOf(reference) - Index::variable(loop.id) * laneBytes -
                           Index::variable(depth->id) * depthBytes;
        return !rest.uses(loop.id) && !rest.uses(depth->id);
    };
    const Expr& sum = product->statement->target;
    if (!hasStrides(sum, DotProduct::kDepth, 0))
        return badInput({},
                        msg("The sums in %1 must lie side by side along %2, and stay put along %3.",
                            code(nest.arrays[sum.array].name), code(loop.name), code(depth->name)));
    for (const Expr* factor : product->factors)
        if (!hasStrides(*factor, DotProduct::kDepth, 1) && !hasStrides(*factor, 0, 1))
            return badInput({},
                            msg("The four bytes of %1 that a lane multiplies must be neighbours, "
                                "with the next lane's right behind them.",
                                code(nest.arrays[factor->array].name)),
                            msg("Stage it, cut its depth into panels of 4 with %1, and put that "
                                "dimension last with %2.",
                                code("panel"), code("layout")));
    return DotProduct{&loop, depth, *product};
}

std::function<Index(LoopId)> WarpProduct::variablesAt(int factor, const Index& fragment,
                                                      const Index& offset, const Index& depth) const
{
    const std::array<Index, 6> values =
        factor == 0 ? std::array<Index, 6>{offset, 0, fragment, 0, 0, depth}
                    : std::array<Index, 6>{0, 0, 0, fragment, offset, depth};
    return [values, all = loops](LoopId id) {
        const auto* found = std::ranges::find(all, id, &Loop::id);
        return found == all.end() ? Index::variable(id) : values[found - all.begin()];
    };
}

std::function<Index(LoopId)> WarpProduct::variablesOfSum(int sum) const
{
    return [sum, m = loops[M]->id, c = loops[C]->id](LoopId id) {
        return id == c ? Index(sum % 2) : Index::variable(id) + (id == m ? sum / 2 : 0);
    };
}

WarpProduct::Fragments WarpProduct::fragmentsOf(int factor, const Nest& nest,
                                                const AddressMap& addresses) const
{
    constexpr int kRowBytes = 16;
    const Expr& reference = *product.factors[factor];
    // Here g is the offset in a fragment, of either factor.
    const Index address = addresses.addressOf(
        referenceAt(reference, variablesAt(factor, variable(M), variable(G), variable(K))));
    const auto runsAlong = [&](LoopRole role) {
        const Index start = address - variable(role) * factorBytes();
        return !start.uses(loops[role]->id) && floorMod(start, kRowBytes) == Index(0);
    };
    if (nest.arrays[reference.array].space != Space::Shared || !reference.provedInBounds)
        return Fragments::Scattered;
    if (runsAlong(K))
        return Fragments::AlongDepth;
    return factorBytes() == 2 && runsAlong(G) ? Fragments::AlongSide : Fragments::Scattered;
}

Result<void> checkTensorCoreTypes(const AddedProduct& product)
{
    const bool multipliesHalves = product.statement->target.type == ScalarType::F32 &&
                                  product.factors[0]->type == ScalarType::F16 &&
                                  product.factors[1]->type == ScalarType::F16;
    if (multipliesHalves || multipliesBytes(product))
        return {};
    return badInput({},
                    msg("Tensor cores multiply %1 into %2, or bytes into %3.", code("half"),
                        code("float"), code("int")),
                    typesOf(product));
}

Result<WarpProduct> warpProductAt(const Loop& loop, std::span<const Range> ranges)
{
    WarpProduct warp{{&loop}};
    for (std::size_t at = 1; at < warp.loops.size() && warp.loops[at - 1]; ++at)
        warp.loops[at] = onlyLoopIn(*warp.loops[at - 1]);
    const auto product = warp.loops.back() ? onlyProductIn(*warp.loops.back()) : std::nullopt;
    if (!product)
        return notOneProduct();
    if (const auto typed = checkTensorCoreTypes(*product); !typed)
        return failureOf(typed);
    warp.product = *product;
    if (usesVariable(*product->factors[0], warp.loops[WarpProduct::N]->id))
        std::swap(warp.product.factors[0], warp.product.factors[1]);
    if (!hasFragmentShape(warp, ranges))
        return badInput(
            {},
            msg("On a tensor core one factor follows the rows and the depth, and the "
                "other the depth and the columns, in the lanes that the hardware fixes."),
            msg("Name the three loops of a matrix product, and leave them as %1 made them.",
                code("tensorize")));
    return warp;
}

Expr referenceAt(Expr reference, const std::function<Index(LoopId)>& variables)
{
    for (Expr& subscript : reference.operands)
        subscript.index = subscript.index.substituted(variables);
    return reference;
}

} // namespace tilescope::inline analysis
