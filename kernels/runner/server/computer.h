#pragma once

#include "kernels/runner/protocol.h"
#include "kernels/runner/server/cpu_ceilings.h"

namespace tilescope::inline runner::inline server {

/// This computer, as the protocol describes it.
[[nodiscard]] Computer describeComputer();

/// The data caches of the fastest kind of core, innermost first.
[[nodiscard]] std::vector<DataCache> dataCaches();

} // namespace tilescope::inline runner::inline server
