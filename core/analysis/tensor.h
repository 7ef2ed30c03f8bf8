#pragma once

#include "core/ir/addresses.h"
#include "core/ir/ranges.h"

#include <array>

// The loop patterns that one hardware instruction runs. A loop that `isTensor` matches one of them,
// and is still plain C: the interpreter runs it as written. Everything here points into the nest.

namespace tilescope::inline analysis {

/// The `a * b` of `x += a * b` in any spelling, where `a` and `b` are elements.
struct AddedProduct {
    const Statement* statement = nullptr;
    std::array<const Expr*, 2> factors{}; ///< Without any casts to the type of the sum.
};

[[nodiscard]] std::optional<AddedProduct> addedProductOf(const Statement& statement);

/// A CPU's dot product: each 32-bit lane of a vector gains four products of bytes.
///
///   for j in lanes
///     for k in 0..4:  C[j] += A[k] * B[j][k]
struct DotProduct {
    static constexpr int kDepth = 4;

    const Loop* lanes = nullptr;
    const Loop* depth = nullptr;
    AddedProduct product;
};

/// Matches the loop against the pattern above, or fails with the reason why it does not match.
[[nodiscard]] Result<DotProduct> dotProductAt(const Nest& nest, const Loop& loop);

/// A tensor core's product, which a warp computes together. Of each 8 x 8 fragment of the result,
/// lane `4*g + t` holds two adjacent elements of row `g` ("Matrix Fragments for mma.m16n8k16", PTX
/// ISA).
///
///   for g in 0..8 (thread.y)  for t in 0..4 (thread.x)
///     for m  for n  for c in 0..2  for k:
///       C[8*m + g][8*n + 2*t + c] += A[8*m + g][k] * B[k][8*n + 2*t + c]
struct WarpProduct {
    enum LoopRole { G, T, M, N, C, K };
    /// How a factor's fragments lie in shared memory: in aligned rows of 16 bytes, which the
    /// hardware loads whole, or scattered.
    enum class Fragments { AlongDepth, AlongSide, Scattered };
    static constexpr int kSide = 16;       ///< Rows and columns come in multiples of this.
    static constexpr int kDepthBytes = 32; ///< What one instruction takes of a factor's row.

    std::array<const Loop*, 6> loops{};
    AddedProduct product; ///< The rows' factor comes first.

    [[nodiscard]] int factorBytes() const { return sizeBytes(product.factors[0]->type); }
    [[nodiscard]] Index variable(LoopRole role) const { return Index::variable(loops[role]->id); }
    /// The values of the loops' variables at row `8*fragment + offset` of factor 0, or at that
    /// column of factor 1, and at this depth.
    [[nodiscard]] std::function<Index(LoopId)>
    variablesAt(int factor, const Index& fragment, const Index& offset, const Index& depth) const;
    /// The same for a lane's accumulator `sum` (0 to 3), in the instruction at the current `m` and
    /// `n`.
    [[nodiscard]] std::function<Index(LoopId)> variablesOfSum(int sum) const;
    [[nodiscard]] Fragments fragmentsOf(int factor, const Nest& nest,
                                        const AddressMap& addresses) const;
};

/// Fails with the reason why the loop is none.
[[nodiscard]] Result<WarpProduct> warpProductAt(const Loop& loop, std::span<const Range> ranges);

/// Whether tensor cores multiply these types.
[[nodiscard]] Result<void> checkTensorCoreTypes(const AddedProduct& product);

/// The reference with other values for its loops' variables.
[[nodiscard]] Expr referenceAt(Expr reference, const std::function<Index(LoopId)>& variables);

} // namespace tilescope::inline analysis
