#pragma once

#include "core/ir/nest.h"

namespace tilescope::inline analysis {

/// How much a nest does. Counts saturate at kIndexLimit.
struct Work {
    std::int64_t statements = 0; ///< Instances of the user's own statements.
    std::int64_t accesses = 0;   ///< Reads and writes outside registers.
    std::int64_t operations = 0; ///< Arithmetic on values, not on subscripts; a multiply-add is 2.
    /// False if data decides what runs (both sides are then counted), or if the loops are so long
    /// and irregular that they were sampled.
    bool isExact = true;
    /// False if jumps decide what runs. The counts then ignore them, and take each open loop and
    /// each recursive function to run once, so they are neither bounds nor estimates. Only a run
    /// can tell, such as `countWorkByRunning` of the CPU model.
    bool isKnown = true;

    /// Adds `times` repetitions of `other`.
    void add(const Work& other, std::int64_t times = 1);
};

/// Counts the work within milliseconds at any size, without running the nest.
[[nodiscard]] Work countWork(const Nest& nest);

} // namespace tilescope::inline analysis
