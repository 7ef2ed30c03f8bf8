#include "core/figures/locality_table.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/references.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline figures {
namespace {

LocalityRow rowFor(ReferenceId id, const ReferenceLabel& label)
{
    return {.label = msg("%1", code(label.text)), .array = label.array, .reference = id};
}

Result<void> addTemporal(const FigureRequest& request, LocalityTable& table)
{
    const Result<Reuses> reuses = reusesFor(request, std::nullopt);
    if (!reuses)
        return failureOf(reuses);
    table.reuses = *reuses;
    table.heading = figureCovering(reuses->coverage, msg("accesses by data touched between uses"),
                                   request.study);
    const auto labels = referenceLabels(request.study);
    const std::string& first = table.levels.front().name;
    double mostLate = 0;
    for (const auto& [id, histogram] : reuses->histograms) {
        LocalityRow::Reuse reuse{histogram};
        for (const CacheLevel& level : table.levels)
            reuse.levelShares.push_back(1 - missRatio(histogram, bucketOfLevel(*reuses, level)));
        const std::int64_t accesses = std::reduce(histogram.begin(), histogram.end());
        const double fresh = missRatio(histogram, histogram.size() - 2);
        const double lateShare = 1 - reuse.levelShares[0] - fresh;
        LocalityRow& row = table.rows.emplace_back(rowFor(id, labels.at(id)));
        row.figure = msg("%1 in %2", percentText(reuse.levelShares[0]), first);
        row.remark = msg("%1 first uses", percentText(fresh));
        row.facts = std::move(reuse);
        if (lateShare > 1e-3 && lateShare * static_cast<double>(accesses) > mostLate) {
            mostLate = lateShare * static_cast<double>(accesses);
            table.heading.title = msg("%1 of %2 comes back too late for %3", percentText(lateShare),
                                      row.label, first);
        } else if (mostLate == 0) {
            table.heading.title = msg("What is used again comes back in time for %1", first);
        }
    }
    return {};
}

Result<void> addSpatial(const FigureRequest& request, LocalityTable& table)
{
    const Result<LocalityProfile> profile = localityFor(request);
    if (!profile)
        return failureOf(profile);
    const CacheLevel& first = table.levels.front();
    table.heading = figureCovering(
        profile->coverage,
        msg("lines of %1 as they leave %2", bytesText(first.lineBytes), first.name), request.study);
    const auto labels = referenceLabels(request.study);
    FetchedLines all;
    for (const auto& [id, own] : profile->references) {
        LocalityRow& row = table.rows.emplace_back(rowFor(id, labels.at(id)));
        const bool fetches = own.lineUse.lines > 0;
        row.figure =
            fetches ? msg("%1 used", percentText(own.lineUse.usedShare())) : msg("no miss");
        row.remark = msg("%1 lines fetched", withCommas(own.lineUse.lines));
        row.facts = own;
        all.add(own.lineUse);
    }
    if (all.lines > 0)
        table.heading.title = msg("%1 of the fetched bytes are used", percentText(all.usedShare()));
    return {};
}

Result<void> addEquidistant(const FigureRequest& request, LocalityTable& table)
{
    const Result<LocalityProfile> profile = localityFor(request);
    if (!profile)
        return failureOf(profile);
    table.heading = figureCovering(
        profile->coverage, msg("each reference's first addresses, against time"), request.study);
    const auto labels = referenceLabels(request.study);
    int steady = 0;
    for (const auto& [id, own] : profile->references) {
        if (own.steps == 0)
            continue;
        const ReferenceProfile::Stride stride = own.commonestStride();
        LocalityRow& row = table.rows.emplace_back(rowFor(id, labels.at(id)));
        row.figure = !stride.isSteady()  ? msg("no stride")
                     : stride.bytes == 0 ? msg("stays put")
                                         : verbatim(strideText(stride.bytes));
        row.remark = stride.isSteady() ? msg("in %1 of steps", percentText(stride.share))
                                       : msg("at best %1 alike", percentText(stride.share));
        row.facts = own;
        steady += stride.isSteady() ? 1 : 0;
    }
    if (!table.rows.empty())
        table.heading.title =
            steady == std::ssize(table.rows)
                ? msg("Every reference keeps a steady stride")
                : msg("%1 of %2 references keep a steady stride", steady, table.rows.size());
    return {};
}

Result<void> addBranches(const FigureRequest& request, LocalityTable& table)
{
    const Result<BranchLocality> locality = branchesFor(request);
    if (!locality)
        return failureOf(locality);
    table.heading =
        figureCovering(locality->coverage, msg("each branch's first outcomes"), request.study);
    BranchProfile all;
    for (const BranchProfile& branch : locality->branches) {
        table.rows.push_back(
            {.label = msg("%1", code(branch.text)),
             .figure = msg("%1 predicted", percentText(shareOf(branch.predicted, branch.runs))),
             .remark = msg("%1 taken", percentText(shareOf(branch.taken, branch.runs))),
             .facts = branch});
        all.runs += branch.runs;
        all.predicted += branch.predicted;
    }
    table.heading.title = all.runs == 0 ? msg("Nothing here branches")
                                        : msg("A two-bit counter predicts %1 of the outcomes",
                                              percentText(shareOf(all.predicted, all.runs)));
    return {};
}

Result<void> addWorkingSets(const FigureRequest& request, LocalityTable& table)
{
    const auto sets = footprintsFor(request);
    if (!sets)
        return failureOf(sets);
    table.heading = figureCovering(Coverage::Whole, msg("what one iteration of each loop touches"),
                                   request.study);
    for (const LoopFootprint& set : *sets) {
        table.rows.push_back({.label = set.label(),
                              .figure = set.isExact ? verbatim(bytesText(set.bytes))
                                                    : msg("≈ %1", bytesText(set.bytes)),
                              .remark = set.level ? msg("fits %1", table.levels[*set.level].name)
                                                  : msg("fits no cache"),
                              .facts = set});
        table.heading.source = set.isExact ? table.heading.source : Source::Estimated;
    }
    const auto fitting = std::ranges::count_if(
        *sets, [](const LoopFootprint& set) { return set.level == 0 && !set.loop.empty(); });
    if (sets->size() > 1)
        table.heading.title = msg("%1 holds an iteration of %2 of the %3 loops",
                                  table.levels.front().name, fitting, sets->size() - 1);
    else if (!sets->empty())
        table.heading.title = msg("No loop here reaches memory");
    return {};
}

bool isBeyondTrace(LocalityTopic topic, const Study& study)
{
    return study.trace && (topic == LocalityTopic::Branch || topic == LocalityTopic::WorkingSets);
}

} // namespace

Message labelOf(LocalityTopic topic)
{
    const std::array labels{msg("Temporal"), msg("Spatial"), msg("Equidistant"), msg("Branch"),
                            msg("Working sets")};
    return labels[static_cast<int>(topic)];
}

Result<LocalityTable> localityTable(LocalityTopic topic, const FigureRequest& request)
{
    static constexpr std::array kFillers{addTemporal, addSpatial, addEquidistant, addBranches,
                                         addWorkingSets};
    LocalityTable table{.topic = topic, .levels = request.study.machine.as<Cpu>()->levels};
    if (isBeyondTrace(topic, request.study)) {
        table.heading.title = msg("An address trace records no branches and no loops");
        return table;
    }
    if (const Result<void> filled = kFillers[static_cast<int>(topic)](request, table); !filled)
        return failureOf(filled);
    return table;
}

Result<std::vector<Figure>> localityCharts(LocalityTopic topic, const FigureRequest& request,
                                           ChosenReference only)
{
    if (isBeyondTrace(topic, request.study))
        return std::vector<Figure>();
    const auto made = [&]() -> std::vector<Result<Figure>> {
        switch (topic) {
        case LocalityTopic::Temporal:
            return {reuseFigure(request, only), missRatioFigure(request, only)};
        case LocalityTopic::Spatial:
            return {lineUseFigure(request), addressFigure(request, only)};
        case LocalityTopic::Equidistant:
            return {strideFigure(request), addressFigure(request, only)};
        case LocalityTopic::Branch:
            return {branchFigure(request), workByLineFigure(request)};
        default:
            return {workingSetFigure(request), missRatioFigure(request, std::nullopt)};
        }
    };
    std::vector<Figure> figures;
    for (const Result<Figure>& figure : made()) {
        if (!figure)
            return failureOf(figure);
        figures.push_back(*figure);
    }
    return figures;
}

} // namespace tilescope::inline figures
