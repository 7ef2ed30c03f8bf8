#include "core/figures/occupancy.h"

#include "core/base/text.h"
#include "core/experiment/wording.h"
#include "core/model/gpu/occupancy.h"

#include <algorithm>
#include <set>

namespace tilescope::inline figures {
namespace {

/// The block that the figures are about.
struct Occupant {
    BlockNeeds needs;
    Gpu gpu;
    bool isCompiled = false; ///< The registers are the compiler's count.
    std::string tileSizes;
};

/// The run of the experiment as it stands, if a GPU's compiler reported on it.
const Trial* compiledTrial(const FigureRequest& request)
{
    const Experiment& now = request.study.experiment;
    const auto found = std::ranges::find_if(request.trials, [&](const Trial& trial) {
        const Experiment& then = trial.study->experiment;
        return !trial.measurement.registers.empty() && trial.study->has(Feature::Warps) &&
               then.program == now.program && then.schedule == now.schedule &&
               then.parametersAt(Scale::Real) == now.parametersAt(Scale::Real) &&
               then.machineAt(Scale::Real) == now.machineAt(Scale::Real);
    });
    return found == request.trials.end() ? nullptr : &*found;
}

/// The launch that really ran, if there is one, and otherwise the one on show.
Result<Occupant> occupantOf(const FigureRequest& request)
{
    const Trial* trial = compiledTrial(request);
    const Study study = trial ? onGpuOf(trial->measurement, *trial->study) : request.study;
    const Gpu& gpu = *study.machine.as<Gpu>();
    const Result<std::vector<Kernel>> kernels = planKernels(study.nest(), gpu.warpLanes);
    if (!kernels)
        return failureOf(kernels);
    if (kernels->empty())
        return badInput({}, msg("This program launches no kernel."));
    const std::size_t number = largestKernel(*kernels);
    Occupant occupant{estimateNeeds(study.nest(), (*kernels)[number], gpu), gpu,
                      trial && number < trial->measurement.registers.size(),
                      parametersText(scheduleParameters(study))};
    if (occupant.isCompiled)
        occupant.needs.registers = trial->measurement.registers[number];
    return occupant;
}

Figure occupancyFrame(const Occupant& occupant, Message what)
{
    if (occupant.isCompiled)
        what = msg("%1, as run", what);
    return {.title = headlineOf(occupancyOf(occupant.needs, occupant.gpu)),
            .source = sourceOfCount(occupant.isCompiled),
            .subtitle =
                occupant.tileSizes.empty() ? what : msg("%1, %2", what, occupant.tileSizes)};
}

Figure limitsOf(const Occupant& occupant)
{
    const Occupancy occupancy = occupancyOf(occupant.needs, occupant.gpu);
    Figure figure = occupancyFrame(occupant, msg("blocks per SM that each allows"));
    figure.x = {msg("resource")};
    figure.y = {msg("blocks per SM")};
    figure.currentX = 0;
    for (const Occupancy::Limit& limit : occupancy.limits)
        addRow(figure, describe(limit.resource, occupant.needs, occupant.gpu),
               static_cast<double>(limit.blocks));
    return figure;
}

/// Occupancy as one need goes from `step` to `most`, and the others stay.
Figure curveOf(const Occupant& occupant, std::int64_t BlockNeeds::* need, std::int64_t step,
               std::int64_t most, const Message& label, double unit = 1)
{
    Figure figure = occupancyFrame(occupant, msg("warps per SM"));
    figure.kind = Figure::Kind::Lines;
    figure.x = {label};
    figure.y = {msg("warps per SM")};
    figure.markers = {
        {msg("%1 slots", occupant.gpu.warpsPerSm), static_cast<double>(occupant.gpu.warpsPerSm)}};
    figure.currentX = static_cast<double>(occupant.needs.*need) / unit;

    std::set<std::int64_t> values{occupant.needs.*need};
    for (std::int64_t value = step; value <= most; value += step)
        values.insert(value);
    Series& curve = figure.series.emplace_back(Series{figure.y.label});
    BlockNeeds needs = occupant.needs;
    for (const std::int64_t value : values) {
        needs.*need = value;
        curve.x.push_back(static_cast<double>(value) / unit);
        curve.y.push_back(static_cast<double>(occupancyOf(needs, occupant.gpu).warpsPerSm()));
    }
    return figure;
}

constexpr std::int64_t kCurvePoints = 64;

Figure byThreads(const Occupant& occupant)
{
    const Gpu& gpu = occupant.gpu;
    return curveOf(occupant, &BlockNeeds::threads, gpu.warpLanes, gpu.threadsPerBlock,
                   msg("threads a block"));
}

Figure byRegisters(const Occupant& occupant)
{
    const int most = occupant.gpu.registersPerThread;
    return curveOf(occupant, &BlockNeeds::registers, ceilDiv(most, kCurvePoints), most,
                   msg("registers a thread"));
}

Figure bySharedMemory(const Occupant& occupant)
{
    constexpr double kBytesPerKib = 1024;
    const Gpu& gpu = occupant.gpu;
    return curveOf(occupant, &BlockNeeds::sharedBytes, ceilDiv(gpu.sharedBytesPerSm, kCurvePoints),
                   gpu.sharedBytesPerBlock, msg("KiB of shared memory a block"), kBytesPerKib);
}

} // namespace

std::vector<FigureKind> occupancyFigures()
{
    const auto kind = [](const char* name, const Message& label, Figure (*make)(const Occupant&)) {
        return FigureKind{
            .name = name,
            .label = label,
            .make = [make](const FigureRequest& request) { return occupantOf(request).map(make); },
            .usesTrials = true};
    };
    return {kind("occupancy", msg("Occupancy and its limits"), limitsOf),
            kind("occupancy-by-threads", msg("Occupancy by block size"), byThreads),
            kind("occupancy-by-registers", msg("Occupancy by registers"), byRegisters),
            kind("occupancy-by-shared", msg("Occupancy by shared memory"), bySharedMemory)};
}

} // namespace tilescope::inline figures
