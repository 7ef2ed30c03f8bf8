#include "core/model/gpu/occupancy.h"

#include "core/base/text.h"
#include "core/ir/walk.h"
#include "core/model/gpu/program.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>
#include <utility>

namespace tilescope::inline model::inline gpu {
namespace {

using Resource = Occupancy::Resource;

constexpr std::int64_t kRegisterBytes = 4;
/// Coordinates, loop counters and the values in flight.
constexpr std::int64_t kBaseRegisters = 10;
/// A 64-bit pointer and an offset.
constexpr std::int64_t kRegistersPerArray = 4;

std::int64_t roundedUp(std::int64_t amount, std::int64_t granule)
{
    return saturatedProduct(ceilDiv(amount, granule), granule);
}

Message shapeOf(const Kernel& kernel, const Gpu& gpu)
{
    const std::int64_t warps = ceilDiv(kernel.threadCount(), gpu.warpLanes);
    Message threads = msg("%1 threads (%2 warps)", sizeText(kernel.block), withCommas(warps));
    if (warps == 1)
        threads = kernel.threadCount() == 1 ? msg("1 thread")
                                            : msg("%1 threads (1 warp)", sizeText(kernel.block));
    return countOf(kernel.grid) == 1 ? msg("1 block of %1", threads)
                                     : msg("%1 blocks, each of %2", sizeText(kernel.grid), threads);
}

std::int64_t registersOf(const Array& array)
{
    std::int64_t words = ceilDiv(sizeBytes(array.type), kRegisterBytes);
    for (const std::int64_t extent : std::span(array.extents).subspan(array.threadDimensions))
        words = saturatedProduct(words, extent);
    return words;
}

/// The most registers that a thread's variables take at one time. Each lives from its declaration
/// to the last node that names it, so the temporaries of inlined calls share their registers.
std::int64_t mostLiveRegisters(const Nest& nest, const Kernel& kernel, std::span<const Node> nodes)
{
    std::int64_t most = 0;
    std::map<ArrayId, std::int64_t> live;
    for (const Node& node : nodes)
        if (const auto* local = node.as<Declare>(); local && kernel.owns(local->array))
            live[local->array] = 0;
    std::int64_t registers = 0;
    for (const Node& node : std::views::reverse(nodes)) {
        if (const auto* local = node.as<Declare>(); local && live.contains(local->array))
            registers -= std::exchange(live[local->array], 0);
        const std::span one(&node, 1);
        forEachExpr(one, [&](const Expr& expr) {
            const auto entry = live.find(expr.array);
            if (expr.kind == Expr::Kind::Reference && entry != live.end() && entry->second == 0) {
                entry->second = registersOf(nest.arrays[expr.array]);
                registers = saturatedSum(registers, entry->second);
            }
        });
        std::int64_t inside = 0;
        if (const auto* loop = node.as<Loop>())
            inside = mostLiveRegisters(nest, kernel, loop->body);
        else if (const auto* branch = node.as<If>())
            inside = std::max(mostLiveRegisters(nest, kernel, branch->then),
                              mostLiveRegisters(nest, kernel, branch->otherwise));
        most = std::max(most, saturatedSum(registers, inside));
    }
    return most;
}

} // namespace

double Occupancy::share() const
{
    return static_cast<double>(warpsPerSm()) / static_cast<double>(warpSlots);
}

Occupancy occupancyOf(const BlockNeeds& needs, const Gpu& gpu)
{
    const std::int64_t warps = ceilDiv(needs.threads, gpu.warpLanes);
    Occupancy occupancy{.warpsPerBlock = warps, .warpSlots = gpu.warpsPerSm};
    std::vector<Occupancy::Limit>& limits = occupancy.limits;
    limits.push_back(
        {Resource::WarpSlots, needs.threads > gpu.threadsPerBlock ? 0 : gpu.warpsPerSm / warps});
    limits.push_back({Resource::BlockSlots, gpu.blocksPerSm});

    if (needs.registers > gpu.registersPerThread) {
        limits.push_back({Resource::Registers, 0});
    } else if (needs.registers > 0) {
        // A warp's registers all come from its own scheduler's share.
        const std::int64_t warpsPerScheduler =
            gpu.registersPerSm / gpu.schedulersPerSm /
            roundedUp(needs.registers * gpu.warpLanes, gpu.registerGranule);
        limits.push_back({Resource::Registers, warpsPerScheduler * gpu.schedulersPerSm / warps});
    }

    if (needs.sharedBytes > gpu.sharedBytesPerBlock) {
        limits.push_back({Resource::SharedMemory, 0});
    } else if (needs.sharedBytes > 0) {
        const std::int64_t taken =
            roundedUp(needs.sharedBytes + gpu.reservedSharedBytes, gpu.sharedGranuleBytes);
        limits.push_back({Resource::SharedMemory, gpu.sharedBytesPerSm / taken});
    }
    std::ranges::stable_sort(limits, {}, &Occupancy::Limit::blocks);
    return occupancy;
}

Result<void> checkLaunchable(const BlockNeeds& needs, const Gpu& gpu)
{
    if (needs.threads > gpu.threadsPerBlock)
        return refusal({},
                       msg("A block of %1 threads cannot start: this GPU allows %2.",
                           withCommas(needs.threads), withCommas(gpu.threadsPerBlock)),
                       msg("Use smaller blocks."));
    if (needs.registers > gpu.registersPerThread)
        return refusal({},
                       msg("A thread cannot have %1 registers: this GPU allows %2.",
                           withCommas(needs.registers), gpu.registersPerThread),
                       msg("Keep less in registers."));
    if (needs.sharedBytes > gpu.sharedBytesPerBlock)
        return refusal({},
                       msg("A block cannot have %1 bytes of shared memory: this GPU allows %2.",
                           withCommas(needs.sharedBytes), withCommas(gpu.sharedBytesPerBlock)),
                       msg("Use smaller tiles."));
    const Occupancy occupancy = occupancyOf(needs, gpu);
    if (occupancy.blocksPerSm() == 0)
        return refusal({},
                       msg("Not even one block fits a multiprocessor, for lack of %1.",
                           describe(occupancy.limits.front().resource, needs, gpu)),
                       msg("Use smaller blocks."));
    return {};
}

std::string_view keyOf(Resource resource)
{
    constexpr std::array kKeys{"registers", "shared_memory", "warp_slots", "block_slots"};
    return kKeys.at(static_cast<std::size_t>(resource));
}

Message describe(Resource resource, const BlockNeeds& needs, const Gpu& gpu)
{
    switch (resource) {
    case Resource::Registers:
        return msg("registers (%1 a thread)", needs.registers);
    case Resource::SharedMemory:
        return msg("shared memory (%1 a block)", bytesText(needs.sharedBytes));
    case Resource::WarpSlots:
        return msg("warp slots (%1 a block)", ceilDiv(needs.threads, gpu.warpLanes));
    default:
        return msg("block slots");
    }
}

Message headlineOf(const Occupancy& occupancy)
{
    if (occupancy.blocksPerSm() == 0)
        return msg("Not even one block fits");
    if (occupancy.warpsPerSm() == occupancy.warpSlots)
        return msg("Nothing caps occupancy");
    const std::string share = std::to_string(std::lround(100 * occupancy.share())) + "%";
    switch (occupancy.limits.front().resource) {
    case Resource::Registers:
        return msg("Registers cap occupancy at %1", share);
    case Resource::SharedMemory:
        return msg("Shared memory caps occupancy at %1", share);
    case Resource::WarpSlots:
        return msg("The block size caps occupancy at %1", share);
    default:
        return msg("Small blocks cap occupancy at %1", share);
    }
}

BlockNeeds estimateNeeds(const Nest& nest, const Kernel& kernel, const Gpu& gpu)
{
    std::set<ArrayId> addressed;
    const std::span nodes(kernel.root, 1);
    forEachExpr(nodes, [&](const Expr& expr) {
        if (expr.kind == Expr::Kind::Reference && !kernel.owns(expr.array))
            addressed.insert(expr.array);
    });
    std::int64_t registers = kBaseRegisters + kRegistersPerArray * std::ssize(addressed);
    if (kernel.launch)
        registers = saturatedSum(registers, mostLiveRegisters(nest, kernel, nodes));
    else
        for (const ArrayId id : kernel.ownArrays)
            registers = saturatedSum(registers, registersOf(nest.arrays[id]));
    // The compiler spills whatever would keep the block from starting.
    const std::int64_t threads = kernel.threadCount();
    BlockNeeds needs{threads, std::min<std::int64_t>(registers, gpu.registersPerThread), 0};
    while (needs.registers > 1 && threads <= gpu.threadsPerBlock &&
           occupancyOf(needs, gpu).blocksPerSm() == 0)
        --needs.registers;
    needs.sharedBytes = kernel.sharedBytes;
    return needs;
}

std::size_t largestKernel(std::span<const Kernel> kernels)
{
    const auto threadsOf = [](const Kernel& kernel) {
        return saturatedProduct(kernel.threadCount(), countOf(kernel.grid));
    };
    return std::ranges::max_element(kernels, {}, threadsOf) - kernels.begin();
}

std::vector<Message> launchFacts(const Nest& nest, const Gpu& gpu)
{
    const Result<std::vector<Kernel>> kernels = planKernels(nest, gpu.warpLanes);
    if (!kernels)
        return {kernels.error().message};
    if (kernels->empty())
        return {msg("Nothing is launched")};
    const std::size_t number = largestKernel(*kernels);
    const Kernel& kernel = (*kernels)[number];
    const BlockNeeds needs = estimateNeeds(nest, kernel, gpu);

    std::vector<Message> facts;
    if (kernels->size() > 1)
        facts.push_back(msg("Kernel %1 of %2, the largest:", number + 1, kernels->size()));
    facts.push_back(shapeOf(kernel, gpu));
    if (needs.sharedBytes > 0)
        facts.push_back(msg("%1 of shared memory a block", bytesText(needs.sharedBytes)));
    if (const Result<void> launchable = checkLaunchable(needs, gpu); !launchable) {
        facts.push_back(launchable.error().message);
        return facts;
    }
    // A resource limits occupancy only if the grid has enough blocks to reach that limit.
    const Occupancy occupancy = occupancyOf(needs, gpu);
    const std::int64_t blocks = countOf(kernel.grid);
    const bool isSparse = blocks < occupancy.blocksPerSm() * gpu.multiprocessors;
    if (!isSparse || occupancy.warpsPerSm() < occupancy.warpSlots)
        facts.push_back(msg("%1 (estimated)", headlineOf(occupancy)));
    if (isSparse)
        facts.push_back(msg("The grid fills %1 of the card's %2 warp slots",
                            withCommas(blocks * occupancy.warpsPerBlock),
                            withCommas(occupancy.warpSlots * gpu.multiprocessors)));
    return facts;
}

} // namespace tilescope::inline model::inline gpu
