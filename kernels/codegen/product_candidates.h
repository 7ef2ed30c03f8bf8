#pragma once

#include "core/ir/nest.h"
#include "kernels/codegen/job.h"

namespace tilescope::inline codegen {

/// The matrix products that a nest with launches might compute, judging only by its arrays, its
/// arguments and its amount of arithmetic. The largest come first. A run on test inputs tells which
/// of them, if any, it does compute. `memory` is the nest's program.
[[nodiscard]] std::vector<MatrixProduct> productCandidates(const Nest& nest, const Program& memory);

} // namespace tilescope::inline codegen
