#pragma once

#include "core/base/message.h"

#include <optional>

namespace tilescope::inline base {

/// Where a number comes from. Every figure says so.
enum class Source { Simulated, Estimated, Measured, Recorded };

[[nodiscard]] Source sourceOfCount(bool isExact);
[[nodiscard]] Source sourceOfRun(bool isRecorded);

/// "simulated", "estimated", "measured" or "recorded", for JSON and CSV.
[[nodiscard]] std::string_view nameOf(Source source);

struct Series {
    Message name;
    std::string array; ///< The array whose colour it takes. Without one it is grey.
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> low; ///< The lower end of y's spread, if it has one.
    std::vector<double> high;
    std::vector<double> z;       ///< A heat map's values.
    std::vector<Message> labels; ///< If any, one for each point; an empty one is not drawn.
    bool isJoined = true;        ///< False leaves a series of `Lines` as bare points.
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

/// The content of a chart, with no colours or pixels. It is drawn, exported as CSV, or both. For
/// Rows and Columns, x picks the bar and y is its length. A figure with no series is an empty
/// state, whose title and subtitle say how to fill it.
struct Figure {
    enum class Kind {
        Rows,    ///< Horizontal stacked bars, one per category.
        Columns, ///< Upright stacked bars.
        Lines,
        Points,
        Heat, ///< One series, whose x and y are both positions among categories.
        /// x picks a lane, and a bar runs from `low` to `high`; y is its length. A series with a z
        /// is of arrows, which leave lane x at `low` and reach lane z at `high`.
        Timeline,
        /// One series. x picks a part among the categories, and y its parent, which comes before
        /// it, or -1. The label is that of the link between them.
        Tree,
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
    std::optional<double> currentX; ///< The x of the current experiment, to highlight.
    std::optional<double> currentY; ///< Also needed in a heat map, and among `Points`.
    std::string device;             ///< What it was measured or recorded on.
    bool followsPlayback = false;   ///< x is a position in the animation, and shows its cursor.
    std::string parameter;          ///< If x is this parameter's value, a click sets it.
    /// The machine that the model counted it for. If it is empty, exports name the experiment's.
    Message machine;
};

/// The series in an array's colour. It is added if the figure has none yet.
Series& seriesOf(Figure& figure, const std::string& array);

/// Adds to the array's part of the bar at `x`. Bars are built from the first to the last.
void stackOnBar(Figure& figure, double x, const std::string& array, double amount);

/// Adds a category with one bar, in the array's colour.
void addRow(Figure& figure, Message label, const std::string& array, double length);
/// The same, but in the last series. If there is none, it starts one named after the y axis.
void addRow(Figure& figure, Message label, double length);

} // namespace tilescope::inline base
