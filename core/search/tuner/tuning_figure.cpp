#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/search/tuner/tuner.h"

namespace tilescope::inline search::inline tuner {

std::vector<Figure> tuningFigures(const Tuning& tuning, const Study& study)
{
    const TunedSchedule* best = tuning.best();
    if (!best)
        return {{.name = "tune", .title = msg("Searching…")}};
    Series tried{.name = msg("each schedule"), .isJoined = false};
    Series unverified{.name = msg("unverified"), .isJoined = false};
    Series record{.name = msg("the best so far")};
    for (const TunedSchedule& each : tuning.measured) {
        const Metric score = measuredScores(each.measurement).front();
        Series& points = score.whyUnverified.empty() ? tried : unverified;
        points.x.push_back(each.foundSeconds);
        points.y.push_back(score.value);
        const double before = record.y.empty() ? score.value : record.y.back();
        const double now =
            score.prefersHigh() ? std::max(before, score.value) : std::min(before, score.value);
        record.x.insert(record.x.end(), 2, each.foundSeconds);
        record.y.insert(record.y.end(), {before, now});
    }
    const Measurement& fastest = best->measurement;
    const Metric score = measuredScores(fastest).front();
    Figure figure{.name = "tune",
                  .kind = Figure::Kind::Lines,
                  .title = score.prefersHigh()
                               ? msg("The best so far runs at %1 GFLOP/s", roundedText(score.value))
                               : msg("The best so far takes %1 ms", roundedText(score.value)),
                  .source = score.source,
                  .subtitle = atSize(msg("%1 of %2 proposed schedules were run",
                                         tuning.measured.size(), tuning.proposed),
                                     study),
                  .x = {msg("seconds of searching")},
                  .y = {score.label},
                  .series = {record, tried, unverified},
                  .device = fastest.device};
    std::erase_if(figure.series, [](const Series& series) { return series.x.empty(); });
    if (const auto& library = fastest.library; library && library->gflops > 0) {
        const Message label = libraryLabel(*library, fastest.threads);
        figure.title = msg("The best so far reaches %1 of %2",
                           percentText(fastest.gflops / library->gflops), label);
        figure.markers.push_back({label, library->gflops});
    }
    figure.title = withVerdict(figure.title, fastest.verdict);
    figure.series.front().name = withVerdict(record.name, fastest.verdict);
    return {figure};
}

} // namespace tilescope::inline search::inline tuner
