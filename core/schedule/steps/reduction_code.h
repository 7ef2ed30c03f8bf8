#pragma once

#include "core/analysis/reduction.h"

// The statements that steps write for a reduction.

namespace tilescope::inline schedule::inline steps {

/// What a partial result starts from: 0, 1, or the type's largest or lowest value.
[[nodiscard]] Expr identityOf(ReductionKind kind, ScalarType type);

/// Combines one more term with the target, as the reduction does: `x += e`, `x = fmaxf(e, x)`.
[[nodiscard]] Statement combining(Nest& nest, const Reduction& reduction, const Expr& target,
                                  Expr term);

/// Spells a statement of the nest so that it can be one indivisible operation. A sum or a product
/// becomes a compound assignment, and `if (e > x) x = e;` becomes `x = max(e, x);`, so pointers
/// into the nest do not last.
void makeAtomic(Nest& nest, Statement& statement);

} // namespace tilescope::inline schedule::inline steps
