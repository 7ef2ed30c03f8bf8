#include "core/experiment/wording.h"
#include "core/search/sweep.h"

#include <algorithm>

namespace tilescope {
namespace {

std::optional<double> positionOf(const SweepAxis& axis, std::optional<std::int64_t> value)
{
    const auto found = std::ranges::find(axis.values, value);
    return found == axis.values.end() ? std::nullopt
                                      : std::optional<double>(found - axis.values.begin());
}

Axis categoriesOf(const SweepAxis& axis)
{
    Axis result{verbatim(axis.parameter)};
    for (const std::int64_t value : axis.values)
        result.categories.push_back(verbatim(std::to_string(value)));
    return result;
}

/// Values that double would crowd one end of an even scale.
bool suitsLogarithms(const std::vector<std::int64_t>& values)
{
    return values.size() > 3 && values.front() > 0 &&
           values[values.size() / 2] * 4 <= values.back();
}

void addPoint(const Sweep& sweep, const SweepPoint& point, const Score& score, Series& series)
{
    if (sweep.axes.size() == 2) {
        series.x.push_back(*positionOf(sweep.axes[0], point.values[0].value));
        series.y.push_back(*positionOf(sweep.axes[1], point.values[1].value));
        series.z.push_back(score.value);
    } else {
        series.x.push_back(static_cast<double>(point.values[0].value));
        series.y.push_back(score.value);
    }
    if (score.spread) {
        series.low.push_back(score.spread->first);
        series.high.push_back(score.spread->second);
    }
}

Message titleOf(const Sweep& sweep, const SweepPoint& best, std::string_view name,
                const Study& study)
{
    const Score& score = *best.score(name);
    const std::string winner = parametersText(best.values);
    const auto isAsGood = [&](const SweepPoint& point) {
        return point.score(name) == nullptr || point.score(name)->value == score.value;
    };
    const auto isSize = [&](const SweepAxis& axis) {
        return mentions(study.experiment.program, axis.parameter);
    };
    if (sweep.points.size() < sweep.size())
        return msg("Sweeping: %1 of %2 points", sweep.points.size(), sweep.size());
    if (sweep.points.size() > 1 && std::ranges::all_of(sweep.points, isAsGood))
        return sweep.axes.size() == 1 ? msg("%1 makes no difference here", sweep.axes[0].parameter)
                                      : msg("Neither makes a difference here");
    if (score.source == Source::Measured && (score.prefersHigh || !isSize(sweep.axes[0])))
        return msg("%1 runs fastest", winner);
    // The smallest problem always costs least, which is no news.
    if (const auto size = std::ranges::find_if(sweep.axes, isSize); size != sweep.axes.end())
        return msg("How the cost grows with %1", size->parameter);
    return study.machine.as<Cpu>() != nullptr && name.ends_with("misses")
               ? msg("%1 suits this cache best", winner)
               : msg("%1 suits this machine best", winner);
}

} // namespace

Figure sweepFigure(const Sweep& sweep, std::string_view score, const Study& study)
{
    const SweepPoint* best = sweep.best(score);
    if (best == nullptr) {
        const bool hasFailed = !sweep.points.empty() && sweep.points[0].problem;
        return {.title = hasFailed ? msg("No point can be scheduled") : msg("No points yet"),
                .subtitle = hasFailed ? sweep.points[0].problem->message : Message()};
    }
    const Message& label = best->score(score)->label;
    Figure figure{.name = "sweep",
                  .title = titleOf(sweep, *best, score, study),
                  .source = best->score(score)->source,
                  .series = {{.name = label}}};
    for (const SweepPoint& point : sweep.points) {
        if (const Score* own = point.score(score)) {
            addPoint(sweep, point, *own, figure.series[0]);
            figure.source = std::max(figure.source, own->source); // one estimate makes it all one
        }
    }

    Study fixed = study;
    for (const SweepAxis& axis : sweep.axes)
        std::erase_if(fixed.parameters, [&](auto& own) { return own.name == axis.parameter; });
    const SweepAxis& across = sweep.axes[0];
    const std::optional<std::int64_t> present = valueOf(study.parameters, across.parameter);
    if (sweep.axes.size() == 2) {
        const SweepAxis& up = sweep.axes[1];
        figure.kind = Figure::Kind::Heat;
        figure.subtitle = atSize(label, fixed);
        figure.x = categoriesOf(across);
        figure.y = categoriesOf(up);
        figure.currentX = positionOf(across, present);
        figure.currentY = positionOf(up, valueOf(study.parameters, up.parameter));
    } else {
        figure.kind = Figure::Kind::Lines;
        figure.subtitle = atSize(msg("%1 by %2", label, across.parameter), fixed);
        figure.x = {verbatim(across.parameter), suitsLogarithms(across.values)};
        figure.y = {label};
        figure.currentX = present;
        figure.parameter = across.parameter;
    }
    return figure;
}

} // namespace tilescope
