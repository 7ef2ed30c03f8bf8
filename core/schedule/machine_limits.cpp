#include "core/schedule/machine_limits.h"

#include "core/base/text.h"
#include "core/ir/launch.h"
#include "core/ir/ranges.h"
#include "core/ir/walk.h"
#include "core/schedule/tree.h"

#include <algorithm>

namespace tilescope::inline schedule {
namespace {

// From "Technical specifications per compute capability" in the CUDA C++ Programming Guide. They
// are the same on every GPU since compute capability 3.0.
constexpr Dim3 kMostBlocks{2147483647, 65535, 65535};
constexpr std::int64_t kMostThreadsAlongZ = 64;

Result<void> checkKernel(const Kernel& kernel, const Gpu& gpu)
{
    const Span span = kernel.launch ? kernel.root->as<Loop>()->span : Span{};
    const Message split = kernel.launch
                              ? msg("Change the sizes between %1 and %2.", code("<<<"), code(">>>"))
                              : msg("Split the loop, and bind only one of its halves here.");
    if (kernel.threadCount() > gpu.threadsPerBlock)
        return refusal(span,
                       msg("A block would have %1 threads (%2 x %3 x %4), and this GPU allows %5.",
                           kernel.threadCount(), kernel.block[0], kernel.block[1], kernel.block[2],
                           gpu.threadsPerBlock),
                       split);
    if (kernel.block[2] > kMostThreadsAlongZ)
        return refusal(span,
                       msg("A block would have %1 threads along z, and a GPU allows %2.",
                           kernel.block[2], kMostThreadsAlongZ),
                       split);
    for (int axis = 0; axis < 3; ++axis)
        if (kernel.grid[axis] > kMostBlocks[axis])
            return refusal(span,
                           msg("The grid would have %1 blocks on %2, and a GPU allows %3.",
                               kernel.grid[axis], code(nameOf({"block", axis})), kMostBlocks[axis]),
                           split);
    if (kernel.sharedBytes > gpu.sharedBytesPerBlock)
        return refusal(span,
                       msg("A block would need %1 bytes of shared memory, and this GPU allows %2.",
                           kernel.sharedBytes, gpu.sharedBytesPerBlock),
                       kernel.launch
                           ? msg("Make the shared arrays smaller.")
                           : msg("Make the tiles smaller, or stage them at a loop further in."));
    return {};
}

Result<void> checkGpu(const Nest& nest, const Gpu& gpu)
{
    const auto kernels = planKernels(nest, gpu.warpLanes);
    if (!kernels)
        return failureOf(kernels);
    for (const Kernel& kernel : *kernels)
        if (auto fits = checkKernel(kernel, gpu); !fits)
            return fits;
    return {};
}

Result<void> checkFanOut(const Nest& nest, const Accelerator& accelerator)
{
    const std::vector<Range> ranges = loopRanges(nest);
    for (const PlacedStatement& placed : statementsOf(nest.body)) {
        for (const BufferLevel& level : accelerator.levels) {
            for (const int axis : {0, 1}) {
                const Binding binding{level.name, axis};
                std::vector<std::string> names;
                std::int64_t needed = 1;
                for (const Loop* loop : placed.loops) {
                    if (loop->mode != Loop::Mode::Bound || loop->binding != binding)
                        continue;
                    names.push_back(loop->name);
                    needed = saturatedProduct(needed, mostTrips(*loop, ranges));
                }
                const std::int64_t copies = axis == 0 ? level.fanoutX : level.fanoutY;
                if (needed > copies)
                    return refusal({},
                                   msg("%1 has %2 iterations, and %3 fans out to only %4.",
                                       code(joined(names, " x ")), needed, code(nameOf(binding)),
                                       copies),
                                   msg("Split the loop, and bind only its inner half."));
            }
        }
    }
    return {};
}

Result<void> checkSharedIn(const Nest& nest, const Block& block, std::optional<LoopId> parent)
{
    for (const Node& node : block) {
        Result<void> inside;
        if (const auto* branch = node.as<If>())
            inside = checkSharedIn(nest, branch->then, parent).and_then([&] {
                return checkSharedIn(nest, branch->otherwise, parent);
            });
        else if (const auto* loop = node.as<Loop>())
            inside = checkSharedIn(nest, loop->body, loop->id);
        if (!inside)
            return inside;

        const auto* declare = node.as<Declare>();
        if (!declare || nest.arrays[declare->array].space != Space::Shared)
            continue;
        const auto around = parent ? loopsDownTo(nest, *parent) : std::vector<const Loop*>();
        bool isRight = std::ranges::any_of(around, [](const Loop* l) { return isBlockLoop(*l); });
        for (const Loop* loop : around)
            isRight = isRight && !isThreadLoop(*loop);
        if (!isRight || anyNode<Loop>(block, isBlockLoop))
            return refusal({},
                           msg("%1 is shared by the threads of one block, so it must be declared "
                               "inside all block loops and outside all thread loops.",
                               code(nest.arrays[declare->array].name)),
                           msg("Bind the loops around it to blocks, and those inside to threads."));
    }
    return {};
}

} // namespace

Gpu gpuOf(const Machine& machine)
{
    return machine.as<Gpu>() ? *machine.as<Gpu>() : Gpu{};
}

Result<void> checkMachineLimits(const Nest& nest, const Machine& machine)
{
    if (const auto* accelerator = machine.as<Accelerator>())
        return checkFanOut(nest, *accelerator);
    return isForGpu(nest) ? checkGpu(nest, gpuOf(machine)) : Result<void>();
}

std::optional<LegalityViolation> checkSharedArrays(const Nest& nest)
{
    const Result<void> checked = checkSharedIn(nest, nest.body, std::nullopt);
    return checked ? std::nullopt : std::optional(LegalityViolation{checked.error()});
}

std::string nameOf(const Binding& binding)
{
    return binding.level + "." + "xyz"[binding.axis];
}

} // namespace tilescope::inline schedule
