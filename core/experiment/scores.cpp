#include "core/experiment/scores.h"

#include <algorithm>

namespace tilescope::inline experiment {

Result<Metrics> predictedScores(const Study& study, Effort effort, const Progress& progress)
{
    return study.model()->metrics({effort, false}, progress).map(scoresOf);
}

Metrics measuredScores(const Measurement& measurement)
{
    const Seconds& seconds = measurement.seconds;
    Metrics all;
    const MetricScope scope(all, sourceOfRun(measurement.isRecorded));
    if (measurement.gflops > 0 && seconds.min > 0) {
        const double work = measurement.gflops * seconds.median;
        scope.add("gflops", measurement.gflops, Metric::Unit::Gflops)
            .asScore("gflops", msg("GFLOP/s"))
            .spread = {work / seconds.max, work / seconds.min};
    }
    scope.add("measured_seconds", seconds.median, Metric::Unit::Seconds)
        .asScore("measured_ms", msg("time in ms"))
        .spread = {seconds.min, seconds.max};
    Metrics scores = scoresOf(all);
    if (measurement.verdict == Measurement::Verdict::Unverified)
        for (Metric& score : scores)
            score.whyUnverified = msg("The result is unverified. %1", measurement.howChecked);
    return scores;
}

Message withVerdict(const Message& label, Measurement::Verdict verdict)
{
    if (verdict == Measurement::Verdict::Wrong)
        return msg("%1 (wrong result)", label);
    return verdict == Measurement::Verdict::Unverified ? msg("%1 (unverified)", label) : label;
}

void addBar(Figure& figure, std::size_t place, const Metric& score)
{
    figure.series.resize(1);
    Series& bars = figure.series.front();
    bars.name = figure.y.label = score.label;
    figure.source = std::max(figure.source, score.source);
    bars.x.push_back(static_cast<double>(place));
    bars.y.push_back(score.value);
    if (score.spread) {
        bars.low.push_back(score.spread->first);
        bars.high.push_back(score.spread->second);
    }
}

} // namespace tilescope::inline experiment
