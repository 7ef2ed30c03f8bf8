#pragma once

#include "core/base/figure.h"
#include "core/model/measured/capabilities.h"
#include "kernels/runner/client/measure.h"

// Probes are experiments on the hardware that are no loop nests. Each is a program in
// resources/probes, and a function that makes figures of what it prints.

namespace tilescope::inline probes {

class Readings;

struct ProbeKind {
    using Need = Equipment::Part::Kind;

    std::string name; ///< Its file's, without the suffix. It never changes.
    Message title;
    Message summary; ///< What it does, in a sentence or two.
    Message check;   ///< How it checks its results, if it has any.
    std::vector<Need> needs;
    /// The first is named after the probe, and the others by what they add: "streams-count".
    std::vector<Figure> (*figures)(const Readings&) = nullptr;

    [[nodiscard]] bool isForGpu() const;
    /// Whether the number of threads, or of ranks, matters to it.
    [[nodiscard]] bool usesThreads() const;
    /// The program as one file that builds alone, with its headers written out in it.
    [[nodiscard]] ProbeProgram program() const;
    /// The same for a reader, with the headers at the end.
    [[nodiscard]] std::string listing() const;
};

struct ProbeReport {
    std::vector<Figure> figures;    ///< At least one. Each says its source and its device.
    int threads = 1;                ///< Or ranks.
    std::optional<Diagnostic> lack; ///< Why a recording stands in for a run.
};

/// The GPU's probes, then the CPU's.
[[nodiscard]] const std::vector<ProbeKind>& probeCatalogue();

/// The probe of this name, or the one that has a figure of this name.
[[nodiscard]] Result<const ProbeKind*> findProbe(std::string_view name);

/// Builds and runs it, which takes some seconds, with the `threads`, `via` and `acceptsRecording`
/// of the options. It fails if its own check does. May be called from any thread.
[[nodiscard]] Result<ProbeReport> runProbe(const ProbeKind& probe, const RunOptions& options,
                                           const Progress& progress = {});

/// Its shipped recording, at once. Only the GPU's probes have one.
[[nodiscard]] std::optional<ProbeReport> recordedProbe(const ProbeKind& probe);

/// The figures for what the probe's program printed.
[[nodiscard]] Result<ProbeReport> reportOf(const ProbeKind& probe, const ProbeOutput& output);

/// The report's figure of this name.
[[nodiscard]] Result<Figure> figureIn(const ProbeReport& report, std::string_view name);

} // namespace tilescope::inline probes
