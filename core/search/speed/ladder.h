#pragma once

#include "core/search/speed/bench.h"

namespace tilescope::inline search::inline speed {

/// One version of the program: the schedule up to some step, and its results.
struct ScheduleVersion {
    Message title;        ///< The comment above its steps, or else the steps.
    std::string schedule; ///< All steps so far.
    Metrics traffic;      ///< As predicted by the model.
    std::optional<Measurement> measurement;
    std::optional<Diagnostic> problem; ///< Why it has no measurement.
};

using Ladder = std::vector<ScheduleVersion>;

/// The unscheduled program, and then one more version for each paragraph of the schedule, or for
/// each step if there are no empty lines. A GPU's ladder starts at the last `bind`, since no
/// earlier version can run.
[[nodiscard]] Ladder versionsOf(const Study& study);

/// Predicts each version's traffic, and runs nothing. `onChange` receives the ladder so far.
void predictLadder(const Study& study, const std::function<void(const Ladder&)>& onChange,
                   const Progress& progress);

/// Predicts and measures each version. `onChange` receives the ladder so far.
[[nodiscard]] Result<Ladder> benchmarkLadder(const Study& study, const Bench& bench,
                                             const std::function<void(const Ladder&)>& onChange,
                                             const Progress& progress);

/// Charts of each version's speed, compared with the library's, and of its traffic.
[[nodiscard]] std::vector<Figure> ladderFigures(const Ladder& ladder, const Study& study);

} // namespace tilescope::inline search::inline speed
