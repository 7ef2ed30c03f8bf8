#pragma once

#include "core/search/speed/bench.h"

namespace tilescope::inline search::inline speed {

/// The schedule up to some step, and how it fared.
struct Rung {
    Message title;        ///< The comment above its steps, or else the steps.
    std::string schedule; ///< All steps so far.
    Metrics traffic;      ///< The model's.
    std::optional<Measurement> measurement;
    std::optional<Diagnostic> problem; ///< Why it has no measurement.
};

using Ladder = std::vector<Rung>;

/// The plain program, and then each paragraph of the schedule; each step, if there are no empty
/// lines. A GPU's ladder starts with the last `bind`, since nothing is fit to run before it.
[[nodiscard]] Ladder rungsOf(const Study& study);

/// Predicts each rung's traffic, and runs nothing. `onChange` hears of the ladder so far.
void predictLadder(const Study& study, const std::function<void(const Ladder&)>& onChange,
                   const Progress& progress);

/// Predicts and measures each rung. `onChange` hears of the ladder so far.
[[nodiscard]] Result<Ladder> climb(const Study& study, const Bench& bench,
                                   const std::function<void(const Ladder&)>& onChange,
                                   const Progress& progress);

/// The speed of each rung beside the library's, and its traffic.
[[nodiscard]] std::vector<Figure> ladderFigures(const Ladder& ladder, const Study& study);

} // namespace tilescope::inline search::inline speed
