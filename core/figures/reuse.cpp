// Temporal locality: reuse distances, and the working set of each loop.

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/locality.h"
#include "core/figures/references.h"
#include "core/model/locality/working_set.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline figures {
namespace {

using Histogram = Reuses::Histogram;

const std::vector<CacheLevel>& levelsOf(const Study& study)
{
    return study.machine.as<Cpu>()->levels;
}

/// One histogram for each array, since a colour stands for an array.
std::map<std::string, Histogram> byArray(const Reuses& reuses, const Study& study)
{
    const auto labels = referenceLabels(study);
    std::map<std::string, Histogram> sums;
    for (const auto& [id, histogram] : reuses.histograms) {
        Histogram& sum = sums[labels.at(id).array];
        sum.resize(histogram.size());
        std::ranges::transform(sum, histogram, sum.begin(), std::plus());
    }
    return sums;
}

Message workingSetTitle(const std::vector<LoopFootprint>& sets, const CacheLevel& first)
{
    if (sets.front().level == 0)
        return msg("The whole run fits in %1", first.name);
    const LoopFootprint* largest = nullptr;
    for (const LoopFootprint& set : sets)
        if (set.level == 0 && (largest == nullptr || set.bytes > largest->bytes))
            largest = &set;
    return largest == nullptr
               ? msg("Not even one iteration fits in %1", first.name)
               : msg("%1 holds one iteration of %2, and no more", first.name, code(largest->loop));
}

Result<std::vector<LoopFootprint>> footprintsOf(const Study& study, const Progress& progress)
{
    const Nest& nest = study.nest();
    const std::int64_t lineBytes = levelsOf(study).front().lineBytes;
    const auto sets =
        heldWorkingSets(nest, *study.machine.as<Cpu>(), study.experiment.inputs, progress);
    if (!sets)
        return failureOf(sets);
    std::vector<LoopFootprint> footprints;
    for (const auto& [set, level] : *sets) {
        LoopFootprint& own = footprints.emplace_back();
        own.loop = set.loop == nullptr ? "" : loopLabel(nest, set.loop->id);
        own.bytes = set.totalLines() * lineBytes;
        own.isExact = set.isExact;
        for (const auto& [array, lines] : set.lines)
            own.arrayBytes.emplace_back(nest.arrays[nest.originalOf(array)].name,
                                        lines * lineBytes);
        own.level = level;
    }
    return footprints;
}

} // namespace

Result<Reuses> reusesFor(const FigureRequest& request, ChosenReference only)
{
    const Study& study = request.study;
    const Result<LocalityProfile> profile = localityFor(request);
    if (!profile)
        return failureOf(profile);
    Reuses reuses{.coverage = profile->coverage,
                  .total = Histogram(profile->capacities.size() + 1)};
    for (const std::int64_t lines : profile->capacities)
        reuses.capacityBytes.push_back(lines * levelsOf(study).front().lineBytes);
    if (profile->coverage == Coverage::Sampled) {
        const auto estimated = study.input().cached<ReuseHistograms>(
            Effort::Estimate, request.progress, [&](const Progress& progress) {
                return estimateReuses(study.nest(), *study.machine.as<Cpu>(), progress);
            });
        if (!estimated)
            return failureOf(estimated);
        reuses.histograms = *estimated;
    } else {
        for (const auto& [id, own] : profile->references)
            reuses.histograms[id] = own.reuses;
    }
    std::erase_if(reuses.histograms,
                  [&](const auto& entry) { return only && entry.first != only; });
    for (const auto& [id, histogram] : reuses.histograms)
        std::ranges::transform(reuses.total, histogram, reuses.total.begin(), std::plus());
    return reuses;
}

double missRatio(const Reuses::Histogram& histogram, std::size_t bucket)
{
    const auto hitsEnd = histogram.begin() + static_cast<std::ptrdiff_t>(bucket) + 1;
    return std::accumulate(hitsEnd, histogram.end(), 0.0) /
           std::max(1.0, std::accumulate(histogram.begin(), histogram.end(), 0.0));
}

std::size_t bucketOfLevel(const Reuses& reuses, const CacheLevel& level)
{
    const auto larger = std::ranges::upper_bound(reuses.capacityBytes, level.sizeBytes);
    return std::max<std::ptrdiff_t>(larger - reuses.capacityBytes.begin(), 1) - 1;
}

Result<std::vector<LoopFootprint>> footprintsFor(const FigureRequest& request)
{
    return request.study.input().cached<std::vector<LoopFootprint>>(
        Effort::Exact, request.progress,
        [&](const Progress& progress) { return footprintsOf(request.study, progress); });
}

Result<Figure> reuseFigure(const FigureRequest& request, ChosenReference only)
{
    const Study& study = request.study;
    const Result<Reuses> reuses = reusesFor(request, only);
    if (!reuses)
        return failureOf(reuses);
    Figure figure = figureCovering(reuses->coverage, msg("accesses by reuse distance"), study);
    if (reuses->histograms.empty())
        return figure;
    figure.kind = Figure::Kind::Columns;
    figure.x.label = msg("data touched between uses, up to");
    figure.y.label = msg("accesses");
    for (const std::int64_t bytes : reuses->capacityBytes)
        figure.x.categories.push_back(verbatim(bytesText(bytes)));
    figure.x.categories.push_back(msg("new"));
    for (const auto& [array, histogram] : byArray(*reuses, study)) {
        Series& series = seriesOf(figure, array);
        series.y.assign(histogram.begin(), histogram.end());
        series.x.resize(histogram.size());
        std::iota(series.x.begin(), series.x.end(), 0);
    }
    const CacheLevel& first = levelsOf(study).front();
    for (const CacheLevel& level : levelsOf(study))
        if (level.sizeBytes <= reuses->capacityBytes.back())
            figure.markers.push_back({verbatim(level.name),
                                      static_cast<double>(bucketOfLevel(*reuses, level)) + 0.5,
                                      true});
    const std::string share =
        percentText(1 - missRatio(reuses->total, bucketOfLevel(*reuses, first)));
    figure.title = only ? msg("%1 of %2 is in %3's reach", share,
                              code(referenceLabels(study)[*only].text), first.name)
                        : msg("%1 of accesses are in %2's reach", share, first.name);
    return figure;
}

Result<Figure> missRatioFigure(const FigureRequest& request, ChosenReference only)
{
    const Study& study = request.study;
    const Result<Reuses> reuses = reusesFor(request, only);
    if (!reuses)
        return failureOf(reuses);
    Figure figure = figureCovering(reuses->coverage, msg("% missed, conflicts apart"), study);
    if (reuses->histograms.empty())
        return figure;
    const std::vector<std::int64_t>& sizes = reuses->capacityBytes;
    figure.kind = Figure::Kind::Lines;
    figure.x = {.label = msg("cache size in bytes"), .isLogarithmic = true};
    figure.y.label = msg("% that miss");
    const auto addCurve = [&](Series& series, const Histogram& histogram) {
        series.x.assign(sizes.begin(), sizes.end());
        for (std::size_t bucket = 0; bucket < sizes.size(); ++bucket)
            series.y.push_back(100 * missRatio(histogram, bucket));
    };
    for (const auto& [array, histogram] : byArray(*reuses, study))
        addCurve(seriesOf(figure, array), histogram);
    if (figure.series.size() > 1)
        addCurve(figure.series.emplace_back(Series{msg("all")}), reuses->total);
    for (const CacheLevel& level : levelsOf(study))
        if (level.sizeBytes <= sizes.back())
            figure.markers.push_back(
                {verbatim(level.name), static_cast<double>(level.sizeBytes), true});

    const CacheLevel& first = levelsOf(study).front();
    std::size_t bucket = bucketOfLevel(*reuses, first);
    const double now = missRatio(reuses->total, bucket);
    while (bucket < sizes.size() && missRatio(reuses->total, bucket) > now / 2)
        ++bucket;
    figure.title = now > 0 && bucket < sizes.size()
                       ? msg("Halving the misses takes a cache of %1", bytesText(sizes[bucket]))
                       : msg("No cache would halve the misses of %1", first.name);
    return figure;
}

Result<Figure> workingSetFigure(const FigureRequest& request)
{
    const Study& study = request.study;
    const std::vector<CacheLevel>& levels = levelsOf(study);
    const auto sets = footprintsFor(request);
    if (!sets)
        return failureOf(sets);
    Figure figure = figureCovering(Coverage::Whole, msg("bytes that one iteration touches"), study);
    if (sets->empty())
        return figure;
    figure.title = workingSetTitle(*sets, levels.front());
    figure.x.label = msg("loop");
    figure.y = {.label = msg("bytes"), .isLogarithmic = true};
    figure.series = {{msg("working set")}};
    for (const LoopFootprint& set : *sets) {
        addRow(figure, set.label(), static_cast<double>(set.bytes));
        figure.series.front().labels.push_back(
            set.level ? msg("%1, fits %2", bytesText(set.bytes), levels[*set.level].name)
                      : msg("%1, fits no cache", bytesText(set.bytes)));
        figure.source = set.isExact ? figure.source : Source::Estimated;
    }
    for (const CacheLevel& level : levels)
        figure.markers.push_back({verbatim(level.name), static_cast<double>(level.sizeBytes)});
    return figure;
}

} // namespace tilescope::inline figures
