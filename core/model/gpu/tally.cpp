#include "core/model/gpu/tally.h"

#include "core/model/count_limit.h"
#include "core/model/gpu/program.h"

#include <algorithm>
#include <array>

namespace tilescope::inline model::inline gpu {
namespace {

constexpr std::array kCounts{&WarpTally::runs,          &WarpTally::activeLanes,
                             &WarpTally::sectors,       &WarpTally::usedBytes,
                             &WarpTally::excessSectors, &WarpTally::wavefronts,
                             &WarpTally::conflicts,     &WarpTally::divergent};

} // namespace

double WarpTally::activeShare(const Gpu& gpu) const
{
    return runs == 0 ? 0 : activeLanes / (static_cast<double>(runs) * gpu.warpLanes);
}

void WarpTally::add(const WarpTally& other, std::int64_t times)
{
    for (const auto count : kCounts)
        if (other.*count != 0)
            this->*count = saturatedSum(this->*count, saturatedProduct(other.*count, times));
    isExact = isExact && other.isExact;
}

WarpTally WarpTally::scaled(double factor) const
{
    WarpTally estimate{.isExact = false};
    for (const auto count : kCounts)
        estimate.*count = roundedCount(static_cast<double>(this->*count) * factor);
    return estimate;
}

WarpTally tallyOf(const Instruction& instruction, const LaneAddresses& lanes, const Gpu& gpu)
{
    const std::int64_t active =
        std::ssize(lanes) - std::ranges::count(lanes, std::optional<std::int64_t>());
    if (active == 0)
        return {};
    WarpTally tally{.runs = 1, .activeLanes = active};
    if (instruction.kind == Instruction::Kind::Branch) {
        const std::int64_t taken = std::ranges::count(lanes, std::optional<std::int64_t>(1));
        tally.divergent = taken > 0 && taken < active ? 1 : 0;
    } else if (instruction.isShared) {
        const BankCost cost = bankCostOf(lanes, instruction.bytesPerLane, gpu);
        tally.wavefronts = cost.wavefronts;
        tally.conflicts = cost.wavefronts - cost.fewestWavefronts;
    } else if (instruction.isRequest()) {
        const SectorCost cost = sectorCostOf(lanes, instruction.bytesPerLane, gpu);
        tally.sectors = cost.sectors;
        tally.usedBytes = cost.usedBytes;
        tally.excessSectors = tally.sectors - ceilDiv(tally.usedBytes, gpu.sectorBytes);
    }
    return tally;
}

} // namespace tilescope::inline model::inline gpu
