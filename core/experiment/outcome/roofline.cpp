#include "core/experiment/outcome/roofline.h"

#include "core/base/text.h"
#include "core/experiment/scores.h"
#include "core/experiment/wording.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tilescope::inline experiment::inline outcome {
namespace {

/// The probes and the model are both inexact, and a compiler merges some loads.
constexpr double kRoofSlack = 1.25;

std::optional<Roof> roofAt(const Prediction& prediction, const Ceilings& ceilings,
                           const std::string& level)
{
    const std::vector<Roof> roofs = roofsOver(prediction, ceilings);
    const auto found = std::ranges::find(roofs, level, &Roof::level);
    return found == roofs.end() ? std::nullopt : std::optional(*found);
}

/// The share of a level's bandwidth that the run reaches. It is defined even with no arithmetic.
double shareOfBandwidth(const RooflineRun& run, const Ceilings::Level& level)
{
    const auto& flows = run.prediction.flows;
    const auto flow = std::ranges::find(flows, level.name, &Prediction::Flow::level);
    return flow == flows.end() ? 0
                               : flow->bytes / run.trial.measurement.seconds.median / 1e9 /
                                     level.gigabytesPerSecond;
}

/// What sets a variant apart from the one that ran before it, in a few words.
Message changeFrom(const Trial* before, const Trial& now)
{
    const Study& study = *now.study;
    const std::vector<std::string> steps = appliedSteps(study);
    if (before != nullptr && before->study->experiment.program != study.experiment.program)
        return msg("new program");
    const auto earlier =
        before != nullptr ? appliedSteps(*before->study) : std::vector<std::string>();
    if (steps.empty() && (before == nullptr || !earlier.empty()))
        return msg("no schedule");
    if (before == nullptr)
        return msg("first run");
    for (const std::string& step : steps)
        if (std::ranges::count(earlier, step) == 0)
            return msg("+ %1", step);
    for (const std::string& step : earlier)
        if (std::ranges::count(steps, step) == 0)
            return msg("− %1", step);
    Parameters changed = study.parameters;
    std::erase_if(changed, [&](const Parameter& parameter) {
        return valueOf(before->study->parameters, parameter.name) == parameter.value;
    });
    if (!changed.empty())
        return verbatim(parametersText(changed));
    return before->measurement.threads == now.measurement.threads
               ? msg("run again")
               : msg("threads: %1", now.measurement.threads);
}

Series pointsOf(std::span<const RooflineRun> runs, const Ceilings& ceilings,
                const std::string& level)
{
    Series points{.name = msg("Your runs"), .isJoined = false};
    const Trial* before = nullptr;
    for (const RooflineRun& run : runs) {
        const Message label = changeFrom(std::exchange(before, &run.trial), run.trial);
        const Measurement& measurement = run.trial.measurement;
        const std::optional<Roof> roof = roofAt(run.prediction, ceilings, level);
        if (!roof || measurement.gflops <= 0)
            continue;
        points.x.push_back(roof->operationsPerByte);
        points.y.push_back(measurement.gflops);
        points.labels.push_back(withVerdict(label, measurement.verdict));
    }
    return points;
}

/// The chosen level comes first, so that it is the solid line. Only it continues along the peak.
void addRoofs(Figure& figure, const Ceilings& ceilings, double peak, const std::string& chosen,
              const Series& points)
{
    std::vector<Ceilings::Level> levels = ceilings.levels;
    double least = peak / levels.front().gigabytesPerSecond / 4;
    double most = peak / levels.back().gigabytesPerSecond * 4;
    for (const double x : points.x) {
        least = std::min(least, x / 2);
        most = std::max(most, x * 2);
    }
    std::ranges::stable_partition(levels, [&](const auto& level) { return level.name == chosen; });
    for (const Ceilings::Level& level : levels) {
        const double bandwidth = level.gigabytesPerSecond;
        Series roof{.name = msg("%1 %2 GB/s", level.name, withCommas(std::llround(bandwidth))),
                    .x = {least, peak / bandwidth},
                    .y = {least * bandwidth, peak}};
        if (level.name == chosen) {
            roof.x.push_back(most);
            roof.y.push_back(peak);
        }
        figure.series.push_back(std::move(roof));
    }
}

} // namespace

double peakOf(const Ceilings& ceilings, bool usesDoubles)
{
    return usesDoubles ? ceilings.doubleGflops : ceilings.floatGflops;
}

std::vector<Roof> roofsOver(const Prediction& prediction, const Ceilings& ceilings)
{
    std::vector<Roof> roofs;
    for (const Prediction::Flow& flow : prediction.flows) {
        const auto level = std::ranges::find(ceilings.levels, flow.level, &Ceilings::Level::name);
        const double intensity = prediction.operations / flow.bytes;
        if (level != ceilings.levels.end())
            roofs.push_back({flow.level, intensity, intensity * level->gigabytesPerSecond});
    }
    return roofs;
}

std::string tightestLevel(const RooflineRun& run, const Ceilings& ceilings)
{
    return std::ranges::max(ceilings.levels, {},
                            [&](const Ceilings::Level& level) {
                                const double share = shareOfBandwidth(run, level);
                                return share > kRoofSlack ? -share : share;
                            })
        .name;
}

Message limitOf(const RooflineRun& run, const Ceilings& ceilings, const std::string& level)
{
    const std::optional<Roof> roof = roofAt(run.prediction, ceilings, level);
    if (!roof)
        return msg("The kernel draws nothing from %1", level);
    const double share =
        shareOfBandwidth(run, *std::ranges::find(ceilings.levels, level, &Ceilings::Level::name));
    if (share > kRoofSlack)
        return msg("The kernel beats the roof of %1, so it draws less from there than predicted",
                   level);
    if (share >= 1)
        return msg("The kernel runs at the roof of %1: only less traffic can speed it up", level);
    if (!run.trial.measurement.isWorkKnown)
        return msg("The kernel uses %1 of the bandwidth of %2", percentText(share), level);
    if (run.prediction.operations <= 0)
        return msg("The kernel only moves data, at %1 of the bandwidth of %2", percentText(share),
                   level);
    const double peak = peakOf(ceilings, run.prediction.usesDoubles);
    if (roof->gflops >= peak)
        return msg("%1 is fast enough, and the kernel reaches %2 of the peak", level,
                   percentText(run.trial.measurement.gflops / peak));
    return msg("%1 allows %2 GFLOP/s, and the kernel reaches %3 of that", level,
               roundedText(roof->gflops), percentText(share));
}

Figure rooflineFigure(const Ceilings& ceilings, std::span<const RooflineRun> runs,
                      const RooflineRun* subject, const std::string& level)
{
    const bool usesDoubles = subject != nullptr && subject->prediction.usesDoubles;
    const double peak = peakOf(ceilings, usesDoubles);
    const std::string peakText = withCommas(std::llround(peak));
    Figure figure{
        .name = "roofline",
        .kind = Figure::Kind::Lines,
        .source = sourceOfRun(ceilings.isRecorded),
        .subtitle = msg("the bytes are predicted"),
        .x = {msg("operations per byte from %1", level), true},
        .y = {msg("GFLOP/s"), true},
        .markers = {{usesDoubles ? msg("double peak %1", peakText) : msg("float peak %1", peakText),
                     peak}},
        .device = ceilings.device};
    if (!ceilings.isGpu)
        figure.subtitle = ceilings.threads == 1
                              ? msg("one thread; %1", figure.subtitle)
                              : msg("%1 threads; %2", ceilings.threads, figure.subtitle);
    const Series points = pointsOf(runs, ceilings, level);
    addRoofs(figure, ceilings, peak, level, points);
    if (!points.x.empty())
        figure.series.push_back(points);

    if (subject == nullptr) {
        const Ceilings::Level& last = ceilings.levels.back();
        figure.title = msg("To reach the peak, a kernel needs %1 operations per byte from %2",
                           roundedText(peak / last.gigabytesPerSecond), last.name);
        return figure;
    }
    figure.title =
        withVerdict(limitOf(*subject, ceilings, level), subject->trial.measurement.verdict);
    if (const std::optional<Roof> roof = roofAt(subject->prediction, ceilings, level)) {
        figure.currentX = roof->operationsPerByte;
        figure.currentY = subject->trial.measurement.gflops;
    }
    return figure;
}

Figure latencyFigure(const Ceilings& ceilings)
{
    Series curve{.name = msg("ns a load")};
    for (const Ceilings::Latency& latency : ceilings.latencies) {
        curve.x.push_back(static_cast<double>(latency.bytes));
        curve.y.push_back(latency.nanoseconds);
    }
    Figure figure{.name = "latency",
                  .kind = Figure::Kind::Lines,
                  .title = msg("A load waits %1 ns in L1, and %2 ns in DRAM",
                               roundedText(curve.y.front()), roundedText(curve.y.back())),
                  .source = sourceOfRun(ceilings.isRecorded),
                  .subtitle = msg("ns for each step of a pointer chase"),
                  .x = {msg("bytes that the pointers range over"), true},
                  .y = {curve.name, true},
                  .series = {curve},
                  .device = ceilings.device};
    for (const Ceilings::Level& level : ceilings.levels)
        if (level.sizeBytes > 0)
            figure.markers.push_back(
                {verbatim(level.name), static_cast<double>(level.sizeBytes), true});
    return figure;
}

} // namespace tilescope::inline experiment::inline outcome
