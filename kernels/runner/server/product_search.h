#pragma once

#include "kernels/runner/server/memory.h"

// Finding out whether a kernel computes a matrix product, by running it on test inputs. These are
// small whole numbers of both signs, so that all sums are exact, and a missing term or a clamped
// result shows.

namespace tilescope::inline runner::inline server {

/// Puts the test inputs into the matrices of all candidates.
void fillWithTestInputs(const Memory& memory, std::span<const MatrixProduct> candidates);

/// The first candidate that explains a sample of the kernel's results, with the scales that do so.
/// The two memories are those before and after its run.
[[nodiscard]] std::optional<MatrixProduct>
productThatFits(const Memory& before, const Memory& after,
                std::span<const MatrixProduct> candidates);

/// Whether the product's whole result array is the same in both, except for rounding errors.
[[nodiscard]] bool haveSameProduct(const Memory& expected, const Memory& actual,
                                   const MatrixProduct& product);

} // namespace tilescope::inline runner::inline server
