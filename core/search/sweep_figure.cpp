#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/machine/description.h"
#include "core/machine/machine_edit.h"
#include "core/search/machine_axes.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <limits>

namespace tilescope::inline search {
namespace {

std::optional<double> positionOf(const SweepAxis& axis, std::optional<std::int64_t> value)
{
    const auto found = std::ranges::find(axis.values, value);
    return found == axis.values.end() ? std::nullopt
                                      : std::optional<double>(found - axis.values.begin());
}

/// As `Sweep::textOf`, but sizes have their units.
std::string pointLabel(const Sweep& sweep, const Parameters& values)
{
    const auto labelOf = [&](const Parameter& own) {
        const SweepAxis& axis = *std::ranges::find(sweep.axes, own.name, &SweepAxis::parameter);
        return own.name + " = " + valueLabel(axis, own.value);
    };
    return joined(namesOf(values, labelOf), ", ");
}

/// The study's own value on the axis.
std::optional<std::int64_t> presentOn(const SweepAxis& axis, const Study& study)
{
    return isMachineKeyName(axis.parameter) ? valueOnAxis(study.machine, axis)
                                            : valueOf(study.parameters, axis.parameter);
}

/// A curve over a machine's key has a tick for each value, such as "32 KiB", if they are few.
bool hasNamedTicks(const SweepAxis& axis)
{
    constexpr std::size_t kMostNamedTicks = 24;
    return isMachineKeyName(axis.parameter) && axis.values.size() <= kMostNamedTicks;
}

Axis categoriesOf(const SweepAxis& axis)
{
    Axis result{verbatim(axis.parameter)};
    for (const std::int64_t value : axis.values)
        result.categories.push_back(verbatim(valueLabel(axis, value)));
    return result;
}

/// Values that keep doubling would crowd one end of a linear axis.
bool suitsLogarithms(const std::vector<std::int64_t>& values)
{
    return values.size() > 3 && values.front() > 0 &&
           values[values.size() / 2] * 4 <= values.back();
}

constexpr double kNoisySpread = 1.5; ///< The slowest repeat over the fastest.
constexpr double kCloseShare = 0.03;
constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

/// A point without the score keeps its place, and its label says why it has none.
void addPoint(const Sweep& sweep, const SweepPoint& point, const Metric& column, Series& series)
{
    const Metric* score = point.score(column.name);
    const double value = score != nullptr ? score->value : kNoValue;
    if (sweep.axes.size() == 2) {
        series.x.push_back(*positionOf(sweep.axes[0], point.values[0].value));
        series.y.push_back(*positionOf(sweep.axes[1], point.values[1].value));
        series.z.push_back(value);
    } else {
        const std::int64_t x = point.values[0].value;
        series.x.push_back(hasNamedTicks(sweep.axes[0]) ? *positionOf(sweep.axes[0], x)
                                                        : static_cast<double>(x));
        series.y.push_back(value);
    }
    if (column.spread) {
        const std::pair spread =
            score != nullptr && score->spread ? *score->spread : std::pair(value, value);
        series.low.push_back(spread.first);
        series.high.push_back(spread.second);
    }
    if (point.problem) {
        series.labels.resize(series.x.size());
        series.labels.back() = point.problem->message;
    }
}

Series seriesOf(const Sweep& sweep, const Metric& column)
{
    Series series{.name = column.label};
    for (const SweepPoint& point : sweep.points)
        addPoint(sweep, point, column, series);
    // Include the last x value from the start, so that the axis stays still while the curve grows.
    if (sweep.axes.size() == 1 && sweep.points.size() < sweep.size())
        addPoint(sweep, {{{"", sweep.axes[0].values.back()}}}, column, series);
    if (!series.labels.empty())
        series.labels.resize(series.x.size());
    return series;
}

/// Marks each unverified point, and also the title if the best point is one of them.
void markUnverified(const Sweep& sweep, const SweepPoint& best, std::string_view name,
                    Figure& figure)
{
    constexpr auto kUnverified = Measurement::Verdict::Unverified;
    const auto isUnverified = [&](const SweepPoint& point) {
        return point.score(name) != nullptr && !point.score(name)->whyUnverified.empty();
    };
    const auto count = std::ranges::count_if(sweep.points, isUnverified);
    if (count == 0)
        return;
    if (isUnverified(best))
        figure.title = withVerdict(figure.title, kUnverified);
    Series& series = figure.series.front();
    if (count == std::ssize(sweep.points)) {
        series.name = withVerdict(series.name, kUnverified);
        return;
    }
    figure.subtitle = msg("%1; unverified: %2", figure.subtitle, count);
    series.labels.resize(series.x.size());
    for (std::size_t at = 0; at < sweep.points.size(); ++at)
        if (isUnverified(sweep.points[at]))
            series.labels[at] = msg("unverified");
}

/// The title of a sweep in which axis number `size` sets the problem size.
Message titleOverSize(Sweep sweep, std::size_t size, std::string_view name, bool hasOnlySizes)
{
    const SweepAxis& axis = sweep.axes[size];
    std::erase_if(sweep.points, [&](const SweepPoint& point) {
        return point.values[size].value != axis.values.back();
    });
    const SweepPoint* best = sweep.best(name);
    if (hasOnlySizes || best == nullptr)
        return msg("How the cost grows with %1", axis.parameter);
    return msg("At %1, %2 is best", sweep.textOf({best->values[size]}),
               pointLabel(sweep, {best->values[1 - size]}));
}

/// Where more of a machine's key is always better, the step to the next value that gains most says
/// more than the best value does. Empty if the curve is of another kind.
Message titleOfLargestStep(const Sweep& sweep, std::string_view name)
{
    constexpr double kLeastGain = 1.5;
    const SweepAxis& axis = sweep.axes.front();
    const auto lacksScore = [&](const SweepPoint& point) { return point.score(name) == nullptr; };
    if (sweep.axes.size() > 1 || !isMachineKeyName(axis.parameter) || !axis.words.empty() ||
        std::ranges::any_of(sweep.points, lacksScore) || sweep.best(name) != &sweep.points.back())
        return {};
    const Metric& score = *sweep.points.back().score(name);
    Message title;
    double largest = kLeastGain;
    for (std::size_t at = 1; at < sweep.points.size(); ++at) {
        const double gain =
            shareOf(sweep.points[at - 1].score(name)->value, sweep.points[at].score(name)->value);
        if (gain <= largest)
            continue;
        largest = gain;
        title = msg("Raising %1 from %2 to %3 cuts %4 %5", axis.parameter,
                    valueLabel(axis, axis.values[at - 1]), valueLabel(axis, axis.values[at]),
                    score.noun.empty() ? score.label : score.noun, timesText(gain));
    }
    return title;
}

Message titleOf(const Sweep& sweep, const SweepPoint& best, std::string_view name,
                const Study& study)
{
    const Metric& score = *best.score(name);
    const std::string winner = pointLabel(sweep, best.values);
    const auto isAsGood = [&](const SweepPoint& point) {
        return point.score(name) == nullptr || point.score(name)->value == score.value;
    };
    const auto isSize = [&](const SweepAxis& axis) {
        return setsProblemSize(study, axis.parameter);
    };
    if (sweep.points.size() < sweep.size())
        return msg("Sweeping: %1 of %2 points", sweep.points.size(), sweep.size());
    if (sweep.points.size() > 1 && std::ranges::all_of(sweep.points, isAsGood))
        return sweep.axes.size() == 1 ? msg("%1 makes no difference here", sweep.axes[0].parameter)
                                      : msg("Neither makes a difference here");
    if (score.source == Source::Measured && (score.prefersHigh() || !isSize(sweep.axes[0])))
        return score.spread && score.spread->second > kNoisySpread * score.spread->first
                   ? msg("%1 runs fastest, in noisy runs", winner)
                   : msg("%1 runs fastest", winner);
    // The smallest problem always costs least, so naming it as the best would say nothing.
    if (const auto size = std::ranges::find_if(sweep.axes, isSize); size != sweep.axes.end())
        return titleOverSize(sweep, size - sweep.axes.begin(), name,
                             std::ranges::all_of(sweep.axes, isSize));
    // A larger cache always misses less, so a machine's key has no value that suits it.
    const bool changesMachine =
        std::ranges::any_of(sweep.axes, isMachineKeyName, &SweepAxis::parameter);
    // On a plateau, name the point where it starts, not the one that is marginally better.
    const auto isClose = [&](const SweepPoint& point) {
        const Metric* own = point.score(name);
        return own != nullptr &&
               std::abs(own->value - score.value) <= kCloseShare * std::abs(score.value);
    };
    if (const SweepPoint& first = *std::ranges::find_if(sweep.points, isClose); &first != &best)
        return msg("%1 is about as good as any", pointLabel(sweep, first.values));
    if (Message step = titleOfLargestStep(sweep, name); !step.empty())
        return step;
    if (score.unit == Metric::Unit::Misses)
        return msg("%1 gives the fewest %2", winner, score.label);
    return changesMachine ? msg("%1 does best", winner) : msg("%1 suits this machine best", winner);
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
    const Metrics columns = sweep.columns();
    const Metric& column = *findMetric(columns, score);
    const Message& label = column.label;
    Figure figure{.name = "sweep",
                  .title = titleOf(sweep, *best, score, study),
                  .source = column.source,
                  .series = {seriesOf(sweep, column)},
                  .machine = withVariedKeys(describeMachine(study.machine), sweep.axes)};

    Study fixed = study;
    for (const SweepAxis& axis : sweep.axes)
        std::erase_if(fixed.parameters, [&](auto& own) { return own.name == axis.parameter; });
    const SweepAxis& across = sweep.axes[0];
    const std::optional<std::int64_t> present = presentOn(across, study);
    if (sweep.axes.size() == 2) {
        const SweepAxis& up = sweep.axes[1];
        figure.kind = Figure::Kind::Heat;
        figure.subtitle = atSize(label, fixed);
        figure.x = categoriesOf(across);
        figure.y = categoriesOf(up);
        figure.currentX = positionOf(across, present);
        figure.currentY = positionOf(up, presentOn(up, study));
    } else if (!across.words.empty() || hasNamedTicks(across)) {
        figure.kind = across.words.empty() ? Figure::Kind::Lines : Figure::Kind::Rows;
        figure.currentX = positionOf(across, present);
        figure.subtitle = atSize(msg("%1 by %2", label, across.parameter), fixed);
        figure.x = categoriesOf(across);
        figure.y = {label};
    } else {
        figure.kind = Figure::Kind::Lines;
        figure.subtitle = atSize(msg("%1 by %2", label, across.parameter), fixed);
        figure.x = {verbatim(across.parameter), suitsLogarithms(across.values)};
        figure.y = {label};
        figure.currentX = present;
        figure.parameter = isMachineKeyName(across.parameter) ? "" : across.parameter;
    }
    if (const Parameters tiles = tuningParameters(fixed);
        !tiles.empty() && std::ranges::any_of(sweep.axes, isMachineKeyName, &SweepAxis::parameter))
        figure.subtitle = msg("%1, %2", figure.subtitle, parametersText(tiles));
    if (!figure.series[0].labels.empty())
        figure.subtitle = msg("%1; × failed", figure.subtitle);
    markUnverified(sweep, *best, score, figure);
    return figure;
}

std::string csvOf(const Sweep& sweep)
{
    const Metrics columns = sweep.columns();
    std::vector<std::string> cells;
    cells.reserve(sweep.axes.size() + 2 * columns.size());
    for (const SweepAxis& axis : sweep.axes)
        cells.push_back(csvText(axis.parameter));
    for (const Metric& column : columns) {
        cells.push_back(csvText(column.name));
        if (column.spread)
            cells.insert(cells.end(),
                         {csvText(column.name + "_low"), csvText(column.name + "_high")});
        cells.push_back(csvText(column.name + "_source"));
    }
    std::string csv = joined(cells, ",") + ",problem\n";
    for (const SweepPoint& point : sweep.points) {
        for (std::size_t at = 0; at < sweep.axes.size(); ++at) {
            const std::string text = sweep.axes[at].textOf(point.values[at].value);
            csv += (sweep.axes[at].words.empty() ? text : csvText(text)) + ',';
        }
        for (const Metric& column : columns) {
            const Metric* own = point.score(column.name);
            if (own == nullptr)
                csv += column.spread ? ",,,," : ",,";
            else if (own->spread)
                csv += fmt::format("{},{},{},{},", own->value, own->spread->first,
                                   own->spread->second, nameOf(own->source));
            else
                csv += fmt::format("{},{},", own->value, nameOf(own->source));
        }
        csv +=
            csvText((point.problem ? point.problem->message : point.whyUnverified()).text()) + '\n';
    }
    return csv;
}

} // namespace tilescope::inline search
