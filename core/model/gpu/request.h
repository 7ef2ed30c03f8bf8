#pragma once

#include "core/machine/machine.h"

#include <optional>
#include <span>
#include <vector>

namespace tilescope::inline model::inline gpu {

/// The address that each lane of a warp accesses. A lane that is masked off has none.
using LaneAddresses = std::vector<std::optional<std::int64_t>>;

/// The numbers of the sectors of global memory that a request touches, ascending.
[[nodiscard]] std::vector<std::int64_t> sectorsOf(const LaneAddresses& lanes, int bytesPerLane,
                                                  const Gpu& gpu);

struct SectorCost {
    std::int64_t sectors = 0;
    std::int64_t usedBytes = 0; ///< Those that the lanes ask for, each counted once.
};

[[nodiscard]] SectorCost sectorCostOf(const LaneAddresses& lanes, int bytesPerLane, const Gpu& gpu);

struct BankCost {
    int wavefronts = 0;
    int fewestWavefronts = 0; ///< What it would take without conflicts.
};

/// The length of the request's `BankSchedule`.
[[nodiscard]] BankCost bankCostOf(const LaneAddresses& lanes, int bytesPerLane, const Gpu& gpu);

/// How shared memory serves a request. A bank supplies one word in each wavefront.
struct BankSchedule {
    std::vector<int> wavefrontOfLane; ///< From 0; -1 if the lane is masked off.
    std::vector<int> mostWordsInBank; ///< Distinct words that compete for each bank.
};

/// Schedules a shared-memory request. Accesses wider than a word are served for a part of the warp
/// at a time: a half for 8 bytes and a quarter for 16. The parts are twice as large if every lane
/// shares its address with lane^1, or every lane with lane^2.
[[nodiscard]] BankSchedule scheduleBanks(const LaneAddresses& lanes, int bytesPerLane,
                                         const Gpu& gpu);

[[nodiscard]] int bankOf(std::int64_t address, const Gpu& gpu);

} // namespace tilescope::inline model::inline gpu
