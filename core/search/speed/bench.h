#pragma once

#include "core/experiment/scores.h"

namespace tilescope::inline search::inline speed {

/// Compiles and times variants of an experiment on real hardware.
struct Bench {
    RunOptions options; ///< As the user set them.
    std::function<Measure(const RunOptions&)> measurer;

    /// Runs the study with `options`, as adjusted by `change`. A wrong result is a failure.
    [[nodiscard]] Result<Measurement>
    run(const Study& study, const Progress& progress,
        const std::function<void(RunOptions&)>& change = {}) const;
};

/// Runs a scheduled nest against its original, as `measure` in kernels/runner does.
using MeasureNests = Result<Measurement> (*)(const Nest&, const Nest&, const RunOptions&,
                                             const Progress&);

[[nodiscard]] Bench benchFor(const RunOptions& options, MeasureNests measure);

/// The study with another schedule or program. Steps that fail are skipped.
[[nodiscard]] Result<Study> variantOf(const Study& study, const std::string& program,
                                      const std::string& schedule, const Progress& progress,
                                      bool proves = true);

} // namespace tilescope::inline search::inline speed
