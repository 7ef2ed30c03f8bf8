#pragma once

#include "core/ir/nest.h"
#include "kernels/runner/protocol.h"

namespace tilescope::inline runner::inline client {

/// What the runner was asked to do when it failed.
struct FaultContext {
    Status::Stage stage = Status::Stage::Compiling;
    double timeLimitSeconds = 0;
    const Nest* nest = nullptr; ///< The one that was running, if any.
    ReferenceKind referenceKind = ReferenceKind::Unscheduled;
};

/// Turns the runner's fault into a message for the user, with a hint on what to do.
[[nodiscard]] Diagnostic diagnosticOf(const Fault& fault, const FaultContext& context);

/// What the results were compared with, and what came of it.
[[nodiscard]] Message howChecked(const Outcome& outcome, const Check& check);

/// Why a CUDA compiler is of no use for the GPU, and what to install instead.
[[nodiscard]] Failure problemOf(const CudaMismatch& mismatch);

/// What the GPU lacks for a kernel, from a fault of the kind `NoInstruction` or `SharedMemory`.
[[nodiscard]] Failure gpuShortfall(const Fault& fault);

/// `detail` is NVRTC's own message, if it is installed but incomplete.
[[nodiscard]] Failure missingNvrtc(const std::string& detail);

/// Names what is missing, and how to get it.
[[nodiscard]] Failure missingPart(Capabilities::Part::Kind part);

} // namespace tilescope::inline runner::inline client
