#pragma once

#include "core/ir/nest.h"

#include <array>

namespace tilescope::inline analysis {

enum class ReductionKind { Sum, Product, Minimum, Maximum };

/// A statement that combines its target `x` with terms that do not read `x`, by one associative
/// and commutative operation. Instances of one kind may run in any order: integers give the same
/// result, and floating-point numbers differ only in rounding, or where a NaN is compared.
///
///   Sum:      x += e    x = e + x    x = a + x - b    x = fma(a, b, x)
///   Product:  x *= e    x = a * x * b
///   Maximum:  x = max(x, e)    x = fmaxf(e, x)    x = e > x ? e : x    if (x < e) x = e;
///
/// It points into the nest.
struct Reduction {
    struct Term {
        const Expr* value = nullptr;
        bool isSubtracted = false;
        bool isFused = false; ///< `value` is a call of `fma`, and the term is only its product.

        /// Empty unless the term is a product.
        [[nodiscard]] std::optional<std::array<const Expr*, 2>> factors() const;
    };

    ReductionKind kind = ReductionKind::Sum;
    std::vector<const Expr*> accumulators; ///< The reads of `x`. A comparison may make two.
    std::vector<Term> terms;               ///< In the order of the text.
    /// Of a minimum or maximum: the call that computes it, or null for a comparison.
    const Expr* call = nullptr;

    /// The `a` and `b` of `x += a * b`, however that is spelt. Empty for any other reduction.
    [[nodiscard]] std::optional<std::array<const Expr*, 2>> multiplyAdd() const;
};

/// `parent` is the `if` whose `then` holds the statement directly, where there is one.
[[nodiscard]] std::optional<Reduction> reductionOf(const Statement& statement,
                                                   const If* parent = nullptr);
/// The same for a statement of the nest, whose parent it finds.
[[nodiscard]] std::optional<Reduction> reductionOf(const Nest& nest, const Statement& statement);

/// "sum", "product", "minimum" or "maximum".
[[nodiscard]] Message nameOf(ReductionKind kind);

} // namespace tilescope::inline analysis
