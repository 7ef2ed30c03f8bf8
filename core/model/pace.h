#pragma once

#include <cstdint>
#include <string>
#include <vector>

// How a run is cut into steps, so that all of it can be watched in about twenty seconds. A step is
// one or more whole iterations of a loop.

namespace tilescope::inline model {

/// Iterations are put together until a run has no more steps than about this many.
constexpr std::int64_t kMostSummarySteps = 320;
/// A loop is cut into steps only if at most this many runs of it fit in the whole run, so that each
/// lasts half a second. A faster sweep over the arrays would flicker.
constexpr std::int64_t kMostSweeps = 40;

/// The first positions of steps of equal length, for a run whose loops are not known.
[[nodiscard]] std::vector<std::int64_t> evenSteps(std::int64_t length);

/// How many iterations of a loop make one step, if each is this share of the run. It is 0 if one
/// iteration is so long that the loops inside it should make the steps.
[[nodiscard]] std::int64_t iterationsPerStep(double iterationShare);

/// How far a run has come once `done` positions are over: "40%". Only its end reads "100%".
[[nodiscard]] std::string shareDoneText(std::int64_t done, std::int64_t length);

} // namespace tilescope::inline model
