#pragma once

#include "core/ir/nest.h"
#include "kernels/codegen/job.h"
#include "kernels/codegen/style.h"

namespace tilescope::inline codegen {

/// The kernel with a `main` that sets it up, checks and times it, and exits 0 if it is right.
[[nodiscard]] Result<std::string> wholeProgram(const Nest& original, const Nest& scheduled,
                                               Dialect dialect, const RunOptions& options,
                                               int vectorBytes);

} // namespace tilescope::inline codegen
