#pragma once

#include "core/experiment/scores.h"

namespace tilescope::inline search::inline speed {

/// The means to run many variants of an experiment for real.
struct Bench {
    RunOptions options; ///< The user's.
    std::function<Measure(const RunOptions&)> measurer;

    /// With the user's options, as `change` leaves them. A wrong result is a failure.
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
