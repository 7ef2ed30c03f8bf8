#pragma once

#include <cstdint>
#include <span>
#include <vector>

// How a run is cut into steps, so that all of it can be watched in about twenty seconds. A step is
// one or more whole iterations of a loop.

namespace tilescope::inline model {

/// Iterations are put together until they make up this share of the run.
constexpr std::int64_t kMostSummarySteps = 320;
/// A loop is cut into steps only if one run of it is at least this share of the whole run, which
/// is half a second. A faster sweep over the arrays would flicker.
constexpr std::int64_t kMostSweeps = 40;

/// The first positions of steps of equal length, for a run whose loops are not known.
[[nodiscard]] std::vector<std::int64_t> evenSteps(std::int64_t length);

/// Where to cut a perfect nest whose iterations all take the same time.
struct NestCut {
    std::size_t depth = 0;       ///< The loop whose iterations make the steps.
    std::int64_t iterations = 1; ///< How many of them make one step.
};

/// `trips` has the loops' trip counts, outermost first, and is not empty. The nest makes up `share`
/// of the run.
[[nodiscard]] NestCut cutOf(std::span<const std::int64_t> trips, double share = 1);

} // namespace tilescope::inline model
