#include "kernels/codegen/product.h"

#include "core/analysis/tensor.h"
#include "core/ir/addresses.h"
#include "core/ir/rewriting.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <array>
#include <limits>

namespace tilescope::inline codegen {
namespace {

using Loops = std::vector<const Loop*>;
using Matrix = MatrixProduct::Matrix;

std::int64_t tripsOf(const Loop* loop)
{
    return loop->tripCount({});
}

bool clears(const Statement& statement)
{
    const Expr& value = statement.value;
    const bool isLiteral = value.kind == Expr::Kind::Real || value.kind == Expr::Kind::Index;
    return statement.op == Operator::None && isLiteral && value.real == 0 &&
           value.index == Index(0);
}

class Recogniser {
public:
    Recogniser(const Nest& nest, const Program& memory)
        : m_nest(nest), m_memory(memory), m_addresses(nest, AddressMap::kCpuAlignmentBytes)
    {
    }

    [[nodiscard]] std::optional<MatrixProduct> recognise() const
    {
        const std::vector<PlacedStatement> all = statementsOf(m_nest.body);
        if (all.empty() || all.size() > 3 || !isPlain())
            return std::nullopt;
        const PlacedStatement& sum = all[std::min<std::size_t>(1, all.size() - 1)];
        const auto added = addedProductOf(*sum.statement);
        if (!added || sum.loops.size() != 3 || (all.size() > 1 && !clears(*all[0].statement)))
            return std::nullopt;
        const Statement& last = *all.back().statement;
        if (all.size() == 3 && !isRunningSum(all))
            return std::nullopt;

        // The loops may have any order, and either factor may come first.
        Loops roles = sum.loops;
        std::ranges::sort(roles);
        do {
            for (const int side : {0, 1}) {
                auto product =
                    productOf(last.target, *added->factors[side], *added->factors[1 - side], roles);
                if (!product || (all.size() == 2 && !clearsResult(all[0], sum, product->c, roles)))
                    continue;
                product->adds = all.size() == 1 || (all.size() == 3 && last.op == Operator::Add);
                return product;
            }
        } while (std::ranges::next_permutation(roles).found);
        return std::nullopt;
    }

private:
    [[nodiscard]] bool isPlain() const
    {
        const auto isIrregular = [](const Loop& loop) {
            return loop.step != 1 || !loop.lower.isConstant() || !loop.upper.isConstant() ||
                   tripsOf(&loop) == 0;
        };
        const auto isChained = [](const Statement& each) { return !each.chainedTargets.empty(); };
        return !hasJumps(m_nest.body) && !hasLaunch(m_nest.body) &&
               !anyNode<If>(m_nest.body, [](const If&) { return true; }) &&
               !anyNode<Loop>(m_nest.body, isIrregular) &&
               !anyNode<Statement>(m_nest.body, isChained);
    }

    /// `s = 0; for k: s += a * b; c = s`, where nobody sees `s` afterwards.
    [[nodiscard]] bool isRunningSum(const std::vector<PlacedStatement>& all) const
    {
        const Expr& sum = all[1].statement->target;
        const Statement& store = *all[2].statement;
        const Loops outer(all[1].loops.begin(), all[1].loops.end() - 1);
        return m_nest.arrays[sum.array].isScalar() && sum.type == store.target.type &&
               all[0].loops == outer && all[2].loops == outer &&
               isSameExpr(all[0].statement->target, sum) && isSameExpr(store.value, sum) &&
               (store.op == Operator::None || store.op == Operator::Add);
    }

    /// Whether it zeroes just the result, and each element before the sum reaches it.
    [[nodiscard]] bool clearsResult(const PlacedStatement& clear, const PlacedStatement& sum,
                                    const Matrix& result, const Loops& roles) const
    {
        const auto playsRole = [&](const Loop* loop, const Loop* role) {
            return loop == role ||
                   (std::ranges::count(sum.loops, loop) == 0 && tripsOf(loop) == tripsOf(role));
        };
        if (clear.loops.size() != 2)
            return false;
        return std::ranges::any_of(std::array{0, 1}, [&](int side) {
            const Loop* down = clear.loops[side];
            const Loop* across = clear.loops[1 - side];
            const auto cleared = matrixOf(clear.statement->target, down, across);
            return cleared && !cleared->isTransposed &&
                   cleared->offsetBytes == result.offsetBytes &&
                   cleared->leadingDimension == result.leadingDimension &&
                   playsRole(down, roles[0]) && playsRole(across, roles[1]);
        });
    }

    /// `roles` are the loops over the rows, the columns and the depth.
    [[nodiscard]] std::optional<MatrixProduct>
    productOf(const Expr& result, const Expr& left, const Expr& right, const Loops& roles) const
    {
        const auto a = matrixOf(left, roles[0], roles[2]);
        const auto b = matrixOf(right, roles[2], roles[1]);
        const auto c = matrixOf(result, roles[0], roles[1]);
        if (!a || !b || !c || c->isTransposed || left.type != right.type ||
            left.array == result.array || right.array == result.array)
            return std::nullopt;
        const MatrixProduct product{
            result.type, left.type, tripsOf(roles[0]), tripsOf(roles[1]), tripsOf(roles[2]), *a,
            *b,          *c};
        return hasLibraryTypes(product) ? std::optional(product) : std::nullopt;
    }

    [[nodiscard]] std::optional<Matrix> matrixOf(const Expr& reference, const Loop* down,
                                                 const Loop* across) const
    {
        const Buffer* buffer = m_memory.find(reference.array);
        if (reference.kind != Expr::Kind::Reference || !buffer || !hasAffineSubscripts(reference) ||
            !reference.provedInBounds)
            return std::nullopt;
        const Index address = m_addresses.addressOf(reference);
        const Index first =
            address.substituted(down->id, down->lower).substituted(across->id, across->lower);
        const int bytes = sizeBytes(reference.type);
        if (!address.isLinear() || !first.isConstant())
            return std::nullopt;
        const std::int64_t offset = first.constant() -
                                    m_addresses.placementOf(reference.array).baseAddress +
                                    buffer->offsetBytes;
        for (const auto& [fast, slow] : {std::pair(down, across), std::pair(across, down)}) {
            const std::int64_t leading = address.coefficientOf(slow->id) / bytes;
            if (address.coefficientOf(fast->id) == bytes && leading >= tripsOf(fast) &&
                std::max(leading, tripsOf(slow)) <= std::numeric_limits<int>::max())
                return Matrix{offset, leading, fast == across};
        }
        return std::nullopt;
    }

    const Nest& m_nest;
    const Program& m_memory;
    AddressMap m_addresses;
};

} // namespace

bool hasLibraryTypes(const MatrixProduct& product)
{
    using enum ScalarType;
    // cuBLAS takes bytes only in aligned groups of four.
    const auto isAligned = [](const Matrix& m) {
        return (m.offsetBytes | m.leadingDimension) % 4 == 0;
    };
    if (product.factorType == I8)
        return product.type == I32 && isAligned(product.a) && isAligned(product.b) &&
               product.rows % 4 == 0;
    return (product.type == F32 || product.type == F64) &&
           product.type == (product.factorType == F16 ? F32 : product.factorType);
}

std::optional<MatrixProduct> recogniseProduct(const Nest& nest, const Program& memory)
{
    return Recogniser(nest, memory).recognise();
}

} // namespace tilescope::inline codegen
