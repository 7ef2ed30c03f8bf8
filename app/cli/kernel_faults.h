#pragma once

#include "app/cli/terminal.h"
#include "core/experiment/study.h"
#include "core/model/gpu/kernel_check.h"

namespace tilescope::inline cli {

/// Checks the study's written kernels and reports the notes. The fault names the lines of the
/// user's file, and not those of the program in it.
[[nodiscard]] Result<KernelCheck> checkKernelsOf(const Study& study, Effort effort,
                                                 Terminal& terminal);

/// `checked`, `notes` and `fault`; no keys if the study has no written kernel.
[[nodiscard]] Json kernelCheckJson(const KernelCheck& check, const Study& study);

/// Fails with the fault of a written kernel, if there is one. If only a part of the run could be
/// checked, it says so in a note.
[[nodiscard]] Result<void> refuseFaultyKernel(const Study& study, Terminal& terminal);

} // namespace tilescope::inline cli
