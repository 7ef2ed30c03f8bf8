#include "core/ir/launch.h"

#include "core/ir/addresses.h"
#include "core/ir/ranges.h"
#include "core/ir/rewriting.h"
#include "core/ir/walk.h"

#include <algorithm>
#include <bit>
#include <set>
#include <tuple>

namespace tilescope::inline ir {
namespace {

/// A coordinate is a number in a mixed radix, and each bound loop counts one of its digits.
struct Digit {
    bool isWarp = false;
    int axis = 0;
    int depth = 0; ///< How many loops around it have the same binding.

    /// Faster digits come first.
    bool operator<(const Digit& other) const
    {
        return std::tuple(isWarp, axis, -depth) <
               std::tuple(other.isWarp, other.axis, -other.depth);
    }
};

struct DigitUse {
    std::int64_t extent = 1;
    std::vector<const Loop*> loops;
};

using Digits = std::map<Digit, DigitUse>;

class Planner {
public:
    Planner(const Nest& nest, int warpLanes)
        : m_nest(nest),
          m_ranges(loopRanges(nest)),
          m_addresses(nest, AddressMap::kGpuAlignmentBytes),
          m_warpLanes(warpLanes),
          m_hasHostCode(hasLaunch(nest.body))
    {
    }

    Result<std::vector<Kernel>> plan()
    {
        return planHost(m_nest.body).map([&] { return std::move(m_kernels); });
    }

private:
    Result<void> planHost(const Block& block)
    {
        for (const Node& node : block) {
            if (node.as<Declare>() || node.as<Barrier>())
                continue;
            if (auto planned = planNode(node); !planned)
                return planned;
        }
        return {};
    }

    Result<void> planNode(const Node& node)
    {
        const auto* loop = node.as<Loop>();
        if (!anyNode<Loop>({&node, 1}, isBoundToGpu))
            return m_hasHostCode ? Result<void>() : planKernel(node);
        if (loop && isBoundToGpu(*loop))
            return planKernel(node);
        if (loop) {
            m_hostLoops.push_back(loop);
            auto planned = planHost(loop->body);
            m_hostLoops.pop_back();
            return planned;
        }
        const If& branch = *node.as<If>();
        if (!isAffine(branch.condition) && !m_hasHostCode)
            return refusal(branch.span,
                           msg("The host cannot test this condition before it starts a kernel, "
                               "because the data stays on the GPU."),
                           msg("Move the condition inside the bound loops."));
        return planHost(branch.then).and_then([&] { return planHost(branch.otherwise); });
    }

    Result<void> planKernel(const Node& root)
    {
        Kernel kernel{.root = &root, .hostLoops = m_hostLoops};
        const std::span nodes(&root, 1);
        std::set<ArrayId> declared;
        forEach<Declare>(nodes, [&](const Declare& declare) {
            if (declared.insert(declare.array).second)
                allocate(declare.array, kernel);
        });
        if (const auto* loop = root.as<Loop>(); loop && loop->launch) {
            if (auto checked = checkNotEmpty(*loop); !checked)
                return checked;
            kernel.launch = &*loop->launch;
            addUnusedDynamicBytes(declared, kernel);
        }

        bool isFlat = false;
        std::vector<const Loop*> bound;
        forEach<Loop>(nodes, [&](const Loop& loop) {
            if (!isBoundToGpu(loop))
                return;
            bound.push_back(&loop);
            isFlat = isFlat || loop.binding.level == "warp";
        });
        // Parents come first, so a loop without a placement yet is the outermost of its nest.
        for (const Loop* loop : bound) {
            if (kernel.placements.contains(loop->id))
                continue;
            const bool isBlock = loop->binding.level == "block";
            Digits digits = digitsOf(*loop, isBlock);
            if (auto filled = fillWarp(digits, *loop); !filled)
                return filled;
            place(digits, isBlock, isFlat && !isBlock, kernel);
        }
        m_kernels.push_back(std::move(kernel));
        return {};
    }

    static Result<void> checkNotEmpty(const Loop& root)
    {
        const auto isEmpty = [](const Loop& loop) {
            return isBoundToGpu(loop) && loop.upper.constant() <= 0;
        };
        if (!isEmpty(root) && !anyNode<Loop>(root.body, isEmpty))
            return {};
        return refusal(root.span,
                       msg("%1 is launched with no blocks or no threads, which a GPU refuses.",
                           code(root.launch->name)),
                       msg("Each size must be at least 1. To round a division up, write %1.",
                           code("(n + threads - 1) / threads")));
    }

    /// A block gets its dynamic shared memory even if no `extern __shared__` array names it.
    void addUnusedDynamicBytes(const std::set<ArrayId>& declared, Kernel& kernel) const
    {
        const std::int64_t bytes = kernel.launch->dynamicSharedBytes;
        const auto isDynamic = [&](ArrayId array) {
            const std::int64_t spare = bytes - m_addresses.placementOf(array).sizeBytes;
            return m_nest.arrays[array].space == Space::Shared && spare >= 0 &&
                   spare < AddressMap::kSharedAlignmentBytes;
        };
        if (std::ranges::none_of(declared, isDynamic))
            kernel.sharedBytes = saturatedSum(kernel.sharedBytes, bytes);
    }

    void allocate(ArrayId array, Kernel& kernel) const
    {
        constexpr std::int64_t kAlignment = AddressMap::kSharedAlignmentBytes;
        if (m_nest.arrays[array].space == Space::Shared)
            kernel.sharedBytes = saturatedSum(ceilDiv(kernel.sharedBytes, kAlignment) * kAlignment,
                                              m_addresses.placementOf(array).sizeBytes);
        else
            kernel.ownArrays.push_back(array);
    }

    /// The digits of a nest's block loops if `isBlock`, and otherwise of its warp and thread loops.
    [[nodiscard]] Digits digitsOf(const Loop& outermost, bool isBlock) const
    {
        Digits digits;
        std::map<LoopId, int> depths;
        const auto add = [&](const Loop& loop) {
            if (!isBoundToGpu(loop) || (loop.binding.level == "block") != isBlock)
                return;
            DigitUse& use =
                digits[{loop.binding.level == "warp", loop.binding.axis, depths[loop.id]}];
            use.extent = std::max(use.extent, mostTrips(loop, m_ranges));
            use.loops.push_back(&loop);
            forEach<Loop>(loop.body, [&](const Loop& inner) {
                if (inner.binding == loop.binding)
                    ++depths[inner.id];
            });
        };
        add(outermost);
        forEach<Loop>(outermost.body, add);
        return digits;
    }

    /// Where there are warp loops, widens the other digits until they count exactly one warp.
    Result<void> fillWarp(Digits& digits, const Loop& outermost) const
    {
        if (!digits.rbegin()->first.isWarp)
            return {};
        std::int64_t lanes = 1;
        for (auto& [digit, use] : digits) {
            if (digit.isWarp)
                break;
            use.extent = std::bit_ceil(static_cast<std::uint64_t>(use.extent));
            lanes = saturatedProduct(lanes, use.extent);
        }
        if (lanes > m_warpLanes)
            return refusal(outermost.span,
                           msg("The thread loops of a warp need %1 lanes, and a warp has %2.",
                               lanes, m_warpLanes),
                           msg("Split a thread loop, and bind its outer half to a warp axis."));
        // No loop counts this digit, so the lanes that are left over stay idle.
        digits[{.axis = 3}].extent = m_warpLanes / lanes;
        return {};
    }

    static void place(const Digits& digits, bool isBlock, bool isFlat, Kernel& kernel)
    {
        Dim3 span{1, 1, 1};
        for (auto entry = digits.begin(); entry != digits.end(); ++entry) {
            const auto& [digit, use] = *entry;
            const auto slower = std::next(entry);
            const int axis = isFlat ? 0 : digit.axis;
            const bool wraps = slower != digits.end() && (isFlat || slower->first.axis == axis);
            for (const Loop* loop : use.loops)
                kernel.placements[loop->id] = {isBlock, axis, span[axis], use.extent, wraps};
            span[axis] = saturatedProduct(span[axis], use.extent);
        }
        Dim3& size = isBlock ? kernel.grid : kernel.block;
        for (int axis = 0; axis < 3; ++axis)
            size[axis] = std::max(size[axis], span[axis]);
    }

    const Nest& m_nest;
    std::vector<Range> m_ranges;
    AddressMap m_addresses;
    int m_warpLanes;
    bool m_hasHostCode;
    std::vector<const Loop*> m_hostLoops;
    std::vector<Kernel> m_kernels;
};

/// Adds the digits of one coordinate, which is below `size`, that none of `used` counts.
void addSpareDigits(std::vector<LoopPlacement> used, bool isBlock, int axis, std::int64_t size,
                    std::vector<LoopPlacement>& spare)
{
    std::erase_if(used, [&](const LoopPlacement& placement) {
        return placement.isBlock != isBlock || placement.axis != axis;
    });
    std::ranges::sort(used, {}, &LoopPlacement::stride);
    std::int64_t covered = 1;
    for (const LoopPlacement& placement : used) {
        if (placement.stride > covered)
            spare.push_back({isBlock, axis, covered, placement.stride / covered, true});
        covered = std::max(covered, placement.wraps ? placement.stride * placement.extent : size);
    }
    if (covered < size)
        spare.push_back({isBlock, axis, covered, ceilDiv(size, covered), false});
}

} // namespace

std::int64_t countOf(const Dim3& size)
{
    return saturatedProduct(saturatedProduct(size[0], size[1]), size[2]);
}

Dim3 coordinatesOf(std::int64_t number, const Dim3& size)
{
    return {number % size[0], number / size[0] % size[1], number / size[0] / size[1]};
}

std::int64_t numberOf(const Dim3& coordinates, const Dim3& size)
{
    return (coordinates[2] * size[1] + coordinates[1]) * size[0] + coordinates[0];
}

std::int64_t Kernel::threadCount() const
{
    return countOf(block);
}

bool Kernel::owns(ArrayId array) const
{
    return std::ranges::find(ownArrays, array) != ownArrays.end();
}

std::vector<LoopPlacement> Kernel::spareCoordinates(const Statement& statement,
                                                    std::span<const Loop* const> loopsAround) const
{
    const auto isOwn = [this](const Expr& target) { return owns(target.array); };
    if (isOwn(statement.target) && std::ranges::all_of(statement.chainedTargets, isOwn))
        return {};
    return spareCoordinates(loopsAround);
}

std::vector<LoopPlacement> Kernel::spareCoordinates(std::span<const Loop* const> loopsAround) const
{
    std::vector<LoopPlacement> used;
    for (const Loop* loop : loopsAround)
        if (placements.contains(loop->id))
            used.push_back(placements.at(loop->id));
    std::vector<LoopPlacement> spare;
    for (int axis = 0; axis < 3; ++axis) {
        addSpareDigits(used, true, axis, grid[axis], spare);
        addSpareDigits(used, false, axis, block[axis], spare);
    }
    return spare;
}

Result<std::vector<Kernel>> planKernels(const Nest& nest, int warpLanes)
{
    return Planner(nest, warpLanes).plan();
}

} // namespace tilescope::inline ir
