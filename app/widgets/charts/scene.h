#pragma once

#include "app/widgets/rich_text.h"

#include <map>

namespace tilescope::inline widgets::inline charts {

/// One point of one series.
struct Spot {
    std::size_t series = 0;
    std::size_t point = 0;
    double x = 0;
    double y = 0;
};

/// A figure made ready for drawing: its finite points, its bars' totals and its colours. It knows
/// no positions; `Plot` has those.
struct Scene {
    /// A point that has a place and no value, and the reason why it is refused, if it is.
    struct Gap {
        double x = 0;
        double y = 0; ///< Only in a heat map.
        Message reason;
    };

    Scene() = default;
    Scene(Figure shown, Hues colours, Theme look);

    [[nodiscard]] bool is(Figure::Kind kind) const { return figure.kind == kind; }
    [[nodiscard]] const Series& seriesOf(Spot spot) const { return figure.series[spot.series]; }
    [[nodiscard]] bool isCurrent(const Spot& spot) const;
    /// The value along an axis that is the experiment's own, if it gets a bold label there.
    [[nodiscard]] std::optional<double> currentTick(bool isX) const;
    /// What a tool tip says of the point, as plain text.
    [[nodiscard]] QString describe(const Spot& spot) const;

    [[nodiscard]] QColor colourOf(std::size_t series) const;
    /// Series of one colour differ by their dashes.
    [[nodiscard]] Qt::PenStyle dashesOf(std::size_t series) const;
    [[nodiscard]] QColor heatColour(double value) const;
    [[nodiscard]] QFont fontOf(std::size_t series) const;

    Figure figure; ///< The points of bars and graphs are in the order of x, as QCustomPlot's are.
    Hues hues;
    Theme theme;
    bool hasBars = false;
    bool hasGraphs = false;
    bool hasRows = false;    ///< x picks a row, from the top down, and y runs to the right.
    std::vector<Spot> spots; ///< Every point of every series.
    std::vector<Gap> gaps;
    std::map<double, double> totals; ///< Each bar's length, by its x.
    double barPitch = 1;             ///< The usual distance from one bar to the next.
    double leastHeat = 0;
    double mostHeat = 0;
};

/// A value as a chart writes it: "5,184", "2.4", or from `prefixFrom` up, "1.25M".
[[nodiscard]] QString numberText(double value, double prefixFrom = 1e6, int digits = 3);

/// The category at this position of the axis, or else the number.
[[nodiscard]] QString coordinateText(const Axis& axis, double value);

} // namespace tilescope::inline widgets::inline charts
