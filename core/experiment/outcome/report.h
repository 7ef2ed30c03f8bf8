#pragma once

#include "core/ir/nest.h"
#include "core/model/measured/measurement.h"

// A real run in words, the same for the window and the terminal.

namespace tilescope::inline experiment::inline outcome {

/// 0.00123 reads "1.23 ms".
[[nodiscard]] std::string secondsText(double seconds);

/// "Correct, at 41 GFLOP/s", "Ran at 2 GFLOP/s" if there is no schedule to check, or "Wrong: 12
/// elements of A differ".
[[nodiscard]] Message verdictOf(const Measurement& measurement);

/// One thing that a run found, under a label of a word or two.
struct Finding {
    Message label;
    Message text;
    Message figure; ///< The main number, if any: "12 ms". The text then explains it.
};

/// The findings of a run: its time and spread, its speed, the library's speed, and where it ran.
[[nodiscard]] std::vector<Finding> findingsOf(const Measurement& measurement);

/// "AMD EPYC, one thread".
[[nodiscard]] Message placeText(const std::string& device, bool isGpu, int threads);

/// "A[3][4] is 7, and should be 9." `original` is the program that was run.
[[nodiscard]] Message wrongElementText(const Nest& original, const Mismatch& mismatch,
                                       const Mismatch::Element& element);

/// The array that a mismatch is about.
[[nodiscard]] ArrayId arrayOf(const Nest& original, const Mismatch& mismatch);

} // namespace tilescope::inline experiment::inline outcome
