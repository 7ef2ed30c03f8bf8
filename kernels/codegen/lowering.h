#pragma once

#include "core/ir/ranges.h"
#include "kernels/codegen/style.h"

namespace tilescope::inline codegen {

/// Makes a nest ready to be written as code. It computes the same, and binds the same loops.
///
/// Names are made safe, and references that interval arithmetic proves in bounds are marked so.
/// Loops that subscript a register buffer are unrolled, since registers have no addresses. Unrolled
/// and vector loops need constant bounds, so full tiles are separated from partial ones:
///
///   for ii in 0..min(4, 10 - 4*io)   =>   if (10 - 4*io >= 4)  for ii in 0..4
///                                         else                 for ii in 0..min(4, 10 - 4*io)
[[nodiscard]] Nest lowered(const Nest& nest, Dialect dialect);

/// Whether the reference stays in its array whatever conditions stand around it.
[[nodiscard]] bool isAlwaysInside(const Nest& nest, const Expr& reference,
                                  std::span<const Range> ranges);

} // namespace tilescope::inline codegen
