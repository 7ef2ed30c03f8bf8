#pragma once

#include "core/model/gpu/request.h"

namespace tilescope::inline model::inline gpu {

/// The summed counts of some executions of instructions by warps. An execution with no active lane
/// is not counted.
struct WarpTally {
    std::int64_t runs = 0; ///< Executions; for a load or a store, requests.
    std::int64_t activeLanes = 0;
    std::int64_t sectors = 0;       ///< Of global memory.
    std::int64_t usedBytes = 0;     ///< The bytes of those sectors that lanes use.
    std::int64_t excessSectors = 0; ///< Beyond the fewest that could hold those bytes.
    std::int64_t wavefronts = 0;
    std::int64_t conflicts = 0; ///< The wavefronts that only bank conflicts make necessary.
    std::int64_t divergent = 0; ///< Branches at which the lanes diverge.
    bool isExact = true;

    /// Sectors or wavefronts: the requests to one kind of memory have only one of the two.
    [[nodiscard]] std::int64_t cost() const { return sectors + wavefronts; }
    /// The share of the lanes that are active, over all executions, from 0 to 1.
    [[nodiscard]] double activeShare(const Gpu& gpu) const;

    void add(const WarpTally& other, std::int64_t times = 1);
    /// An estimate for `factor` times as many executions.
    [[nodiscard]] WarpTally scaled(double factor) const;
    bool operator==(const WarpTally&) const = default;
};

struct Instruction;

/// The tally of one execution. For a branch, a lane's "address" is 1 if taken and 0 if not.
[[nodiscard]] WarpTally tallyOf(const Instruction& instruction, const LaneAddresses& lanes,
                                const Gpu& gpu);

} // namespace tilescope::inline model::inline gpu
