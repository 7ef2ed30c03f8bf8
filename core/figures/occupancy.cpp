#include "core/figures/occupancy.h"

#include "core/experiment/wording.h"
#include "core/model/gpu/occupancy.h"

#include <algorithm>
#include <set>

namespace tilescope::inline figures {
namespace {

/// The block that the figures are about.
struct OccupancyInput {
    BlockNeeds needs;
    Gpu gpu;
    bool isCompiled = false; ///< The registers are the compiler's count.
    std::string tileSizes;
    std::int64_t gridThreads = 0;
};

/// The real run of the current experiment, if the GPU compiler reported its registers.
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
Result<OccupancyInput> occupancyInputOf(const FigureRequest& request)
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
    OccupancyInput input{estimateNeeds(study.nest(), (*kernels)[number], gpu), gpu,
                         trial && number < trial->measurement.registers.size(),
                         parametersText(tuningParameters(study)),
                         (*kernels)[number].threadCount() * countOf((*kernels)[number].grid)};
    if (input.isCompiled)
        input.needs.registers = trial->measurement.registers[number];
    return input;
}

Figure occupancyFrame(const OccupancyInput& input, Message what)
{
    if (input.isCompiled)
        what = msg("%1, as run", what);
    // What an SM could hold is beside the point if the launch has only one warp to give it.
    const Message title =
        input.gridThreads == 1 ? msg("Only one thread runs on the whole GPU")
        : input.gridThreads == input.needs.threads && input.gridThreads <= input.gpu.warpLanes
            ? msg("Only one warp runs on the whole GPU")
            : headlineOf(occupancyOf(input.needs, input.gpu));
    return {.title = title,
            .source = sourceOfCount(input.isCompiled),
            .subtitle = input.tileSizes.empty() ? what : msg("%1, %2", what, input.tileSizes)};
}

Figure limitsOf(const OccupancyInput& input)
{
    const Occupancy occupancy = occupancyOf(input.needs, input.gpu);
    Figure figure = occupancyFrame(input, msg("blocks per SM that each allows"));
    figure.x = {msg("resource")};
    figure.y = {msg("blocks per SM")};
    figure.currentX = 0;
    for (const Occupancy::Limit& limit : occupancy.limits)
        addRow(figure, describe(limit.resource, input.needs, input.gpu),
               static_cast<double>(limit.blocks));
    return figure;
}

/// Occupancy as one resource varies from `step` to `most`, and the others stay fixed.
Figure curveOf(const OccupancyInput& input, std::int64_t BlockNeeds::* need, std::int64_t step,
               std::int64_t most, const Message& label, double unit = 1)
{
    Figure figure = occupancyFrame(input, msg("warps per SM"));
    figure.kind = Figure::Kind::Lines;
    figure.x = {label};
    figure.y = {msg("warps per SM")};
    figure.markers = {
        {msg("%1 slots", input.gpu.warpsPerSm), static_cast<double>(input.gpu.warpsPerSm)}};
    figure.currentX = static_cast<double>(input.needs.*need) / unit;

    std::set<std::int64_t> values{input.needs.*need};
    for (std::int64_t value = step; value <= most; value += step)
        values.insert(value);
    Series& curve = figure.series.emplace_back(Series{figure.y.label});
    BlockNeeds needs = input.needs;
    for (const std::int64_t value : values) {
        needs.*need = value;
        curve.x.push_back(static_cast<double>(value) / unit);
        curve.y.push_back(static_cast<double>(occupancyOf(needs, input.gpu).warpsPerSm()));
    }
    return figure;
}

constexpr std::int64_t kCurvePoints = 64;

Figure byThreads(const OccupancyInput& input)
{
    const Gpu& gpu = input.gpu;
    return curveOf(input, &BlockNeeds::threads, gpu.warpLanes, gpu.threadsPerBlock,
                   msg("threads a block"));
}

Figure byRegisters(const OccupancyInput& input)
{
    const int most = input.gpu.registersPerThread;
    return curveOf(input, &BlockNeeds::registers, ceilDiv(most, kCurvePoints), most,
                   msg("registers a thread"));
}

Figure bySharedMemory(const OccupancyInput& input)
{
    constexpr double kBytesPerKib = 1024;
    const Gpu& gpu = input.gpu;
    return curveOf(input, &BlockNeeds::sharedBytes, ceilDiv(gpu.sharedBytesPerSm, kCurvePoints),
                   gpu.sharedBytesPerBlock, msg("KiB of shared memory a block"), kBytesPerKib);
}

} // namespace

std::vector<FigureKind> occupancyFigures()
{
    const auto kind = [](const char* name, const Message& label,
                         Figure (*make)(const OccupancyInput&)) {
        return FigureKind{.name = name,
                          .label = label,
                          .make =
                              [make](const FigureRequest& request) {
                                  return occupancyInputOf(request).map(make);
                              },
                          .usesTrials = true};
    };
    return {kind("occupancy", msg("Occupancy and its limits"), limitsOf),
            kind("occupancy-by-threads", msg("Occupancy by block size"), byThreads),
            kind("occupancy-by-registers", msg("Occupancy by registers"), byRegisters),
            kind("occupancy-by-shared", msg("Occupancy by shared memory"), bySharedMemory)};
}

} // namespace tilescope::inline figures
