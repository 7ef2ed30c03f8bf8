#pragma once

#include "core/experiment/scores.h"

namespace tilescope::inline figures {

/// All that a figure is made from.
struct FigureRequest {
    const Study& study;
    const std::vector<Trial>& trials;
    /// The window asks for an estimate first, and again for the exact figure if the source that it
    /// got is `Estimated`.
    Effort effort;
    Progress progress;
};

/// One named figure: a chart in the window, and a view of `tilescope export`.
struct FigureKind {
    enum class Fit {
        None,     ///< It does not apply to this study.
        Offered,  ///< It is in the menus.
        Featured, ///< The first three of these are what the window starts with.
    };

    std::string name; ///< As `export --view` spells it. It never changes.
    Message label;    ///< For menus: "Misses by cause".
    std::function<Fit(const Study&)> fit;
    std::function<Result<Figure>(const FigureRequest&)> make;
    bool usesTrials = false; ///< It is made again after each real run.
};

/// The `fit` of a figure that says something of every study whose machine has a feature.
[[nodiscard]] inline auto fitWith(Feature feature, FigureKind::Fit fit)
{
    return [feature, fit](const Study& study) {
        return study.has(feature) ? fit : FigureKind::Fit::None;
    };
}

/// Every family's figures, in the order of the menus.
[[nodiscard]] const std::vector<FigureKind>& figureCatalogue();

/// Null if there is none of this name.
[[nodiscard]] const FigureKind* findFigure(std::string_view name);

/// The figures that suit a study, featured ones first.
[[nodiscard]] std::vector<const FigureKind*> figuresFor(const Study& study);

/// Makes the figure, and sets its name.
[[nodiscard]] Result<Figure> makeFigure(const FigureKind& kind, const FigureRequest& request);

/// The families, a file each.
[[nodiscard]] std::vector<FigureKind> acceleratorFigures();
[[nodiscard]] std::vector<FigureKind> missFigures();
[[nodiscard]] std::vector<FigureKind> localityFigures();
[[nodiscard]] std::vector<FigureKind> parameterFigures();
[[nodiscard]] std::vector<FigureKind> speedFigures();
[[nodiscard]] std::vector<FigureKind> versionFigures();
[[nodiscard]] std::vector<FigureKind> warpFigures();

} // namespace tilescope::inline figures
