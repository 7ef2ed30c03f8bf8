#pragma once

#include "core/experiment/reference/reference.h"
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

[[nodiscard]] Bench benchFor(const RunOptions& options, MeasureNests measure);

/// The study with another schedule or program. Steps that fail are skipped. Another program has no
/// reference.
[[nodiscard]] Result<Study> variantOf(const Study& study, const std::string& program,
                                      const std::string& schedule, const Progress& progress,
                                      bool proves = true);

} // namespace tilescope::inline search::inline speed
