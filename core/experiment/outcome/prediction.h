#pragma once

#include "core/base/figure.h"
#include "core/experiment/outcome/report.h"
#include "core/experiment/study.h"

namespace tilescope::inline experiment::inline outcome {

/// What the models say of a run that was measured, at its size and on its hardware.
struct Prediction {
    /// The bytes that one level exchanges with the level inside it.
    struct Flow {
        std::string level; ///< As `Ceilings` names it.
        double bytes = 0;
    };

    Source source = Source::Estimated;
    double operations = 0;
    bool usesDoubles = false;
    std::vector<Flow> flows;                     ///< Innermost first. None is empty.
    std::optional<Measurement::Counters> misses; ///< On a CPU.
};

/// A run on this computer's CPU is predicted with its caches, and a run on a GPU with that GPU,
/// whichever machine the study names.
[[nodiscard]] Result<Prediction> predictionOf(const Trial& trial, const RunOptions& options,
                                              const Progress& progress = {});

/// The predicted misses, and the hardware counters or the reason why there are none. Empty for a
/// GPU.
[[nodiscard]] std::vector<Finding> missFindings(const Prediction& prediction,
                                                const Measurement& measurement);

} // namespace tilescope::inline experiment::inline outcome
