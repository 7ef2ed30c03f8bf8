#pragma once

#include "core/search/speed/bench.h"

namespace tilescope::inline search::inline speed {

/// The experiment with other element types: `inputs` for the arrays that it only reads, and `sums`
/// for those that it writes.
struct Precision {
    ScalarType inputs = ScalarType::F32;
    ScalarType sums = ScalarType::F32;
    std::int64_t bytes = 0;  ///< The total size of all arrays.
    Measurement measurement; ///< Checked against the unscheduled program of these types.
    /// Relative to the unscheduled program in double, on inputs between -1 and 1. 8-bit integers
    /// hold such inputs in steps of 1/127.
    double relativeError = 0;
    std::vector<std::string> skippedSteps; ///< The steps that do not apply to these types.

    [[nodiscard]] Message title() const;
};

using Precisions = std::vector<Precision>;

/// Runs the schedule in double, in float, in half with float sums, and in half. If the program only
/// adds up products, it is also run in 8-bit integers with int sums.
[[nodiscard]] Result<Precisions>
comparePrecisions(const Study& study, const Bench& bench,
                  const std::function<void(const Precisions&)>& onChange, const Progress& progress);

/// Charts of speed, size in bytes and error.
[[nodiscard]] std::vector<Figure> precisionFigures(const Precisions& precisions,
                                                   const Study& study);

} // namespace tilescope::inline search::inline speed
