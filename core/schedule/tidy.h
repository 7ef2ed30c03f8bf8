#pragma once

#include "core/nest/nest.h"

namespace tilescope {

/// Simplifies bounds and subscripts, and drops the parts of a step's guards that always hold.
/// The same instances run, in the same order.
///
///   for io in 0..4                       for io in 0..4
///     for ii in 0..min(4, 16 - 4*io)  =>   for ii in 0..4
void tidy(Nest& nest);

/// Whether a step made the `if`, to keep a body to its own iterations.
[[nodiscard]] bool isGuard(const If& branch);

/// The body, run only where all the affine conditions hold.
[[nodiscard]] Block guarded(std::vector<Expr> conditions, Block body);

/// `left op right`.
[[nodiscard]] Expr comparison(Index left, Operator op, Index right);

} // namespace tilescope
