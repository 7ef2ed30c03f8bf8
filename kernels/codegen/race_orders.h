#pragma once

#include "core/ir/nest.h"

// Whether a race shows in a real run is luck. These nests each run the forced `parallel` loops in
// one fixed way that threads are free to take, and that is likely to show it.

namespace tilescope::inline codegen {

[[nodiscard]] bool hasForcedParallelLoop(const Nest& nest);

/// The last iteration runs first. That breaks every dependence on an earlier iteration's order.
[[nodiscard]] Nest withForcedLoopsReversed(Nest nest);

/// No iteration sees what another has written, as if all had read before any wrote. That loses the
/// updates of a sum or a maximum, whose order does not matter. Atomic updates stay visible.
[[nodiscard]] Nest withForcedIterationsAtOnce(Nest nest);

} // namespace tilescope::inline codegen
