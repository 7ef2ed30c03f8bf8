// Spatial, equidistant and branch locality, and where the work lies.

#include "core/analysis/work.h"
#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/locality.h"
#include "core/figures/references.h"
#include "core/model/locality/work_shares.h"

#include <algorithm>
#include <cstdlib>

namespace tilescope::inline figures {
namespace {

constexpr std::int64_t kShownAccesses = 400;

/// A trace's regions lie so far apart that each would be drawn flat, so they are stacked instead.
std::int64_t plottedAddress(const Study& study, std::int64_t address)
{
    if (!study.trace)
        return address;
    const AddressTrace& trace = study.trace->trace();
    AddressTrace::Place place = trace.placeIn(address, address).value();
    while (place.region > 0)
        place.offsetBytes += trace.regions()[--place.region].drawnBytes;
    return place.offsetBytes;
}

} // namespace

std::string strideText(std::int64_t bytes)
{
    return (bytes < 0 ? "−" : "+") + bytesText(std::abs(bytes));
}

Result<Figure> lineUseFigure(const FigureRequest& request)
{
    const Result<LocalityProfile> profile = localityFor(request);
    if (!profile)
        return failureOf(profile);
    Figure figure = figureCovering(profile->coverage, msg("% used of each line"), request.study);
    figure.x.label = msg("reference that fetches the line");
    figure.y.label = msg("% used");
    const auto labels = referenceLabels(request.study);
    double mostWaste = 0;
    for (const ReferenceId id : busiestReferences(*profile)) {
        const FetchedLines& use = profile->references.at(id).lineUse;
        if (use.lines == 0)
            continue;
        const ReferenceLabel& label = labels.at(id);
        addRow(figure, msg("%1", code(label.text)), label.array, 100 * use.usedShare());
        const double waste = static_cast<double>(use.lines) - use.usedLines;
        if (use.usedShare() < 0.9 && waste > mostWaste) {
            mostWaste = waste;
            figure.title = msg("%1 uses %2 of each line that it fetches", code(label.text),
                               percentText(use.usedShare()));
        } else if (mostWaste == 0) {
            figure.title = msg("Fetched lines are used almost whole");
        }
    }
    return figure;
}

Result<Figure> strideFigure(const FigureRequest& request)
{
    const Result<LocalityProfile> profile = localityFor(request);
    if (!profile)
        return failureOf(profile);
    Figure figure = figureCovering(profile->coverage, msg("% of steps alike"), request.study);
    figure.x.label = msg("reference and stride");
    figure.y.label = msg("% of steps");
    const auto labels = referenceLabels(request.study);
    // The title reports an irregular stride or, failing that, the longest stride.
    std::pair<bool, std::int64_t> mostTelling{false, -1};
    for (const ReferenceId id : busiestReferences(*profile)) {
        const ReferenceProfile& own = profile->references.at(id);
        if (own.strides.empty())
            continue;
        const auto [stride, share] = own.commonestStride();
        const ReferenceLabel& label = labels.at(id);
        const MessageArgument name = code(label.text);
        addRow(figure, stride == 0 ? msg("%1 stays", name) : msg("%1 %2", name, strideText(stride)),
               label.array, 100 * share);
        const std::pair telling{!own.commonestStride().isSteady(), std::abs(stride)};
        if (telling <= mostTelling)
            continue;
        mostTelling = telling;
        figure.title = telling.first ? msg("%1 keeps to no stride", name)
                       : stride == 0
                           ? msg("Most steps stay on the same element")
                           : msg("%1 moves %2 at a step", name, bytesText(std::abs(stride)));
    }
    return figure;
}

Result<Figure> addressFigure(const FigureRequest& request, ChosenReference only)
{
    const Result<LocalityProfile> profile = localityFor(request);
    if (!profile)
        return failureOf(profile);
    Figure figure = figureCovering(Coverage::Whole, msg("the first accesses"), request.study);
    figure.kind = Figure::Kind::Points;
    figure.x.label = msg("accesses so far");
    figure.y.label = request.study.trace ? msg("address, without the gaps") : msg("address");
    const auto labels = referenceLabels(request.study);
    for (const auto& [id, own] : profile->references) {
        const std::int64_t start = only ? own.firstAccesses.front().position : 0;
        Series series{verbatim(labels.at(id).text), labels.at(id).array};
        for (const TimedAddress& access : own.firstAccesses) {
            if (access.position < start + kShownAccesses) {
                series.x.push_back(static_cast<double>(access.position));
                series.y.push_back(
                    static_cast<double>(plottedAddress(request.study, access.address)));
            }
        }
        if (!series.x.empty() && only.value_or(id) == id)
            figure.series.push_back(std::move(series));
    }
    if (!figure.series.empty())
        figure.title = msg("A steady stride draws a straight line");
    return figure;
}

Result<Figure> branchFigure(const FigureRequest& request)
{
    const Result<BranchLocality> locality = branchesFor(request);
    if (!locality)
        return failureOf(locality);
    Figure figure =
        figureCovering(locality->coverage, msg("% of outcomes predicted"), request.study);
    figure.title = msg("Nothing here branches");
    if (locality->branches.empty())
        return figure;
    figure.x.label = msg("branch");
    figure.y.label = msg("% predicted");
    figure.series = {{msg("predicted")}};
    for (const BranchProfile& branch : busiestBranches(*locality))
        addRow(figure, msg("%1", code(branch.text)), 100 * shareOf(branch.predicted, branch.runs));
    const BranchProfile& worst =
        *std::ranges::max_element(locality->branches, {}, [](const BranchProfile& branch) {
            return branch.runs - branch.predicted;
        });
    figure.title = msg("%1 is predicted %2 of the time", code(worst.text),
                       percentText(shareOf(worst.predicted, worst.runs)));
    return figure;
}

Result<Figure> workByLineFigure(const FigureRequest& request)
{
    const Nest& nest = *request.study.original;
    const std::map<int, double> shares =
        workSharesByLine(nest, request.study.experiment.inputs, request.progress);
    if (!request.progress.proceed(1))
        return cancelled();
    Figure figure =
        figureCovering(Coverage::Whole, msg("% of accesses and operations"), request.study);
    if (shares.empty())
        return figure;
    figure.source = sourceOfCount(countWork(nest).isExact);
    figure.x.label = msg("line of the program");
    figure.y.label = msg("% of the work");
    std::vector<std::pair<int, double>> rows(shares.begin(), shares.end());
    std::ranges::stable_sort(rows, std::greater(), &std::pair<int, double>::second);
    rows.resize(std::min(rows.size(), kMostLocalityRows));
    figure.series = {{msg("work")}};
    for (const auto& [line, share] : rows)
        addRow(figure, msg("line %1", line), 100 * share);
    figure.title = msg("Line %1 does %2 of the work", rows[0].first, percentText(rows[0].second));
    return figure;
}

} // namespace tilescope::inline figures
