// What a GPU's warps ask of memory: by level and array, by request and over time; and idle lanes.

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/figures/occupancy.h"
#include "core/ir/walk.h"
#include "core/model/gpu/gpu_model.h"
#include "core/model/gpu/line_figures.h"
#include "core/model/gpu/playback/playback.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace tilescope::inline figures {
namespace {

constexpr std::size_t kMostWarpRows = 8;
constexpr std::size_t kLongestReference = 32;

const Gpu& gpuOf(const Study& study)
{
    return *study.machine.as<Gpu>();
}

/// Of the scheduled nest, or of another one.
Result<WarpCounts> warpCountsFor(const FigureRequest& request,
                                 const std::shared_ptr<const Nest>& other = nullptr)
{
    return GpuModel(request.study.input(other)).counts(request.effort, request.progress);
}

/// Adds to the bar at `x`, in the colour of `array` or, for a buffer, of its original array.
void stack(Figure& figure, double x, const Nest& nest, ArrayId array, double amount)
{
    if (amount > 0)
        stackOnBar(figure, x, nest.arrays[nest.originalOf(array)].name, amount);
}

/// Adds a row of bars, with each array's amount.
void addArrayRow(Figure& figure, const Message& label, const Nest& nest, const WarpCounts& counts,
                 const std::function<std::int64_t(const ArrayCounts&)>& amountOf)
{
    for (const ArrayCounts& array : counts.arrays)
        stack(figure, static_cast<double>(figure.x.categories.size()), nest, array.array,
              static_cast<double>(amountOf(array)));
    figure.x.categories.push_back(label);
}

bool stagesInShared(const std::string& step)
{
    return lowerCase(step).starts_with("stage") && mentions(lowerCase(step), "shared");
}

Message stagingTitle(const MemoryCounts& direct, const MemoryCounts& staged)
{
    const double gain = shareOf(direct.sectors(), staged.sectors());
    if (gain >= 1.5)
        return msg("Staging cuts global traffic %1", timesText(gain));
    if (gain > 1.02)
        return msg("Staging cuts global traffic by %1", percentText(1 - 1 / gain));
    return gain > 0 && gain < 0.98
               ? msg("Staging adds %1 to global traffic", percentText(1 / gain - 1))
               : msg("Staging saves no traffic here");
}

Result<Figure> staging(const FigureRequest& request)
{
    const Study& study = request.study;
    std::vector<std::string> steps = appliedSteps(study);
    std::erase_if(steps, stagesInShared);
    // Steps on the buffers that are now gone fail, and so are skipped too.
    const Result<Scheduled> direct =
        applySchedule(*study.original, joined(steps, "\n"), study.parameters, study.machine,
                      {.proves = false, .findsRepairs = false}, request.progress);
    if (!direct)
        return failureOf(direct);
    const Result<WarpCounts> before = warpCountsFor(request, direct->nest);
    const Result<WarpCounts> after = before ? warpCountsFor(request) : before;
    if (!after)
        return failureOf(after);

    Figure figure{.title = stagingTitle(before->global, after->global),
                  .source = sourceOfCount(before->isExact && after->isExact),
                  .subtitle = atSize(msg("sectors"), study),
                  .x = {msg("variant")},
                  .y = {msg("sectors")},
                  .currentX = 1};
    const auto sectors = [](const ArrayCounts& array) { return array.counts.sectors(); };
    addArrayRow(figure, msg("Direct"), *direct->nest, *before, sectors);
    addArrayRow(figure, msg("Staged"), study.nest(), *after, sectors);
    return figure;
}

/// A title that names the level which serves the most bytes.
Message trafficTitle(const WarpCounts& counts, const Gpu& gpu)
{
    const std::int64_t shared =
        saturatedProduct(counts.shared.wavefronts(), std::int64_t{gpu.banks} * gpu.bankBytes);
    const std::int64_t global = saturatedProduct(counts.global.sectors(), gpu.sectorBytes);
    if (global == 0)
        return msg("Nothing touches global memory");
    if (shared > global)
        return msg("Shared memory serves %1 of the traffic",
                   percentText(shareOf(shared, saturatedSum(shared, global))));
    const std::int64_t inL1 = global - counts.traffic.l2Bytes;
    const std::int64_t inL2 = counts.traffic.l2Bytes - counts.traffic.dramBytes;
    if (counts.traffic.dramBytes >= std::max(inL1, inL2))
        return msg("%1 of the global traffic reaches DRAM",
                   percentText(shareOf(counts.traffic.dramBytes, global)));
    return msg("%1 catches %2 of the global traffic", inL1 >= inL2 ? msg("L1") : msg("L2"),
               percentText(shareOf(std::max(inL1, inL2), global)));
}

Result<Figure> trafficByLevel(const FigureRequest& request)
{
    const Study& study = request.study;
    const Gpu& gpu = gpuOf(study);
    const Result<WarpCounts> counts = warpCountsFor(request);
    if (!counts)
        return failureOf(counts);
    Figure figure{.title = trafficTitle(*counts, gpu),
                  .source = Source::Estimated,
                  .subtitle = atSize(msg("bytes that each level serves"), study),
                  .x = {msg("level")},
                  .y = {msg("bytes")}};
    const auto addLevel = [&](const Message& label, const auto& amountOf) {
        addArrayRow(figure, label, study.nest(), *counts, amountOf);
    };
    if (counts->shared.wavefronts() > 0)
        addLevel(msg("Shared"), [&](const ArrayCounts& array) {
            return saturatedProduct(array.counts.wavefronts(),
                                    std::int64_t{gpu.banks} * gpu.bankBytes);
        });
    addLevel(msg("L1"), [&](const ArrayCounts& array) {
        return saturatedProduct(array.counts.sectors(), gpu.sectorBytes);
    });
    addLevel(msg("L2"), [](const ArrayCounts& array) { return array.traffic.l2Bytes; });
    addLevel(msg("DRAM"), [](const ArrayCounts& array) { return array.traffic.dramBytes; });
    return figure;
}

/// The sectors or the wavefronts of a reference, divided by the fewest that could serve it.
double excessOf(const ReferenceCounts& reference)
{
    const WarpTally& tally = reference.tally;
    return shareOf(tally.cost(), tally.cost() - tally.conflicts - tally.excessSectors);
}

/// Unrolling and inlining copy a kernel's references. This sums those of one line, array and kind.
std::vector<ReferenceCounts> summedByLine(const std::vector<ReferenceCounts>& references)
{
    std::vector<ReferenceCounts> sums;
    for (const ReferenceCounts& reference : references) {
        const auto same = std::ranges::find_if(sums, [&](const ReferenceCounts& sum) {
            return sum.line == reference.line && sum.array == reference.array &&
                   sum.kind == reference.kind;
        });
        if (same == sums.end())
            sums.push_back(reference);
        else
            same->tally.add(reference.tally);
    }
    return sums;
}

/// Adds a row for each reference to one kind of memory, or for the worst ones if there are many.
/// Returns the worst reference, if there is any.
std::optional<ReferenceCounts> addReferenceRows(Figure& figure, const Nest& nest,
                                                const WarpCounts& counts, bool isShared)
{
    const bool isWritten = hasLaunch(nest.body);
    std::vector<ReferenceCounts> rows =
        isWritten ? summedByLine(counts.references) : counts.references;
    std::erase_if(rows, [&](const ReferenceCounts& row) {
        return row.isShared != isShared || row.kind == RequestKind::Constant || row.tally.runs == 0;
    });
    if (rows.empty())
        return std::nullopt;
    if (rows.size() > kMostWarpRows) {
        std::ranges::stable_sort(rows, std::greater(), excessOf);
        rows.resize(kMostWarpRows);
    }
    for (const ReferenceCounts& row : rows) {
        // The text tells two loads of one array apart, or a number if it is too long to read.
        const auto isAlike = [&](const ReferenceCounts& other) {
            return other.array == row.array && other.kind == row.kind;
        };
        std::string text = nest.arrays[row.array].name;
        const bool isAmbiguous = std::ranges::count_if(rows, isAlike) > 1;
        if (isAmbiguous && !isWritten)
            text =
                row.text.size() <= kLongestReference
                    ? row.text
                    : fmt::format("{} ({})", text,
                                  1 + std::count_if(&std::as_const(rows).front(), &row, isAlike));
        const MessageArgument name =
            isAmbiguous && isWritten ? msg("%1, line %2", code(text), row.line) : code(text);
        stack(figure, static_cast<double>(figure.x.categories.size()), nest, row.array,
              shareOf(row.tally.cost(), row.tally.runs));
        figure.x.categories.push_back(row.kind == RequestKind::Atomic  ? msg("Atomic %1", name)
                                      : row.kind == RequestKind::Store ? msg("Store %1", name)
                                                                       : msg("Load %1", name));
    }
    return std::ranges::max(rows, {}, excessOf);
}

/// Requests with few active lanes are cheap only because they do so little, which is no praise.
std::optional<Message> fewLanesTitle(const WarpTally& requests, const Study& study)
{
    constexpr double kFewLanes = 0.25;
    const Gpu& gpu = gpuOf(study);
    const bool hasOneLane = gpu.warpLanes > 1 && requests.activeLanes <= requests.runs;
    if (requests.activeShare(gpu) > kFewLanes && !hasOneLane)
        return std::nullopt;
    return msg("Requests use only %1 of a warp's %2 lanes",
               roundedText(shareOf(requests.activeLanes, requests.runs)), gpu.warpLanes);
}

Result<Figure> costOfRequests(const FigureRequest& request, bool isShared)
{
    const Nest& nest = request.study.nest();
    const Result<WarpCounts> counts = warpCountsFor(request);
    if (!counts)
        return failureOf(counts);
    const Message what = isShared ? msg("wavefronts a request") : msg("sectors a request");
    Figure figure{.source = sourceOfCount(counts->isExact),
                  .subtitle = atSize(what, request.study),
                  .x = {msg("reference")},
                  .y = {what}};
    const std::optional<ReferenceCounts> worst = addReferenceRows(figure, nest, *counts, isShared);
    if (!worst) {
        figure.title =
            isShared ? msg("Nothing touches shared memory") : msg("Nothing touches global memory");
    } else if (const auto idle =
                   fewLanesTitle((isShared ? counts->shared : counts->global).all(), request.study);
               idle && excessOf(*worst) < kNoticeableExcess) {
        figure.title = *idle;
    } else if (excessOf(*worst) < kNoticeableExcess) {
        figure.title = isShared ? msg("The banks do not conflict") : msg("Requests are coalesced");
    } else {
        const MessageArgument array = code(nest.arrays[worst->array].name);
        const std::string times = timesText(excessOf(*worst));
        figure.title = isShared ? msg("Bank conflicts slow %1 %2", array, times)
                                : msg("%1 moves %2 the sectors it needs", array, times);
    }
    return figure;
}

Result<Figure> requestsOverTime(const FigureRequest& request)
{
    constexpr std::int64_t kColumns = 64;
    const Study& study = request.study;
    const Result<Timeline> timeline =
        WarpModel::make(study.nest(), gpuOf(study), study.experiment.inputs, kPlaybackSteps,
                        request.progress)
            .and_then([&](const WarpModel& model) {
                return timelineOf(model, &WarpTally::runs, kColumns, request.progress);
            });
    const Result<WarpCounts> counts = warpCountsFor(request);
    if (!timeline || !counts)
        return timeline ? failureOf(counts) : failureOf(timeline);
    const std::int64_t shared = counts->shared.all().runs;
    const std::int64_t global = counts->global.all().runs;
    Figure figure{.kind = Figure::Kind::Columns,
                  .title = shared == 0
                               ? msg("%1 requests go to global memory", withCommas(global))
                               : msg("%1 of the requests stay in shared memory",
                                     percentText(shareOf(shared, shared + global +
                                                                     counts->constant.requests))),
                  .source = timeline->source,
                  .subtitle = atSize(msg("requests over time"), study),
                  .x = {msg("instructions so far")},
                  .y = {msg("requests")},
                  .followsPlayback = true};
    for (const Timeline::Stretch& stretch : timeline->stretches)
        for (ArrayId array = 0; array < std::ssize(stretch.amounts); ++array)
            stack(figure, static_cast<double>(stretch.begin + stretch.end) / 2, study.nest(), array,
                  stretch.amounts[array]);
    return figure;
}

/// A written kernel has a row for each line, or for those that leave the most lanes idle.
void addLineRows(Figure& figure, const WarpCounts& counts)
{
    std::vector<LineCounts> rows = counts.lines;
    std::ranges::stable_sort(rows, {}, &LineCounts::activeLanes);
    rows.resize(std::min(rows.size(), kMostWarpRows));
    std::ranges::sort(rows, {}, &LineCounts::line);
    figure.x = {msg("source line")};
    for (const LineCounts& row : rows)
        addRow(figure, msg("Line %1", row.line), row.activeLanes());
}

Result<Figure> activeLanes(const FigureRequest& request)
{
    const Study& study = request.study;
    const int lanes = gpuOf(study).warpLanes;
    const Result<WarpCounts> counts = warpCountsFor(request);
    if (!counts)
        return failureOf(counts);
    const WarpTally& all = counts->instructions;
    const double busy = all.activeShare(gpuOf(study));
    Figure figure{.title = busy == 1 ? msg("Every lane is busy")
                                     : msg("%1 of the lanes stand idle", percentText(1 - busy)),
                  .source = sourceOfCount(counts->isExact),
                  .subtitle = atSize(msg("active lanes a warp"), study),
                  .x = {msg("statement")},
                  .y = {msg("active lanes")},
                  .markers = {{msg("%1 lanes", lanes), static_cast<double>(lanes)}}};
    if (all.runs == 0)
        figure.title = msg("No warp runs");
    else if (counts->branches.divergent > 0)
        figure.title = msg("Divergence idles %1 of the lanes", percentText(1 - busy));

    if (hasLaunch(study.nest().body)) {
        addLineRows(figure, *counts);
        return figure;
    }
    std::vector<StatementCounts> rows = counts->byStatement;
    std::erase_if(rows, [](const StatementCounts& row) { return row.tally.runs == 0; });
    rows.resize(std::min(rows.size(), kMostWarpRows));
    for (const StatementCounts& row : rows) {
        stack(figure, static_cast<double>(figure.x.categories.size()), study.nest(), row.target,
              shareOf(row.tally.activeLanes, row.tally.runs));
        figure.x.categories.push_back(msg("%1", code(row.name)));
    }
    return figure;
}

/// Whether neighbouring lanes skip words of shared memory, which is what causes bank conflicts. It
/// stays true once padding has removed the conflicts, so that their chart stays in view.
bool stridesOverBanks(const Study& study)
{
    const Result<WarpProgram> program = lowerToWarps(study.nest(), gpuOf(study));
    return program && std::ranges::any_of(program->instructions, [&](const Instruction& request) {
               Point point(program->variableCount);
               const std::int64_t first = request.address.evaluate(point);
               point[kLaneVariable] = 1;
               return request.isShared &&
                      std::abs(request.address.evaluate(point) - first) > request.bytesPerLane;
           });
}

/// A written kernel does not count, since its active lanes stand beside its lines.
bool hasBranches(const Study& study)
{
    bool found = false;
    forEach<If>(study.original->body, [&](const If&) { found = true; });
    return found && !hasLaunch(study.original->body);
}

bool isStaged(const Study& study)
{
    return std::ranges::any_of(appliedSteps(study), stagesInShared);
}

bool usesShared(const Study& study)
{
    return std::ranges::count(study.nest().arrays, Space::Shared, &Array::space) > 0;
}

using StudyTest = std::function<bool(const Study&)>;

/// A figure's fit on a GPU, from when it applies at all and when it is featured.
std::function<FigureKind::Fit(const Study&)> fitOnGpu(const StudyTest& applies,
                                                      const StudyTest& isFeatured)
{
    return [applies, isFeatured](const Study& study) {
        if (!study.has(Feature::Warps) || !applies(study))
            return FigureKind::Fit::None;
        return isFeatured(study) ? FigureKind::Fit::Featured : FigureKind::Fit::Offered;
    };
}

} // namespace

std::vector<FigureKind> warpFigures()
{
    const auto always = [](const Study&) { return true; };
    const auto never = [](const Study&) { return false; };
    // Two are featured at most, which leaves room for the measured speed.
    const auto diverges = [](const Study& study) {
        return hasBranches(study) && !stridesOverBanks(study);
    };
    std::vector<FigureKind> kinds{
        {"staging", msg("Sectors with and without staging"), fitOnGpu(isStaged, always), staging},
        {"sectors-per-request", msg("Sectors per request"), fitOnGpu(always, std::not_fn(isStaged)),
         [](const FigureRequest& request) { return costOfRequests(request, false); }},
        {"bank-conflicts", msg("Bank conflicts"), fitOnGpu(usesShared, stridesOverBanks),
         [](const FigureRequest& request) { return costOfRequests(request, true); }},
        {"active-lanes", msg("Active lanes"), fitOnGpu(always, diverges), activeLanes},
        {"gpu-traffic", msg("Traffic by level and array"), fitOnGpu(always, never), trafficByLevel},
        {"requests-over-time", msg("Requests over time"), fitOnGpu(always, never),
         requestsOverTime}};
    for (FigureKind& kind : occupancyFigures()) {
        kind.fit = fitOnGpu(always, [isMain = kind.name == "occupancy"](const Study& study) {
            return isMain && !hasBranches(study) && !stridesOverBanks(study);
        });
        kinds.push_back(std::move(kind));
    }
    return kinds;
}

} // namespace tilescope::inline figures
