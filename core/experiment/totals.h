#pragma once

#include "core/experiment/scores.h"

namespace tilescope::inline experiment {

/// A score, with its value for another variant of the experiment.
struct Total {
    Metric now;
    std::optional<Metric> before;
};

/// Pairs up at most four scores, in their order: the last two, which summarise a run, and those of
/// the others that changed most.
[[nodiscard]] std::vector<Total> totalsOf(const Metrics& before, const Metrics& now);

/// A sentence about the time and the totals that changed most: "The edit cuts L1 misses 9× and
/// raises the time by 12%." Empty if no total has a `before`.
[[nodiscard]] Message describeChange(const std::vector<Total>& totals);

/// "Simulated, N = 16", and what the mark on an estimate means if there is one.
[[nodiscard]] Message describeSources(const std::vector<Total>& totals, const Study& study);

/// "5,184", or "≈ 0.0123" for an estimate.
[[nodiscard]] std::string scoreText(const Metric& score);

} // namespace tilescope::inline experiment
