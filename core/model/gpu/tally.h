#pragma once

#include "core/model/gpu/request.h"

namespace tilescope::inline model::inline gpu {

/// What some runs of instructions by warps add up to. A run with no active lane does not count.
struct WarpTally {
    std::int64_t runs = 0; ///< Of a load or a store, these are the requests.
    std::int64_t activeLanes = 0;
    std::int64_t sectors = 0;      ///< Of global memory.
    std::int64_t usedBytes = 0;    ///< Of those sectors.
    std::int64_t spareSectors = 0; ///< Beyond the fewest that could hold those bytes.
    std::int64_t wavefronts = 0;
    std::int64_t conflicts = 0; ///< The wavefronts that only bank conflicts make necessary.
    std::int64_t divergent = 0; ///< Branches at which the lanes part.
    bool isExact = true;

    /// Sectors or wavefronts: the requests to one kind of memory have only one of the two.
    [[nodiscard]] std::int64_t cost() const { return sectors + wavefronts; }
    /// Of the lanes of all runs, from 0 to 1.
    [[nodiscard]] double activeShare(const Gpu& gpu) const;

    void add(const WarpTally& other, std::int64_t times = 1);
    /// As an estimate of `factor` times as many runs.
    [[nodiscard]] WarpTally scaled(double factor) const;
    bool operator==(const WarpTally&) const = default;
};

struct Instruction;

/// Of one run. For a branch, a lane's "address" is 1 if it takes the branch and 0 if not.
[[nodiscard]] WarpTally tallyOf(const Instruction& instruction, const LaneAddresses& lanes,
                                const Gpu& gpu);

} // namespace tilescope::inline model::inline gpu
