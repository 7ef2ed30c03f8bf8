#pragma once

#include "core/search/speed/bench.h"

namespace tilescope::inline search::inline tuner {

/// A legal schedule that ran, and gave no wrong result. It may be unverified.
struct TunedSchedule {
    std::string schedule;
    Measurement measurement;
    double foundSeconds = 0; ///< Since the search began.
};

/// The state of a tuning search.
struct Tuning {
    std::int64_t proposed = 0; ///< Distinct schedules whose cost the model predicted.
    std::int64_t failed = 0;   ///< Schedules that were run, and were wrong or too slow.
    std::vector<TunedSchedule> measured;

    /// Null until a schedule has been measured.
    [[nodiscard]] const TunedSchedule* best() const;
};

/// Searches for the fastest schedule of the study's program, on a CPU or, if its machine is one, a
/// GPU. Recipes propose schedules, the model ranks them, and the most promising are proved and run;
/// the neighbours of the fastest are proposed next. The study's own schedule takes part.
///
/// It ends after `seconds`, or when `progress` says so, and gives what it has by then. It fails
/// only if nothing has run.
[[nodiscard]] Result<Tuning> tune(const Study& study, const Bench& bench, double seconds,
                                  const std::function<void(const Tuning&)>& onChange,
                                  const Progress& progress);

/// A chart of each measured schedule's speed against the time at which it was found.
[[nodiscard]] std::vector<Figure> tuningFigures(const Tuning& tuning, const Study& study);

} // namespace tilescope::inline search::inline tuner
