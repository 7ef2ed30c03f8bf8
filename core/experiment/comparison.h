#pragma once

#include "core/experiment/totals.h"

#include <array>

namespace tilescope::inline experiment {

/// A pinned study and an edited one, on one clock. Each runs at its own average pace.
struct Contest {
    struct Lane {
        Message name;      ///< What sets it apart from the other: "tile i j k by T T T, T = 4".
        double finish = 1; ///< When it ends. The clock runs from 0 to 1, where the slower one does.

        /// How much of its run is over at this time, from 0 to 1.
        [[nodiscard]] double shareAt(double clock) const;
    };

    std::array<Lane, 2> lanes; ///< The pinned study's, then the edited one's.
    std::vector<Total> totals;
    Message headline;
    Message subtitle;
    /// The slower one's score that the clock counts: time where the model has it, else traffic.
    /// There is none if the two machines have no score in common; then both keep one pace.
    std::optional<Metric> clock;
    std::optional<Diagnostic> problem; ///< Why one of the two has no scores.

    /// "cycles: 120 of 256".
    [[nodiscard]] Message readingAt(double time) const;
};

/// Quick at any size: large runs are estimated.
[[nodiscard]] Contest contestBetween(const Study& pinned, const Study& edited,
                                     const Progress& progress = {});

} // namespace tilescope::inline experiment
