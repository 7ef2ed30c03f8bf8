#pragma once

#include "core/search/speed/bench.h"

namespace tilescope::inline search::inline speed {

/// The experiment with other types: one for the arrays that it only reads, one for the others.
struct Precision {
    ScalarType inputs = ScalarType::F32;
    ScalarType sums = ScalarType::F32;
    std::int64_t bytes = 0;  ///< Of all arrays.
    Measurement measurement; ///< Checked against the plain program of the same types.
    /// Against the plain program in double, on inputs between -1 and 1. Bytes hold these in steps
    /// of 1/127.
    double relativeError = 0;
    std::vector<std::string> skippedSteps; ///< Those that do not apply to these types.

    [[nodiscard]] Message title() const;
};

using Precisions = std::vector<Precision>;

/// Runs the schedule in double, float, half summed in float, half, and, if the program only adds up
/// products, bytes summed in int.
[[nodiscard]] Result<Precisions>
comparePrecisions(const Study& study, const Bench& bench,
                  const std::function<void(const Precisions&)>& onChange, const Progress& progress);

/// Speed, bytes and error.
[[nodiscard]] std::vector<Figure> precisionFigures(const Precisions& precisions,
                                                   const Study& study);

} // namespace tilescope::inline search::inline speed
