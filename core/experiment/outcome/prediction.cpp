#include "core/experiment/outcome/prediction.h"

#include "core/analysis/work.h"
#include "core/base/text.h"
#include "core/ir/walk.h"
#include "core/machine/presets.h"
#include "core/schedule/machine_limits.h"

namespace tilescope::inline experiment::inline outcome {
namespace {

/// The machine that a trial really ran on, as far as it is known.
Machine machineOfRun(const Trial& trial, const RunOptions& options)
{
    if (trial.measurement.ranOnGpu)
        return {"", gpuOf(onGpuOf(trial.measurement, *trial.study).machine)};
    const bool isNamed = !options.via.empty() && trial.study->has(Feature::Caches);
    Machine machine = isNamed ? trial.study->machine : hostMachine();
    std::get<Cpu>(machine.hardware).cores = trial.measurement.threads;
    return machine;
}

} // namespace

Result<Prediction> predictionOf(const Trial& trial, const RunOptions& options,
                                const Progress& progress)
{
    ModelInput input = trial.study->input();
    input.machine = machineOfRun(trial, options);
    const Result<Metrics> metrics = makeModel(input)->metrics({Effort::Estimate, false}, progress);
    if (!metrics)
        return failureOf(metrics);

    const Nest& original = *trial.study->original;
    const Work work = countWork(original);
    const Measurement& run = trial.measurement;
    // Where the text does not tell the operations exactly, the roofline must count those that the
    // run's speed counts.
    Prediction prediction{.source = findMetric(*metrics, "dram_bytes")->source,
                          .operations = work.isExact && !hasLaunch(original.body)
                                            ? static_cast<double>(work.operations)
                                            : run.gflops * 1e9 * run.seconds.median};
    forEach<Statement>(original.body, [&](const Statement& statement) {
        prediction.usesDoubles |= statement.target.type == ScalarType::F64;
    });
    for (const Metric& metric : *metrics) {
        if (!metric.servingLevel.empty() && metric.value > 0)
            prediction.flows.push_back({metric.servingLevel, metric.value});
    }
    Metrics misses = scoresOf(*metrics);
    std::erase_if(misses, [](const Metric& score) { return score.unit != Metric::Unit::Misses; });
    if (!misses.empty())
        prediction.misses = {{*misses.front().count, *misses.back().count}};
    return prediction;
}

std::vector<Finding> missFindings(const Prediction& prediction, const Measurement& measurement)
{
    if (!prediction.misses)
        return {};
    const auto countsText = [](const Measurement::Counters& counts) {
        return msg("%1 in L1, %2 in the last cache", withCommas(counts.l1Misses),
                   withCommas(counts.lastLevelMisses));
    };
    const Message predicted = countsText(*prediction.misses);
    return {{msg("Misses"), prediction.source == Source::Simulated
                                ? msg("%1, simulated from cold caches.", predicted)
                                : msg("%1, estimated from cold caches.", predicted)},
            {msg("Counters"),
             measurement.counters
                 ? msg("%1, measured with warm caches and prefetchers; L1 counts only reads.",
                       countsText(*measurement.counters))
                 : msg("This system offers no hardware miss counters to compare with. Virtual "
                       "machines often hide them.")}};
}

} // namespace tilescope::inline experiment::inline outcome
