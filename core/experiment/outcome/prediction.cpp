#include "core/experiment/outcome/prediction.h"

#include "core/analysis/work.h"
#include "core/base/text.h"
#include "core/ir/walk.h"
#include "core/machine/presets.h"
#include "core/model/cpu/counts.h"
#include "core/model/gpu/counts.h"

namespace tilescope::inline experiment::inline outcome {
namespace {

/// What the loads and stores themselves move, whatever the lines around them.
double accessedBytes(const Nest& nest, const CacheCounts& counts)
{
    std::map<ReferenceId, int> sizes;
    forEachExpr(nest.body, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference)
            sizes[expr.reference] = sizeBytes(expr.type);
    });
    double bytes = 0;
    for (const auto& [reference, size] : sizes)
        bytes += static_cast<double>(counts.accessesByReference[reference]) * size;
    return bytes;
}

Result<Prediction> cpuPrediction(const Trial& trial, Cpu cpu, const Progress& progress)
{
    const Study& study = *trial.study;
    cpu.cores = trial.measurement.threads;
    const Result<CacheCounts> counts = estimateCaches(
        study.nest(), cpu, {.causes = false, .inputs = study.experiment.inputs}, progress);
    if (!counts)
        return failureOf(counts);
    Prediction prediction{
        .source = sourceOfCount(counts->isExact),
        .flows = {{"L1", accessedBytes(study.nest(), *counts)}},
        .misses = {{counts->levels.front().misses, counts->levels.back().misses}}};
    for (std::size_t at = 0; at < cpu.levels.size(); ++at) {
        const auto lines = static_cast<double>(counts->levels[at].linesMoved());
        prediction.flows.push_back(
            {at + 1 == cpu.levels.size() ? "DRAM" : "L" + std::to_string(at + 2),
             lines * static_cast<double>(cpu.levels[at].lineBytes)});
    }
    return prediction;
}

Result<Prediction> gpuPrediction(const Study& study, const Gpu& gpu, const Progress& progress)
{
    return countWarps(study.nest(), gpu, {study.experiment.inputs, true}, progress)
        .map([&](const WarpCounts& counts) {
            // A wavefront takes the banks' whole width, however few of them it uses.
            const auto wavefronts = static_cast<double>(counts.shared.wavefronts());
            return Prediction{.flows = {{"Shared", wavefronts * gpu.banks * gpu.bankBytes},
                                        {"L2", static_cast<double>(counts.traffic.l2Bytes)},
                                        {"DRAM", static_cast<double>(counts.traffic.dramBytes)}}};
        });
}

Result<Prediction> trafficOf(const Trial& trial, const RunOptions& options,
                             const Progress& progress)
{
    const Machine& named = trial.study->machine;
    if (trial.measurement.ranOnGpu) {
        const Study study = onGpuOf(trial.measurement, *trial.study);
        const Gpu* gpu = study.machine.as<Gpu>();
        return gpuPrediction(study, gpu ? *gpu : Gpu(), progress);
    }
    if (!options.via.empty() && named.as<Cpu>() != nullptr)
        return cpuPrediction(trial, *named.as<Cpu>(), progress);
    return cpuPrediction(trial, *hostMachine().as<Cpu>(), progress);
}

} // namespace

Result<Prediction> predictionOf(const Trial& trial, const RunOptions& options,
                                const Progress& progress)
{
    return trafficOf(trial, options, progress).map([&](Prediction prediction) {
        const Nest& original = *trial.study->original;
        prediction.operations = static_cast<double>(countWork(original).operations);
        forEach<Statement>(original.body, [&](const Statement& statement) {
            prediction.usesDoubles |= statement.target.type == ScalarType::F64;
        });
        std::erase_if(prediction.flows,
                      [](const Prediction::Flow& flow) { return flow.bytes <= 0; });
        return prediction;
    });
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
