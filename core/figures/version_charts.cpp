#include "core/base/text.h"
#include "core/experiment/annotations.h"
#include "core/experiment/wording.h"
#include "core/figures/catalogue.h"
#include "core/figures/versions.h"
#include "core/machine/description.h"

#include <algorithm>

namespace tilescope::inline figures {
namespace {

/// One bar, and all that decides whether it compares with another. Less is better.
struct VersionBar {
    const VersionRow* row = nullptr;
    Message name;
    Metric score;
    Parameters sizes;
    const Machine* machine = nullptr; ///< Null for a real run.
    Message place;                    ///< The machine's name, or the computer's.
    bool isWrong = false;
};

using VersionBars = std::vector<VersionBar>;

/// One program may have a size on a slider that the other lacks, such as that of a filter.
bool haveSameSizes(const Parameters& a, const Parameters& b)
{
    const auto isShared = [&](const Parameter& own) { return valueOf(b, own.name).has_value(); };
    const auto agrees = [&](const Parameter& own) {
        return valueOf(b, own.name).value_or(own.value) == own.value;
    };
    return ((a.empty() && b.empty()) || std::ranges::any_of(a, isShared)) &&
           std::ranges::all_of(a, agrees);
}

/// What keeps `bar` from being compared with `base`. Empty if nothing does.
Message differenceOf(const VersionBar& bar, const VersionBar& base)
{
    if (bar.isWrong)
        return bar.row->study ? msg("wrong result") : msg("has an error");
    if (bar.row->sameAs != base.row->sameAs)
        return msg("results may differ");
    Message difference;
    if (!haveSameSizes(bar.sizes, base.sizes))
        difference = bar.sizes.empty() ? msg("fixed sizes") : verbatim(parametersText(bar.sizes));
    const bool isElsewhere = bar.machine != nullptr
                                 ? bar.machine->hardware != base.machine->hardware
                                 : bar.place.text() != base.place.text();
    if (isElsewhere)
        return difference.empty() ? msg("on %1", bar.place)
                                  : msg("%1, on %2", difference, bar.place);
    return difference;
}

/// The first bar with which the most others compare.
const VersionBar& baseAmong(const VersionBars& bars)
{
    return *std::ranges::max_element(bars, {}, [&](const VersionBar& base) {
        const auto compares = [&](const VersionBar& bar) {
            return differenceOf(bar, base).empty();
        };
        return base.isWrong ? -1 : std::ranges::count_if(bars, compares);
    });
}

Message titleOfTimes(const VersionBar& base, const VersionBar& other)
{
    constexpr double kLeastGain = 1.05;
    const auto& [fast, slow] = std::minmax(
        base, other, [](const auto& a, const auto& b) { return a.score.value < b.score.value; });
    const double gain = shareOf(slow.score.value, fast.score.value);
    if (gain < kLeastGain)
        return msg("%1 runs about as fast as %2", other.name, base.name);
    if (fast.score.spread->second >= slow.score.spread->first)
        return msg("The times of %1 and %2 overlap", other.name, base.name);
    return &fast == &other
               ? msg("%1 runs %2 as fast as %3", other.name, timesText(gain), base.name)
               : msg("%1 takes %2 as long as %3", other.name, timesText(gain), base.name);
}

Message titleOfCounts(const VersionBar& base, const VersionBar& other)
{
    const Message noun = base.score.noun.empty() ? base.score.label : base.score.noun;
    if (other.score.value == base.score.value)
        return msg("%1 and %2 are equal in %3", other.name, base.name, noun);
    if (other.score.value == 0 || base.score.value == 0)
        return msg("%1 brings %2 to 0", (other.score.value == 0 ? other : base).name, noun);
    const double ratio = other.score.value / base.score.value;
    const std::string change = ratio >= 2     ? timesText(ratio)
                               : ratio <= 0.5 ? timesText(1 / ratio)
                                              : percentText(std::abs(ratio - 1));
    return ratio < 1 ? msg("%1 cuts %2 by %3", other.name, noun, change)
                     : msg("%1 raises %2 by %3", other.name, noun, change);
}

/// The best of the other bars that compare with the base, or null.
const VersionBar* bestBeside(const VersionBar& base, const VersionBars& bars)
{
    const VersionBar* best = nullptr;
    for (const VersionBar& bar : bars)
        if (&bar != &base && !base.isWrong && differenceOf(bar, base).empty() &&
            (best == nullptr || bar.score.value < best->score.value))
            best = &bar;
    return best;
}

void addHeading(Figure& figure, const VersionBars& bars, const VersionBar& base)
{
    const bool isCounted = base.machine != nullptr;
    const VersionBar* best = bestBeside(base, bars);
    figure.title = best != nullptr   ? (isCounted ? titleOfCounts : titleOfTimes)(base, *best)
                   : bars.size() > 1 ? msg("These versions cannot be compared")
                   : isCounted       ? msg("Only one version has this count so far")
                                     : msg("Only one version has run so far");
    figure.subtitle = base.sizes.empty()
                          ? figure.y.label
                          : msg("%1, %2", figure.y.label, parametersText(base.sizes));
    if (!isCounted) {
        figure.source = base.score.source;
        figure.device = base.place.text();
        return;
    }
    figure.subtitle = msg("%1, on %2", figure.subtitle, base.place);
    if (best != nullptr)
        figure.subtitle = msg("%1; compared with %2", figure.subtitle, base.name);
    figure.machine = describeMachine(*base.machine);
}

/// The label of a bar that does not compare with the base says why.
Figure figureOfBars(const VersionBars& bars)
{
    const VersionBar& base = baseAmong(bars);
    Figure figure{.x = {msg("version")}};
    for (const VersionBar& bar : bars) {
        const std::size_t place = figure.x.categories.size();
        const Message difference = differenceOf(bar, base);
        addBar(figure, place, bar.score);
        figure.x.categories.push_back(
            difference.empty() ? bar.name : msg("%1 (not compared: %2)", bar.name, difference));
        if (bar.row->isCurrent)
            figure.currentX = static_cast<double>(place);
    }
    addHeading(figure, bars, base);
    return figure;
}

/// The version's name, and whatever it was run with that the table alone would otherwise tell.
Message nameOfRun(const VersionRow& row, const KeptRun& run, Source usual)
{
    Message name = row.name;
    if (run.threads > 1)
        name = msg("%1 with %2 threads", name, run.threads);
    if (run.letsCompilerTry)
        name = msg("%1 with the compiler's help", name);
    if (sourceOfRun(run.isRecorded) != usual)
        name = run.isRecorded ? msg("%1 (recorded)", name) : msg("%1 (measured)", name);
    return run.verdict == Measurement::Verdict::Unverified ? withVerdict(name, run.verdict) : name;
}

/// The versions are those in the annotations of the study's experiment.
Result<Figure> speedByVersion(const FigureRequest& request)
{
    const Experiment& experiment = request.study.experiment;
    VersionRows rows = listVersions(experiment.annotations->versions, experiment);
    for (VersionRow& row : rows)
        for (const Trial& trial : request.trials)
            if (row.version.runs.empty() && row.isCurrent &&
                isSameRun(trial.study->experiment, experiment))
                row.version.addRun(keptRunOf(trial, {}));
    std::erase_if(rows, [](const VersionRow& row) { return row.version.runs.empty(); });
    const VersionCounting counting{.effort = std::nullopt,
                                   .options = {.schedule = {.findsRepairs = false},
                                               .assumedSize = kAssumedSize,
                                               .results = request.study.results}};
    return countVersions(std::move(rows), counting, {}, request.progress).map(versionTimesFigure);
}

} // namespace

Figure versionCountsFigure(const VersionRows& rows, std::string_view score)
{
    VersionBars bars;
    for (const VersionRow& row : rows)
        if (const Metric* own = findMetric(row.scores, score))
            bars.push_back({&row, row.name, *own, sizeParameters(*row.study), &row.study->machine,
                            machineNameOf(row.study->machine), row.isFaulty});
    Figure figure = bars.empty()
                        ? Figure{.title = msg("The model has no counts for these versions")}
                        : figureOfBars(bars);
    figure.name = "counts-by-version";
    return figure;
}

Figure versionTimesFigure(const VersionRows& rows)
{
    VersionBars bars;
    for (const VersionRow& row : rows) {
        for (const KeptRun& run : row.version.runs) {
            const Metric time{.label = msg("time in ms"),
                              .source = sourceOfRun(run.isRecorded),
                              .value = run.medianMs,
                              .spread = std::pair(run.leastMs, run.mostMs)};
            bars.push_back({&row, row.name, time, run.sizes, nullptr, verbatim(run.device),
                            row.isFaulty || run.verdict == Measurement::Verdict::Wrong});
        }
    }
    if (bars.empty())
        return {.name = "speed-by-version",
                .title = msg("No version has run yet"),
                .source = Source::Measured,
                .subtitle = msg("A real run compiles a version, checks its result and times it. "
                                "Its time stays here when you edit the program.")};
    const Source usual = baseAmong(bars).score.source;
    auto bar = bars.begin();
    for (const VersionRow& row : rows)
        for (const KeptRun& run : row.version.runs)
            (bar++)->name = nameOfRun(row, run, usual);
    Figure figure = figureOfBars(bars);
    figure.name = "speed-by-version";
    return figure;
}

std::vector<FigureKind> versionFigures()
{
    const auto fit = [](const Study& study) {
        return study.trace ? FigureKind::Fit::None : FigureKind::Fit::Offered;
    };
    return {{"speed-by-version", msg("Measured time by version"), fit, speedByVersion, true}};
}

} // namespace tilescope::inline figures
