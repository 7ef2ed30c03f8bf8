#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// What a run costs the cores if every access hits the first level.
struct CoreTime {
    double cycles = 0;
    double speedup = 1; ///< The speedup from parallel loops.
    /// By ReferenceId: whether the reference moves through memory from one line to a nearby one.
    std::vector<bool> isStreaming;
};

/// Models an out-of-order core that issues two loads, one store and two multiply-adds a cycle.
/// Needs the plan's execution counts.
[[nodiscard]] CoreTime coreTimeOf(const Nest& nest, const Plan& plan, const Cpu& cpu);

} // namespace tilescope::inline model::inline cpu
