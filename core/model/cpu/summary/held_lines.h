#pragma once

#include "core/ir/addresses.h"
#include "core/machine/machine.h"
#include "core/model/cpu/summary/run_steps.h"

// Estimates what the caches hold at any step of a run, without simulating the run. An LRU set holds
// the lines that were used last, so this goes back through the loops, and gives each line to its
// set until the sets are full. Iterations that use few lines are taken at once, in no exact order.

namespace tilescope::inline model::inline cpu {

/// Neighbouring lines of one array.
struct HeldBytes {
    ArrayId array = 0;
    Range bytes;
    int owner = 0; ///< For an array that is declared in a parallel loop, whose copy it is.
};

struct HeldByLevel {
    int copies = 1;              ///< How many caches of this level the run uses.
    std::vector<HeldBytes> runs; ///< Of all those caches. Each cache's are in order of address.
    bool isComplete = true; ///< If not, it may also hold lines that were used too long ago to find.
};

/// What each level holds after the step.
[[nodiscard]] std::vector<HeldByLevel> heldAfter(const RunStep& step, const SiteTable& sites,
                                                 const AddressMap& addresses, const Cpu& cpu);

} // namespace tilescope::inline model::inline cpu
