#include "core/model/gpu/playback/host_steps.h"

#include "core/base/text.h"
#include "core/ir/interpreter.h"
#include "core/model/gpu/program.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline model::inline gpu {
namespace {

std::vector<DeviceArray> deviceArraysOf(const WarpProgram& program)
{
    const std::vector<bool> isInput = inputArrays(*program.nest);
    std::vector<DeviceArray> arrays;
    for (const Instruction& request : program.instructions) {
        if (!request.isRequest() || request.isShared)
            continue;
        const ArrayId id = request.reference->array;
        auto entry = std::ranges::lower_bound(arrays, id, {}, &DeviceArray::array);
        if (entry == arrays.end() || entry->array != id)
            entry = arrays.insert(entry,
                                  {id, program.addresses.placementOf(id).sizeBytes, isInput[id]});
        if (request.kind == Instruction::Kind::Store)
            entry->comesBack =
                program.nest->arrays[id].isResult && !program.nest->arrays[id].isLocal;
    }
    return arrays;
}

/// The total size of the arrays in a host step, and the CUDA call for the first of them.
struct ArraySummary {
    std::string bytes;
    std::string call;
};

/// `call` has a place for the array's name, {0}, and for its bytes, {1}.
ArraySummary arraySummaryOf(const Nest& nest, std::vector<DeviceArray> arrays,
                            bool DeviceArray::* takesPart, std::string_view call)
{
    if (takesPart)
        std::erase_if(arrays, std::not_fn(takesPart));
    std::int64_t bytes = 0;
    for (const DeviceArray& array : arrays)
        bytes = saturatedSum(bytes, array.bytes);
    ArraySummary summary{bytesText(bytes)};
    if (!arrays.empty())
        summary.call =
            fmt::format(fmt::runtime(call), nest.arrays[arrays[0].array].name, arrays[0].bytes);
    if (arrays.size() > 1)
        summary.call += "  …";
    return summary;
}

HostStep launchStep(const Kernel& kernel, const BlockDistribution& distribution)
{
    const std::int64_t blocks = countOf(kernel.grid);
    HostStep step{.kind = HostStep::Kind::Launch,
                  .label = msg("Launch"),
                  .call = fmt::format("{}<<<dim3({}), dim3({})>>>(…);",
                                      kernel.launch ? kernel.launch->name : "kernel",
                                      fmt::join(kernel.grid, ", "), fmt::join(kernel.block, ", "))};
    if (blocks < distribution.multiprocessors) {
        step.headline = blocks == 1 ? msg("**Too few blocks**: one keeps only 1 of %1 SMs busy.",
                                          distribution.multiprocessors)
                                    : msg("**Too few blocks**: they keep only %1 of %2 SMs busy.",
                                          blocks, distribution.multiprocessors);
        step.detail = msg("A block stays on one SM, so only a larger grid can fill the card.");
    } else if (distribution.waves() == 1) {
        step.headline = msg("**One wave**: all %1 blocks run at once.", withCommas(blocks));
        step.detail = msg("They take %1 of the card's %2 places.", withCommas(blocks),
                          withCommas(distribution.blocksPerWave()));
    } else {
        step.headline = msg("**%1 waves**: the card holds %2 of the %3 blocks at a time.",
                            withCommas(distribution.waves()),
                            withCommas(distribution.blocksPerWave()), withCommas(blocks));
        step.detail = msg("A block starts when another ends. The last wave has %1.",
                          withCommas(distribution.blocksIn(distribution.waves() - 1)));
    }
    if (!kernel.hostLoops.empty())
        step.detail =
            msg("The host launches it in each iteration of %1; the arrays stay on the card.",
                code(kernel.hostLoops.back()->name));
    return step;
}

} // namespace

std::int64_t BlockDistribution::waves() const
{
    return ceilDiv(countOf(grid), blocksPerWave());
}

std::int64_t BlockDistribution::blocksIn(std::int64_t wave) const
{
    return std::min(blocksPerWave(), countOf(grid) - wave * blocksPerWave());
}

std::int64_t BlockDistribution::heldBy(std::int64_t sm, std::int64_t started) const
{
    return ceilDiv(started - sm, multiprocessors);
}

Result<HostPlan> planHost(const Nest& nest, const Gpu& gpu)
{
    using Kind = HostStep::Kind;
    const Result<WarpProgram> program = lowerToWarps(nest, gpu);
    if (!program)
        return failureOf(program);
    if (program->kernels.empty())
        return badInput({}, msg("This program launches no kernel."));
    HostPlan plan{deviceArraysOf(*program)};

    const ArraySummary all = arraySummaryOf(nest, plan.arrays, nullptr, "cudaMalloc(&d_{0}, {1});");
    plan.steps.push_back({Kind::Allocate, msg("Allocate"),
                          msg("**Allocate**: the host reserves %1 on the card.", all.bytes),
                          msg("The card has a memory of its own, and kernels work on that."),
                          all.call});
    const ArraySummary in = arraySummaryOf(nest, plan.arrays, &DeviceArray::goesIn,
                                           "cudaMemcpy(d_{0}, {0}, {1}, cudaMemcpyHostToDevice);");
    plan.steps.push_back(
        {Kind::CopyIn, msg("Copy in"), msg("**Copy in**: %1 cross the bus to the card.", in.bytes),
         msg("The bus is far slower than the card's memory, so copy once and compute much."),
         in.call});

    plan.mainStep = static_cast<int>(plan.steps.size() + largestKernel(program->kernels));
    for (const Kernel& kernel : program->kernels) {
        const BlockNeeds needs = estimateNeeds(nest, kernel, gpu);
        if (const Result<void> launchable = checkLaunchable(needs, gpu); !launchable)
            return failureOf(launchable);
        const BlockDistribution distribution{kernel.grid, gpu.multiprocessors,
                                             occupancyOf(needs, gpu).blocksPerSm()};
        HostStep step = launchStep(kernel, distribution);
        step.kernel = static_cast<int>(plan.distributions.size());
        if (program->kernels.size() > 1)
            step.label = msg("Kernel %1", step.kernel + 1);
        plan.distributions.push_back(distribution);
        plan.steps.push_back(std::move(step));
    }

    const ArraySummary back =
        arraySummaryOf(nest, plan.arrays, &DeviceArray::comesBack,
                       "cudaMemcpy({0}, d_{0}, {1}, cudaMemcpyDeviceToHost);");
    plan.steps.push_back(
        {Kind::CopyBack, msg("Copy back"),
         msg("**Copy back**: %1 of results return to the host.", back.bytes),
         msg("A launch returns at once, so it is this copy that waits for the card."), back.call,
         plan.steps.back().kernel});
    return plan;
}

} // namespace tilescope::inline model::inline gpu
