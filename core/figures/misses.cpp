// A CPU's misses: by level and array, over time, by cause and by reference.

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/catalogue.h"
#include "core/figures/references.h"
#include "core/ir/rewriting.h"
#include "core/model/cpu/access_time.h"
#include "core/model/cpu/cpu_model.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline figures {
namespace {

using Fit = FigureKind::Fit;

/// Of the scheduled nest, or of another one.
Result<CacheCounts> cacheCountsFor(const FigureRequest& request,
                                   const std::shared_ptr<const Nest>& other = nullptr)
{
    return CpuModel(request.study.input(other)).counts({request.effort, false}, request.progress);
}

/// Adds an empty series for each of the program's arrays, which keeps them in order.
void addArraySeries(Figure& figure, const Nest& original)
{
    for (const Array& array : original.arrays) {
        if (array.space != Space::Register)
            seriesOf(figure, array.name);
    }
}

/// Adds a bar at `x`. A buffer's misses count with the array that it stands in for.
void stackMisses(Figure& figure, double x, const Nest& nest,
                 const std::vector<std::int64_t>& missesByArray)
{
    for (ArrayId id = 0; id < std::ssize(missesByArray); ++id) {
        const std::string& name = nest.arrays[nest.originalOf(id)].name;
        if (missesByArray[id] > 0 || std::ranges::count(figure.series, name, &Series::array) > 0)
            stackOnBar(figure, x, name, static_cast<double>(missesByArray[id]));
    }
}

bool usesOnly(const Study& study, std::initializer_list<std::string_view> verbs)
{
    return std::ranges::all_of(appliedSteps(study), [&](const std::string& step) {
        return std::ranges::count(verbs, keywordOf(step)) > 0;
    });
}

/// Whether the title may credit tiling: no step may move data, or fuse or distribute loops.
bool onlyTiles(const Study& study)
{
    const auto isTiled = [](const Nest& nest) {
        return anyNode<Loop>(nest.body, [](const Loop& loop) { return loop.countsTiles; });
    };
    return isTiled(study.nest()) && !isTiled(*study.original) &&
           usesOnly(study, {"tile", "split", "reorder", "unroll", "vectorize"});
}

/// A title about the level at which the schedule changes the misses most.
Message comparisonTitle(const Study& study, const CacheCounts& before, const CacheCounts& after)
{
    std::size_t level = 0;
    const auto changeAt = [&](std::size_t at) {
        return std::abs(before.levels[at].misses - after.levels[at].misses);
    };
    for (std::size_t at = 1; at < after.levels.size(); ++at)
        level = changeAt(at) > changeAt(level) ? at : level;
    const double ratio =
        static_cast<double>(std::max<std::int64_t>(before.levels[level].misses, 1)) /
        static_cast<double>(std::max<std::int64_t>(after.levels[level].misses, 1));
    const Message misses =
        after.levels.size() == 1 ? msg("misses") : msg("%1 misses", after.levels[level].name);
    const Message cause = onlyTiles(study)           ? msg("Tiling")
                          : usesOnly(study, {"pad"}) ? msg("Padding")
                                                     : msg("The schedule");
    if (ratio >= 1.5)
        return msg("%1 cuts %2 %3", cause, misses, timesText(ratio));
    if (ratio > 1.02)
        return msg("%1 cuts %2 by %3", cause, misses, percentText(1 - 1 / ratio));
    if (ratio <= 1 / 1.5)
        return msg("%1 raises %2 %3", cause, misses, timesText(1 / ratio));
    if (ratio < 0.98)
        return msg("%1 adds %2 to %3", cause, percentText(1 / ratio - 1), misses);
    return msg("%1 saves no misses here", cause);
}

Message missRateTitle(const LevelCounts& level)
{
    return msg("The %1 miss rate is %2", level.name, percentText(missRateOf(level)));
}

Message culpritTitle(const std::vector<Series>& series, const LevelCounts& first)
{
    const auto firstOf = [](const Series& own) { return own.y.empty() ? 0 : own.y.front(); };
    if (first.misses == 0)
        return msg("Nothing misses");
    const Series& most = *std::ranges::max_element(series, {}, firstOf);
    const double share = shareOf(firstOf(most), first.misses);
    if (share > 0.55 && series.size() > 1)
        return msg("%1 causes %2 of the %3 misses", code(most.array), percentText(share),
                   first.name);
    return missRateTitle(first);
}

Message rowLabel(const Study& study, const CacheCounts& counts, std::size_t level, bool isBefore)
{
    const Parameters sizes = tuningParameters(study);
    if (counts.levels.size() > 1)
        return isBefore ? msg("%1 before", counts.levels[level].name)
                        : msg("%1 now", counts.levels[level].name);
    if (isBefore)
        return onlyTiles(study) ? msg("Untiled") : msg("Before");
    return sizes.size() == 1 ? verbatim(parametersText(sizes)) : msg("Now");
}

Result<Figure> byLevel(const FigureRequest& request)
{
    const Study& study = request.study;
    const bool compares = !appliedSteps(study).empty();
    FigureRequest half = request;
    half.progress = request.progress.part(0, compares ? 0.5 : 1);
    const Result<CacheCounts> after = cacheCountsFor(half);
    half.progress = request.progress.part(0.5, 1);
    const Result<CacheCounts> before =
        after && compares ? cacheCountsFor(half, study.original) : after;
    if (!before)
        return failureOf(before);

    const Message what = after->levels.size() == 1 ? msg("%1 misses", after->levels[0].name)
                                                   : msg("misses by level");
    Figure figure{.source = sourceOfCount(before->isExact && after->isExact),
                  .subtitle = atSize(what, study),
                  .x = {msg("level and variant")},
                  .y = {msg("misses")}};
    addArraySeries(figure, *study.original);
    const auto addLevel = [&](const Message& label, const Nest& nest, const LevelCounts& level) {
        stackMisses(figure, static_cast<double>(figure.x.categories.size()), nest,
                    level.missesByArray);
        figure.x.categories.push_back(label);
    };
    for (std::size_t at = 0; at < after->levels.size(); ++at) {
        if (compares)
            addLevel(rowLabel(study, *after, at, true), *study.original, before->levels[at]);
        addLevel(compares ? rowLabel(study, *after, at, false) : verbatim(after->levels[at].name),
                 study.nest(), after->levels[at]);
    }
    if (compares && after->levels.size() == 1)
        figure.currentX = 1;
    figure.title = compares ? comparisonTitle(study, *before, *after)
                            : culpritTitle(figure.series, after->levels[0]);
    return figure;
}

Message rhythmTitle(const CacheCounts& counts)
{
    std::vector<double> totals;
    totals.reserve(counts.buckets.size());
    for (const MissBucket& bucket : counts.buckets)
        totals.push_back(std::accumulate(bucket.misses[0].begin(), bucket.misses[0].end(), 0.0));
    const std::int64_t misses = counts.levels[0].misses;
    if (misses == 0 || totals.empty())
        return msg("Nothing misses");
    const auto quarter = static_cast<std::ptrdiff_t>(totals.size() / 4);
    const double early =
        shareOf(std::accumulate(totals.begin(), totals.begin() + quarter, 0.0), misses);
    if (early > 0.5)
        return msg("%1 of the misses come early", percentText(early));
    return missRateTitle(counts.levels[0]);
}

Result<Figure> overTime(const FigureRequest& request)
{
    const Study& study = request.study;
    const Result<CacheCounts> counts = cacheCountsFor(request);
    if (!counts)
        return failureOf(counts);
    const std::string& level = counts->levels[0].name;
    const std::int64_t perColumn =
        ceilDiv(counts->accesses, std::max<std::int64_t>(std::ssize(counts->buckets), 1));
    // Small counts could be taken for percentages, beside a title that gives the miss rate.
    constexpr std::int64_t kMostNamed = 100000;
    const Message what = perColumn <= kMostNamed
                             ? msg("%1 misses per %2 accesses", level, withCommas(perColumn))
                             : msg("%1 misses over time", level);
    Figure figure{.kind = Figure::Kind::Columns,
                  .title = rhythmTitle(*counts),
                  .source = sourceOfCount(counts->isExact),
                  .subtitle = atSize(what, study),
                  .x = {msg("accesses so far")},
                  .y = {msg("%1 misses", level)},
                  .followsPlayback = true};
    addArraySeries(figure, *study.original);
    for (const MissBucket& bucket : counts->buckets)
        stackMisses(figure, static_cast<double>(bucket.begin + bucket.end) / 2, study.nest(),
                    bucket.misses[0]);
    return figure;
}

Result<Figure> byCause(const FigureRequest& request)
{
    const Result<CacheCounts> counts =
        CpuModel(request.study.input()).counts({request.effort, true}, request.progress);
    if (!counts)
        return failureOf(counts);
    if (!counts->hasCauses)
        return Figure{.title = msg("Causes need an exact count"),
                      .source = Source::Estimated,
                      .subtitle = msg("An estimate cannot tell one kind of miss from another.")};
    Figure figure{
        .source = sourceOfCount(counts->isExact),
        .subtitle = atSize(msg("misses by cause"), request.study),
        .x = {msg("level")},
        .y = {msg("misses")},
        .series = {{msg("compulsory")}, {msg("capacity")}, {msg("conflict")}, {msg("coherence")}}};
    for (const LevelCounts& level : counts->levels) {
        for (std::size_t cause = 0; cause < level.causes.size(); ++cause) {
            figure.series[cause].x.push_back(static_cast<double>(figure.x.categories.size()));
            figure.series[cause].y.push_back(static_cast<double>(level.causes[cause]));
        }
        figure.x.categories.push_back(verbatim(level.name));
    }
    const LevelCounts& first = counts->levels[0];
    const auto most = std::ranges::max_element(first.causes);
    const std::string share = percentText(shareOf(*most, first.misses));
    const std::array titles{msg("%1 of %2 misses are compulsory", share, first.name),
                            msg("%1 of %2 misses are capacity misses", share, first.name),
                            msg("%1 of %2 misses are conflict misses", share, first.name),
                            msg("%1 of %2 misses are coherence misses", share, first.name)};
    figure.title = first.misses == 0 ? msg("Nothing misses") : titles[most - first.causes.begin()];
    return figure;
}

Result<Figure> byReference(const FigureRequest& request)
{
    constexpr std::size_t kMostRows = 8;
    const Study& study = request.study;
    const Result<CacheCounts> counts = cacheCountsFor(request);
    if (!counts)
        return failureOf(counts);
    const LevelCounts& first = counts->levels[0];
    using Row = std::pair<std::int64_t, ReferenceLabel>; // a reference's misses, and its label
    std::vector<Row> rows;
    for (const auto& [id, label] : referenceLabels(study))
        rows.emplace_back(first.missesByReference[id], label);
    std::ranges::stable_sort(rows, std::greater(), &Row::first);
    const Message what = rows.size() > kMostRows
                             ? msg("%1 misses of the worst %2 references", first.name, kMostRows)
                             : msg("%1 misses by reference", first.name);
    rows.resize(std::min(rows.size(), kMostRows));
    Figure figure{.title = msg("Nothing misses"),
                  .source = sourceOfCount(counts->isExact),
                  .subtitle = atSize(what, study),
                  .x = {msg("reference")},
                  .y = {msg("%1 misses", first.name)}};
    for (const auto& [misses, label] : rows)
        addRow(figure, msg("%1", code(label.text)), label.array, static_cast<double>(misses));
    if (first.misses > 0 && !rows.empty())
        figure.title = msg("%1 causes %2 of the %3 misses", code(rows[0].second.text),
                           percentText(shareOf(rows[0].first, first.misses)), first.name);
    return figure;
}

} // namespace

std::vector<FigureKind> missFigures()
{
    const auto featured = fitWith(Feature::Caches, Fit::Featured);
    const auto offered = fitWith(Feature::Caches, Fit::Offered);
    // The chart over time is featured only if there is no tile size to plot against.
    const auto standIn = [=](const Study& study) {
        return tuningParameters(study).empty() ? featured(study) : offered(study);
    };
    // A trace has no measured speed, which leaves room for its causes.
    const auto forTraces = [=](const Study& study) {
        return study.trace ? featured(study) : offered(study);
    };
    return {
        {"misses", msg("Misses by level and array"), featured, byLevel},
        {"misses-over-time", msg("Misses over time"), standIn, overTime},
        {"misses-by-cause", msg("Misses by cause"), forTraces, byCause},
        {"misses-by-reference", msg("Misses by reference"), offered, byReference},
    };
}

} // namespace tilescope::inline figures
