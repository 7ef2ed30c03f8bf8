#pragma once

#include "core/ir/nest.h"
#include "core/machine/machine.h"

#include <set>

namespace tilescope::inline schedule {

/// What a machine offers to the steps. They ask this, and not which kind of machine it is.
struct Target {
    /// An accelerator: its hardware moves the tiles, and adds up the sums of its bound loops.
    bool isSpatial = false;
    bool hasCpuThreads = false;
    /// How `bind` may write each axis, and what that means.
    std::vector<std::pair<std::string, Binding>> axes;
    std::vector<std::string> usualAxes; ///< Those that a loop's menu offers.
    /// Lengths to try for the part of a loop that is bound to an axis, longest first.
    std::set<std::int64_t, std::greater<>> boundLengths;
    /// Where `stage` keeps tiles, and last the level that holds every array. A CPU has no choice.
    std::vector<std::string> levels;
    std::int64_t lineBytes = 1; ///< What one prefetch loads.
};

[[nodiscard]] Target targetOf(const Machine& machine);

} // namespace tilescope::inline schedule
