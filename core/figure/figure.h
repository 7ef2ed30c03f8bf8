#pragma once

#include "core/base/message.h"

#include <optional>

namespace tilescope {

/// Where a number comes from. Every figure says so.
enum class Source { Simulated, Estimated, Measured, Recorded };

struct Series {
    Message name;
    std::string array; ///< The array whose colour it takes. Without one it is grey.
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> low; ///< The spread of y, if it has one.
    std::vector<double> high;
};

struct Axis {
    Message label;
    bool isLogarithmic = false;
    std::vector<Message> categories; ///< If any, x values are positions in this list.
};

/// A labelled line across a chart: a cache's capacity, a library's speed.
struct Marker {
    Message label;
    double value = 0;
    bool isOnX = false;
};

/// All that a chart says, with no colours or pixels. It is drawn, exported as CSV, or both.
struct Figure {
    enum class Kind {
        Rows,    ///< Horizontal stacked bars, one per category.
        Columns, ///< Upright stacked bars.
        Lines,
        Points,
    };

    std::string name; ///< As `export --view` spells it.
    Kind kind = Kind::Rows;
    Message title; ///< A sentence made from the numbers: "Tiling cuts misses 9×".
    Source source = Source::Simulated;
    Message subtitle; ///< What is plotted, and at what size.
    Axis x;
    Axis y;
    std::vector<Series> series;
    std::vector<Marker> markers;
    std::optional<double> currentX; ///< The experiment as it stands, to be emphasised.
};

} // namespace tilescope
