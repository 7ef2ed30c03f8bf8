#pragma once

#include "core/ir/nest.h"
#include "kernels/codegen/job.h"

namespace tilescope::inline codegen {

/// Whether BLAS or cuBLAS has a product of these types.
[[nodiscard]] bool hasLibraryTypes(const MatrixProduct& product);

/// The equivalent BLAS call, if the whole of an unscheduled nest is one matrix product (of float,
/// double, half into float, or char into int): in any loop order and transposition, flattened or
/// not, added to the result, into a zeroed result, or through a running sum. `memory` is the nest's
/// `memoryOf`.
[[nodiscard]] std::optional<MatrixProduct> recogniseProduct(const Nest& nest,
                                                            const Program& memory);

} // namespace tilescope::inline codegen
