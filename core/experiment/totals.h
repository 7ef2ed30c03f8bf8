#pragma once

#include "core/experiment/scores.h"

namespace tilescope::inline experiment {

/// A score, beside what it was for another variant of the experiment.
struct Total {
    Metric now;
    std::optional<Metric> before;
};

/// At most four, in the scores' order: the last two, which sum up a run, and of the others those
/// that changed most.
[[nodiscard]] std::vector<Total> totalsOf(const Metrics& before, const Metrics& now);

/// "The edit cuts L1 misses 9× and raises the time by 12%." It speaks of the time and of the
/// totals that changed most. Empty if no total has a `before`.
[[nodiscard]] Message describeChange(const std::vector<Total>& totals);

/// "Simulated, N = 16", and what the mark on an estimate means if there is one.
[[nodiscard]] Message describeSources(const std::vector<Total>& totals, const Study& study);

/// "5,184", or "≈ 0.0123" for an estimate.
[[nodiscard]] std::string scoreText(const Metric& score);

} // namespace tilescope::inline experiment
