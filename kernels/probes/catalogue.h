#pragma once

#include "core/base/figure.h"
#include "core/model/measured/capabilities.h"
#include "kernels/runner/client/measure.h"

// Probes are hardware experiments that are not loop nests. Each is a program in resources/probes,
// and a function that turns its output into figures.

namespace tilescope::inline probes {

class Readings;

struct ProbeKind {
    using Need = Capabilities::Part::Kind;

    std::string name; ///< The name of its source file, without the suffix. It never changes.
    Message title;
    Message summary; ///< What it does, in a sentence or two.
    Message check;   ///< How it checks its results, if it has any.
    std::vector<Need> needs;
    /// The first figure is named after the probe, and the others add a suffix: "streams-count".
    std::vector<Figure> (*figures)(const Readings&) = nullptr;

    [[nodiscard]] bool isForGpu() const;
    /// Whether the number of threads, or of ranks, matters to it.
    [[nodiscard]] bool usesThreads() const;
    /// The program as one self-contained file, with its headers inlined.
    [[nodiscard]] ProbeProgram program() const;
    /// The program's source for reading, with the headers at the end.
    [[nodiscard]] std::string listing() const;
};

struct ProbeReport {
    std::vector<Figure> figures;    ///< At least one. Each says its source and its device.
    int threads = 1;                ///< The number of threads or MPI ranks.
    std::optional<Diagnostic> lack; ///< Why a recording was used instead of a run.
};

/// The GPU's probes, then the CPU's.
[[nodiscard]] const std::vector<ProbeKind>& probeCatalogue();

/// The probe of this name, or the one that has a figure of this name.
[[nodiscard]] Result<const ProbeKind*> findProbe(std::string_view name);

/// Builds and runs a probe, which takes some seconds, with the `threads`, `via` and
/// `acceptsRecording` of the options. Fails if the probe's own check fails. May be called from any
/// thread.
[[nodiscard]] Result<ProbeReport> runProbe(const ProbeKind& probe, const RunOptions& options,
                                           const Progress& progress = {});

/// The probe's shipped recording, without running anything. Only the GPU's probes have one.
[[nodiscard]] std::optional<ProbeReport> recordedProbe(const ProbeKind& probe);

/// The figures for what the probe's program printed.
[[nodiscard]] Result<ProbeReport> reportOf(const ProbeKind& probe, const ProbeOutput& output);

/// The report's figure of this name.
[[nodiscard]] Result<Figure> figureIn(const ProbeReport& report, std::string_view name);

} // namespace tilescope::inline probes
