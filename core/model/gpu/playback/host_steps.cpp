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

/// The arrays that take part in a step, summed up.
struct Cargo {
    std::string bytes;
    std::string call;
};

/// `call` has a place for the array's name, {0}, and for its bytes, {1}.
Cargo cargoOf(const Nest& nest, std::vector<DeviceArray> arrays, bool DeviceArray::* takesPart,
              std::string_view call)
{
    if (takesPart)
        std::erase_if(arrays, std::not_fn(takesPart));
    std::int64_t bytes = 0;
    for (const DeviceArray& array : arrays)
        bytes = saturatedSum(bytes, array.bytes);
    Cargo cargo{bytesText(bytes)};
    if (!arrays.empty())
        cargo.call =
            fmt::format(fmt::runtime(call), nest.arrays[arrays[0].array].name, arrays[0].bytes);
    if (arrays.size() > 1)
        cargo.call += "  …";
    return cargo;
}

HostStep launchStep(const Kernel& kernel, const Deal& deal)
{
    const std::int64_t blocks = countOf(kernel.grid);
    HostStep step{.kind = HostStep::Kind::Launch,
                  .label = msg("Launch"),
                  .call = fmt::format("kernel<<<dim3({}), dim3({})>>>(…);",
                                      fmt::join(kernel.grid, ", "), fmt::join(kernel.block, ", "))};
    if (blocks < deal.multiprocessors) {
        step.headline = blocks == 1 ? msg("**Too few blocks**: one keeps only 1 of %1 SMs busy.",
                                          deal.multiprocessors)
                                    : msg("**Too few blocks**: they keep only %1 of %2 SMs busy.",
                                          blocks, deal.multiprocessors);
        step.detail = msg("A block stays on one SM, so only a larger grid can fill the card.");
    } else if (deal.waves() == 1) {
        step.headline = msg("**One wave**: all %1 blocks run at once.", withCommas(blocks));
        step.detail = msg("They take %1 of the card's %2 places.", withCommas(blocks),
                          withCommas(deal.blocksPerWave()));
    } else {
        step.headline =
            msg("**%1 waves**: the card holds %2 of the %3 blocks at a time.",
                withCommas(deal.waves()), withCommas(deal.blocksPerWave()), withCommas(blocks));
        step.detail = msg("A block starts when another ends. The last wave has %1.",
                          withCommas(deal.blocksIn(deal.waves() - 1)));
    }
    if (!kernel.hostLoops.empty())
        step.detail =
            msg("The host launches it in each iteration of %1; the arrays stay on the card.",
                code(kernel.hostLoops.back()->name));
    return step;
}

} // namespace

std::int64_t Deal::waves() const
{
    return ceilDiv(countOf(grid), blocksPerWave());
}

std::int64_t Deal::blocksIn(std::int64_t wave) const
{
    return std::min(blocksPerWave(), countOf(grid) - wave * blocksPerWave());
}

std::int64_t Deal::heldBy(std::int64_t sm, std::int64_t dealt) const
{
    return ceilDiv(dealt - sm, multiprocessors);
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

    const Cargo all = cargoOf(nest, plan.arrays, nullptr, "cudaMalloc(&d_{0}, {1});");
    plan.steps.push_back({Kind::Allocate, msg("Allocate"),
                          msg("**Allocate**: the host reserves %1 on the card.", all.bytes),
                          msg("The card has a memory of its own, and kernels work on that."),
                          all.call});
    const Cargo in = cargoOf(nest, plan.arrays, &DeviceArray::goesIn,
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
        const Deal deal{kernel.grid, gpu.multiprocessors, occupancyOf(needs, gpu).blocksPerSm()};
        HostStep step = launchStep(kernel, deal);
        step.kernel = static_cast<int>(plan.deals.size());
        if (program->kernels.size() > 1)
            step.label = msg("Kernel %1", step.kernel + 1);
        plan.deals.push_back(deal);
        plan.steps.push_back(std::move(step));
    }

    const Cargo back = cargoOf(nest, plan.arrays, &DeviceArray::comesBack,
                               "cudaMemcpy({0}, d_{0}, {1}, cudaMemcpyDeviceToHost);");
    plan.steps.push_back(
        {Kind::CopyBack, msg("Copy back"),
         msg("**Copy back**: %1 of results return to the host.", back.bytes),
         msg("A launch returns at once, so it is this copy that waits for the card."), back.call,
         plan.steps.back().kernel});
    return plan;
}

} // namespace tilescope::inline model::inline gpu
