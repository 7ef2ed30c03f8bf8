#pragma once

#include <QString>
#include <vector>

namespace tilescope::inline widgets::inline charts {

/// One axis of a chart: which values it spans, where they fall, and which are labelled.
struct Ruler {
    struct Tick {
        double value = 0;
        QString label;
    };

    double lower = 0;
    double upper = 1;
    bool isLogarithmic = false;
    std::vector<Tick> ticks;
    qreal from = 0; ///< The pixel of `lower`.
    qreal to = 1;

    [[nodiscard]] qreal pixelOf(double value) const;
    [[nodiscard]] double valueAt(qreal pixel) const;

    /// Spans `least` to `most` with about `tickCount` round ticks. With `endsOnTicks` it is widened
    /// to the ticks beyond them.
    [[nodiscard]] static Ruler linear(double least, double most, int tickCount, bool endsOnTicks);
    /// For a size: ticks at its least value, and at the multiples of a power of two.
    [[nodiscard]] static Ruler ofSizes(double least, double most, int tickCount);
    /// Like `linear`, with ticks at powers of `base`. Both ends are positive.
    [[nodiscard]] static Ruler logarithmic(double least, double most, int tickCount, double base,
                                           bool endsOnTicks);
};

/// A figure as a chart writes it: "5,184", "2.4", "1.25M".
[[nodiscard]] QString numberText(double value);

} // namespace tilescope::inline widgets::inline charts
