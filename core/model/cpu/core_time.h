#pragma once

#include "core/machine/machine.h"
#include "core/model/cpu/plan.h"

namespace tilescope::inline model::inline cpu {

/// What a run costs the cores if every access hits the first level.
struct CoreTime {
    double cycles = 0;
    double speedup = 1; ///< That parallel loops give it.
    /// By ReferenceId: whether it goes on to a neighbouring line when it leaves one.
    std::vector<bool> isStreaming;
};

/// For an out-of-order core that starts two loads, one store and two multiply-adds a cycle.
/// Needs the plan's census.
[[nodiscard]] CoreTime coreTimeOf(const Nest& nest, const Plan& plan, const Cpu& cpu);

} // namespace tilescope::inline model::inline cpu
