// The model's traffic against one parameter, usually a tile size.

#include "core/analysis/work.h"
#include "core/experiment/wording.h"
#include "core/figures/catalogue.h"
#include "core/search/sweep.h"

namespace tilescope::inline figures {
namespace {

/// Beyond this, a whole curve of exact counts would keep the processor busy for many seconds.
constexpr std::int64_t kMostExactAccesses = 20'000'000;

/// Each point is cached by itself, so dragging this parameter's slider schedules nothing twice.
/// Only a size of the program's own tiles keeps its value, with which each point's results are
/// compared.
Result<SweepPoint> pointAt(const Study& study, const Parameter& value, Effort effort,
                           const Progress& progress)
{
    const std::shared_ptr<ResultCache>& results = study.results;
    Experiment experiment = experimentAsShown(study);
    if (std::ranges::count(study.tileParameters, value.name) == 0)
        experiment.setParameter(Scale::Watched, value.name, value.value);
    return results->get<SweepPoint>(
        std::tuple(effort, value, experiment), progress, [&](const Progress& own) {
            // Legality is not checked here, but when a click on the point loads it.
            return runSweep(experiment, {{value.name, {value.value}}}, predictedCost(effort),
                            {.proves = false, .results = results}, own)
                .map([](const Sweep& one) { return one.points.front(); });
        });
}

Result<Figure> curveOver(const std::string& parameter, const FigureRequest& request)
{
    const Study& study = request.study;
    const Work work = countWork(study.nest());
    const bool isExact =
        request.effort == Effort::Exact && work.isKnown && work.accesses <= kMostExactAccesses;
    const Effort effort = isExact ? Effort::Exact : Effort::Estimate;
    Sweep curve{{defaultAxis(study, parameter)}, {}};
    const auto count = static_cast<double>(curve.size());
    for (const std::int64_t value : curve.axes[0].values) {
        const auto done = static_cast<double>(curve.points.size());
        Result<SweepPoint> point = pointAt(study, {parameter, value}, effort,
                                           request.progress.part(done / count, (done + 1) / count));
        if (!point)
            return failureOf(point);
        curve.points.push_back(std::move(*point));
    }
    return sweepFigure(curve, curve.defaultScore(), study);
}

Result<Figure> byTileSize(const FigureRequest& request)
{
    const std::string name = tuningParameters(request.study).front().name;
    Result<Figure> figure = curveOver(name, request);
    if (figure)
        figure->x.label = tuningLabel(request.study, name);
    return figure;
}

Result<Figure> byProblemSize(const FigureRequest& request)
{
    return curveOver(sizeParameters(request.study).front().name, request);
}

} // namespace

std::vector<FigureKind> parameterFigures()
{
    using Fit = FigureKind::Fit;
    return {
        {"by-tile-size", msg("Traffic by tuning parameter"),
         [](const Study& study) {
             if (tuningParameters(study).empty())
                 return Fit::None;
             return study.has(Feature::Warps) ? Fit::Offered : Fit::Featured;
         },
         byTileSize},
        {"by-problem-size", msg("Traffic by problem size"),
         [](const Study& study) {
             return sizeParameters(study).empty() ? Fit::None : Fit::Offered;
         },
         byProblemSize},
    };
}

} // namespace tilescope::inline figures
