#pragma once

#include "core/base/progress.h"
#include "core/ir/nest.h"

#include <map>

namespace tilescope::inline schedule::inline dependence {

struct KernelProof {
    /// Whether no written kernel has any `KernelFault`, whatever the arrays hold.
    bool isSound = false;
    /// By kernel, blocks in which a fault may show, or a thread returns before a barrier. Whatever
    /// the emulator finds in running only these also happens in the whole run.
    std::map<int, std::vector<std::int64_t>> suspects;
};

/// Looks for faults in the kernels that the user wrote, with isl, in a time that does not depend on
/// their sizes. It proves nothing of a kernel with jumps, or with subscripts that are not affine,
/// or if that takes more than `seconds`. It fails only if it is cancelled.
[[nodiscard]] Result<KernelProof> proveKernels(const Nest& nest, double seconds,
                                               const Progress& progress = {});

} // namespace tilescope::inline schedule::inline dependence
