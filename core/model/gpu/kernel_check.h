#pragma once

#include "core/ir/simt/fault.h"
#include "core/model/model_input.h"

namespace tilescope::inline model::inline gpu {

/// What is known of the faults of the kernels that the user wrote.
struct KernelCheck {
    enum class Coverage {
        None,    ///< The nest has no such kernel.
        Proved,  ///< For all values of the arrays.
        Whole,   ///< Every thread was emulated, on the study's inputs.
        Partial, ///< The run ended at the fault, or was too long.
    };

    Coverage coverage = Coverage::None;
    std::optional<KernelFault> fault;     ///< The first that was found.
    std::optional<std::int64_t> position; ///< The fault's moment in the GPU's playback.
    std::vector<Diagnostic> notes;
    Message summary; ///< How much was checked. Empty if there is a fault, or nothing to check.
};

/// As JSON spells it: "proved", "whole", "partial".
[[nodiscard]] std::string_view keyOf(KernelCheck::Coverage coverage);

/// Checks a short run by emulating it, and a long one by a proof if its kernels are affine. What is
/// left is emulated as far as the effort allows. The result is cached. It fails as `runEmulator`
/// does, for example on an endless loop.
[[nodiscard]] Result<KernelCheck> checkKernels(const ModelInput& input, Effort effort,
                                               const Progress& progress = {});

/// Checks thoroughly, and gives a fault as a refusal.
[[nodiscard]] Result<void> refuseFaultyKernel(const ModelInput& input,
                                              const Progress& progress = {});

} // namespace tilescope::inline model::inline gpu
