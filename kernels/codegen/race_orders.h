#pragma once

#include "core/ir/nest.h"

// Whether a race shows in a real run is a matter of luck. These nests each run the forced
// `parallel` loops in one fixed order that threads could take, and that is likely to expose it.

namespace tilescope::inline codegen {

[[nodiscard]] bool hasForcedParallelLoop(const Nest& nest);

/// Runs the iterations from last to first, which breaks every dependence that the loop carries.
[[nodiscard]] Nest withForcedLoopsReversed(Nest nest);

/// No iteration sees what another has written, as if all had read before any wrote. That loses the
/// updates of a sum or a maximum, whose order does not matter. Atomic updates stay visible.
[[nodiscard]] Nest withForcedIterationsAtOnce(Nest nest);

} // namespace tilescope::inline codegen
