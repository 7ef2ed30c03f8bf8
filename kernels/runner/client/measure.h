#pragma once

#include "core/base/progress.h"
#include "core/ir/nest.h"
#include "core/model/measured/capabilities.h"
#include "core/model/measured/ceilings.h"
#include "core/model/measured/measurement.h"
#include "kernels/runner/client/diagnostics.h"

namespace tilescope::inline runner::inline client {

/// Compiles `scheduled` and runs it in `tilescope-runner`: as CUDA if it `isForGpu`, else as C.
/// The result is checked against `original`; a wrong one is a verdict, not a failure, and a forced
/// kernel is never correct. Fails if something is missing, if the run is past a limit, and if the
/// kernel crashes, hangs or leaves an array. Blocks until then, and may be called from any thread.
/// Where there is no GPU and the options allow it, the answer is the shipped recording of this very
/// kernel, if there is one. If the two nests' arrays differ in type, it runs on fractions and gives
/// a `relativeError`.
[[nodiscard]] Result<Measurement> measure(const Nest& original, const Nest& scheduled,
                                          const RunOptions& options = {},
                                          const Progress& progress = {});

enum class SourceKind { C, Cuda, Assembly, Ptx };

enum class SourceExtent {
    Kernel,  ///< What `measure` compiles.
    Program, ///< C or CUDA with a `main` that checks and times it, and exits 0 when it is right.
};

/// The generated code, for the computer that `options` runs on. C and assembly of a GPU nest run
/// its loops in order; CUDA and PTX need a nest that `isForGpu`. It starts the runner, so it is
/// no work for the window's thread.
[[nodiscard]] Result<std::string> sourceOf(const Nest& original, const Nest& scheduled,
                                           SourceKind kind, SourceExtent extent,
                                           const RunOptions& options = {},
                                           const Progress& progress = {});

/// The measured limits of a CPU or a GPU. Measuring takes a few seconds, so the runner caches them.
[[nodiscard]] Result<Ceilings> ceilingsOf(const Probe& probe, const Progress& progress = {});

/// What a probe's program printed, and on which device.
struct ProbeOutput {
    std::string device;
    int threads = 1;
    std::string text;
    std::optional<Diagnostic> lack; ///< If it is a recording, why the program could not run.
};

/// Builds and runs a program, on the computer that `options` names.
[[nodiscard]] Result<ProbeOutput> outputOf(const ProbeProgram& program, const RunOptions& options,
                                           const Progress& progress = {});

/// Checks which tools and devices this computer has, or the one that `via` reaches.
[[nodiscard]] Result<Diagnostics> runDiagnostics(const std::string& via,
                                                 const Progress& progress = {});

} // namespace tilescope::inline runner::inline client
