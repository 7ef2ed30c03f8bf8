#pragma once

#include "core/search/speed/bench.h"

namespace tilescope::inline search::inline speed {

/// One nest's speed on increasing numbers of threads.
struct Scaling {
    /// The share of the accesses and operations that lie outside parallel loops.
    double countedSerialShare = 0;
    std::vector<Measurement> runs; ///< By rising thread count, from 1.

    [[nodiscard]] double speedUpOf(const Measurement& run) const;
    /// The serial share with which Amdahl's law comes closest to the times, by least squares.
    [[nodiscard]] std::optional<double> fittedSerialShare() const;
};

/// The speed-up if a share of the time stays serial and the rest divides evenly (Amdahl, 1967).
[[nodiscard]] double amdahl(double serialShare, double threads);

/// Times the study on 1 thread and more, up to the number in the bench's options. The nest needs a
/// parallel loop.
[[nodiscard]] Result<Scaling> measureScaling(const Study& study, const Bench& bench,
                                             const std::function<void(const Scaling&)>& onChange,
                                             const Progress& progress);

[[nodiscard]] std::vector<Figure> scalingFigures(const Scaling& scaling, const Study& study);

} // namespace tilescope::inline search::inline speed
