// What the locality figures share, and their place in the catalogue.

#include "core/figures/locality.h"

#include "core/experiment/wording.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline figures {
namespace {

constexpr std::int64_t kMostEstimatedAccesses = 300'000;

LocalityOptions localityOptionsFor(const FigureRequest& request)
{
    LocalityOptions options{.inputs = request.study.experiment.inputs,
                            .trace = request.study.trace};
    if (request.effort != Effort::Exact)
        options.mostAccesses = kMostEstimatedAccesses;
    else if (options
                 .trace) // it cannot be sampled, and its start is often only the program's loading
        options.mostAccesses = options.trace->size();
    return options;
}

/// The few items with the largest counts, in their order.
template <typename Item, typename CountOf>
std::vector<Item> busiest(const std::vector<Item>& items, CountOf countOf)
{
    std::vector<std::size_t> positions(items.size());
    std::iota(positions.begin(), positions.end(), 0);
    std::ranges::stable_sort(positions, std::greater(),
                             [&](std::size_t at) { return std::invoke(countOf, items[at]); });
    positions.resize(std::min(positions.size(), kMostLocalityRows));
    std::ranges::sort(positions);
    std::vector<Item> kept(positions.size());
    std::ranges::transform(positions, kept.begin(), [&](std::size_t at) { return items[at]; });
    return kept;
}

} // namespace

Result<LocalityProfile> localityFor(const FigureRequest& request)
{
    return request.study.input().cached<LocalityProfile>(
        request.effort, request.progress, [&](const Progress& progress) {
            return profileLocality(request.study.nest(), *request.study.machine.as<Cpu>(),
                                   localityOptionsFor(request), progress);
        });
}

Result<BranchLocality> branchesFor(const FigureRequest& request)
{
    return request.study.input().cached<BranchLocality>(
        request.effort, request.progress, [&](const Progress& progress) {
            const Nest& nest = request.study.nest();
            return profileBranches(nest, localityOptionsFor(request), progress)
                .map([&](BranchLocality locality) {
                    for (BranchProfile& branch : locality.branches)
                        if (branch.loop)
                            branch.text = "for " + loopLabel(nest, *branch.loop);
                    return locality;
                });
        });
}

Figure figureCovering(Coverage coverage, const Message& what, const Study& study)
{
    const std::array subtitles{what, msg("%1, in samples of the run", what),
                               msg("%1, at the start of the run", what)};
    return {.title = msg("Nothing here reaches memory"),
            .source = sourceOfCount(coverage == Coverage::Whole),
            .subtitle = atSize(subtitles[static_cast<int>(coverage)], study)};
}

std::vector<ReferenceId> busiestReferences(const LocalityProfile& profile)
{
    std::vector<ReferenceId> ids;
    ids.reserve(profile.references.size());
    for (const auto& [id, own] : profile.references)
        ids.push_back(id);
    return busiest(ids, [&](ReferenceId id) { return profile.references.at(id).accesses; });
}

std::vector<BranchProfile> busiestBranches(const BranchLocality& locality)
{
    return busiest(locality.branches, &BranchProfile::runs);
}

std::vector<FigureKind> localityFigures()
{
    const auto fit = fitWith(Feature::Caches, FigureKind::Fit::Offered);
    const auto ofCode = [fit](const Study& study) {
        return study.trace ? FigureKind::Fit::None : fit(study);
    };
    const auto ofAll = [](auto* make) {
        return [make](const FigureRequest& request) { return make(request, std::nullopt); };
    };
    return {
        {"reuse-distance", msg("Reuse distances"), fit, ofAll(reuseFigure)},
        {"miss-ratio", msg("Miss ratio by cache size"), fit, ofAll(missRatioFigure)},
        {"line-use", msg("Use of fetched lines"), fit, lineUseFigure},
        {"strides", msg("Strides"), fit, strideFigure},
        {"addresses", msg("Address against time"), fit, ofAll(addressFigure)},
        {"branches", msg("Branch prediction"), ofCode, branchFigure},
        {"working-sets", msg("Working set of each loop"), ofCode, workingSetFigure},
        {"work-by-line", msg("Work by line"), ofCode, workByLineFigure},
    };
}

} // namespace tilescope::inline figures
