// The model's traffic against one parameter, usually a tile size.

#include "core/analysis/work.h"
#include "core/experiment/wording.h"
#include "core/figures/catalogue.h"
#include "core/search/sweep.h"

namespace tilescope::inline figures {
namespace {

/// Beyond this, a whole curve of exact counts would keep the processor busy for many seconds.
constexpr std::int64_t kMostExactAccesses = 20'000'000;

/// Each point is remembered by itself, so dragging this parameter's slider counts nothing twice.
Result<SweepPoint> pointAt(const Experiment& experiment, const Parameter& value, Effort effort,
                           Memo& memo, const Progress& progress)
{
    Experiment at = experiment;
    at.setParameter(Scale::Watched, value.name, value.value);
    const std::string key = (effort == Effort::Exact ? "exact point\n" : "point\n") + value.name +
                            '\n' + experimentText(at);
    return memo.recall<SweepPoint>(key, [&] {
        // A click on a point loads it, and it is proved then.
        return runSweep(at, {{value.name, {value.value}}}, predictedCost(effort), {.proves = false},
                        progress)
            .map([](const Sweep& one) { return one.points.front(); });
    });
}

Result<Figure> curveOver(const std::string& parameter, const FigureRequest& request)
{
    const Study& study = request.study;
    const Experiment experiment = experimentAsShown(study);
    const Effort effort =
        countWork(study.nest()).accesses <= kMostExactAccesses ? request.effort : Effort::Estimate;
    Sweep curve{{usualAxis(study, parameter)}, {}};
    const auto count = static_cast<double>(curve.size());
    for (const std::int64_t value : curve.axes[0].values) {
        const auto done = static_cast<double>(curve.points.size());
        Result<SweepPoint> point = pointAt(experiment, {parameter, value}, effort, request.memo,
                                           request.progress.part(done / count, (done + 1) / count));
        if (!point)
            return failureOf(point);
        curve.points.push_back(std::move(*point));
    }
    return sweepFigure(curve, curve.tellingScore(), study);
}

Result<Figure> byTileSize(const FigureRequest& request)
{
    const std::string name = scheduleParameters(request.study).front().name;
    Result<Figure> figure = curveOver(name, request);
    if (figure)
        figure->x.label = msg("tile size %1", name);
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
        {"by-tile-size", msg("Traffic by tile size"),
         [](const Study& study) {
             if (scheduleParameters(study).empty())
                 return Fit::None;
             return study.machine.as<Gpu>() != nullptr ? Fit::Offered : Fit::Featured;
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
