#pragma once

#include "core/experiment/reference/live_verdict.h"
#include "core/experiment/totals.h"

#include <array>

namespace tilescope::inline experiment {

/// A pinned study and an edited one, played on a common clock. Each runs at its own average rate.
struct Comparison {
    struct Lane {
        Message name;      ///< How it differs from the other: "tile i j k by T T T, T = 4".
        double finish = 1; ///< When it ends, on a clock where the slower study ends at 1.

        /// How much of its run is over at this time, from 0 to 1.
        [[nodiscard]] double shareAt(double clock) const;
    };

    std::array<Lane, 2> lanes; ///< The pinned study's, then the edited one's.
    std::vector<Total> totals;
    Message headline;
    Message subtitle;
    /// The score that the clock counts, from the slower study: time if the model predicts it, and
    /// otherwise traffic. If the two machines have no score in common, both run at the same rate.
    std::optional<Metric> clock;
    std::optional<Diagnostic> problem; ///< Why one of the two has no scores.
    /// Whether the edit computes the same. If it does not, the headline says only that.
    std::shared_ptr<const LiveVerdict> verdict;

    /// "cycles: 120 of 256".
    [[nodiscard]] Message readingAt(double time) const;
};

/// Quick at any size: large runs are estimated, and results are compared at the watched size.
[[nodiscard]] Comparison comparisonBetween(const Study& pinned, const Study& edited,
                                           const Progress& progress = {});

} // namespace tilescope::inline experiment
