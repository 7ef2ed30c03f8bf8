#pragma once

#include "core/analysis/work.h"

namespace tilescope::inline codegen {

/// The work that the time of a real run covers. Unlike `countWork`, it leaves out the host's
/// statements between launches, and takes assertions to hold. Where data chooses between two sides
/// that do the same arithmetic, such as the two uses of swapped buffers, it counts one.
[[nodiscard]] Work timedWork(const Nest& nest);

} // namespace tilescope::inline codegen
