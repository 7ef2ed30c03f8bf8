#include "core/experiment/scores.h"

#include "core/model/accelerator/counts.h"
#include "core/model/accelerator/flatten.h"
#include "core/model/cpu/timing.h"
#include "core/model/gpu/counts.h"

#include <algorithm>

namespace tilescope::inline experiment {
namespace {

constexpr double kMillisecondsPerSecond = 1000;

Result<Scores> cacheScores(const Study& study, const Cpu& cpu, Effort effort,
                           const Progress& progress)
{
    const Result<CacheCounts> counts = (effort == Effort::Exact ? countCaches : estimateCaches)(
        study.nest(), cpu, {.causes = false, .inputs = study.experiment.inputs}, progress);
    if (!counts)
        return failureOf(counts);
    const Source source = sourceOfCount(counts->isExact);
    Scores scores;
    for (const LevelCounts& level : counts->levels)
        scores.push_back({level.name + "_misses", msg("%1 misses", level.name), source,
                          static_cast<double>(level.misses)});
    const auto lines = static_cast<double>(counts->levels.back().linesMoved());
    scores.push_back({"dram_bytes", msg("DRAM traffic in bytes"), source,
                      lines * static_cast<double>(cpu.levels.back().lineBytes)});
    scores.push_back({"predicted_ms", msg("predicted time in ms"), Source::Estimated,
                      predictTime(study.nest(), cpu, *counts).seconds * kMillisecondsPerSecond});
    return scores;
}

Result<Scores> warpScores(const Study& study, const Gpu& gpu, Effort effort,
                          const Progress& progress)
{
    const Result<WarpCounts> counts = countWarps(
        study.nest(), gpu, {study.experiment.inputs, effort == Effort::Estimate}, progress);
    if (!counts)
        return failureOf(counts);
    const Source source = sourceOfCount(counts->isExact);
    return Scores{
        {"sectors", msg("global sectors"), source, static_cast<double>(counts->global.sectors())},
        {"wavefronts", msg("shared wavefronts"), source,
         static_cast<double>(counts->shared.wavefronts())},
        {"dram_bytes", msg("DRAM traffic in bytes"), Source::Estimated,
         static_cast<double>(counts->traffic.dramBytes)}};
}

Result<Scores> acceleratorScores(const Study& study, const Accelerator& machine)
{
    const Result<Mapping> mapping = flatten(study.nest(), machine);
    if (!mapping)
        return failureOf(mapping);
    const AcceleratorCounts counts = countAccelerator(*mapping, machine);
    Scores scores;
    for (std::size_t level = machine.levels.size(); level-- > 0;) {
        const std::string& name = machine.levels[level].name;
        scores.push_back({name + "_words", msg("%1 traffic in words", name), Source::Simulated,
                          static_cast<double>(counts.levels[level].accesses())});
    }
    scores.push_back({"energy_pj", msg("energy in pJ"), Source::Simulated, counts.energyPj});
    scores.push_back(
        {"cycles", msg("cycles"), Source::Simulated, static_cast<double>(counts.cycles)});
    return scores;
}

} // namespace

Result<Scores> predictedScores(const Study& study, Effort effort, const Progress& progress)
{
    if (const auto* accelerator = study.machine.as<Accelerator>())
        return acceleratorScores(study, *accelerator);
    if (const Gpu* gpu = study.machine.as<Gpu>())
        return warpScores(study, *gpu, effort, progress);
    return cacheScores(study, *study.machine.as<Cpu>(), effort, progress);
}

Scores measuredScores(const Measurement& measurement)
{
    const Seconds& seconds = measurement.seconds;
    const Source source = sourceOfRun(measurement.isRecorded);
    Scores scores{
        {"measured_ms", msg("time in ms"), source, seconds.median * kMillisecondsPerSecond,
         std::pair(seconds.min * kMillisecondsPerSecond, seconds.max * kMillisecondsPerSecond)}};
    if (measurement.gflops > 0 && seconds.min > 0) {
        const double work = measurement.gflops * seconds.median;
        scores.insert(scores.begin(), {"gflops", msg("GFLOP/s"), source, measurement.gflops,
                                       std::pair(work / seconds.max, work / seconds.min), true});
    }
    if (measurement.verdict == Measurement::Verdict::Unverified)
        for (Score& score : scores)
            score.whyUnverified = msg("The result is unverified. %1", measurement.howChecked);
    return scores;
}

Message withVerdict(const Message& label, Measurement::Verdict verdict)
{
    if (verdict == Measurement::Verdict::Wrong)
        return msg("%1 (wrong result)", label);
    return verdict == Measurement::Verdict::Unverified ? msg("%1 (unverified)", label) : label;
}

void addBar(Figure& figure, std::size_t place, const Score& score)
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
