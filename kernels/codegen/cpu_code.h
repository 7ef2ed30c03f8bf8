#pragma once

#include "core/ir/nest.h"
#include "kernels/codegen/job.h"
#include "kernels/codegen/style.h"

namespace tilescope::inline codegen {

/// The nest as C with OpenMP: the function `name`, which takes its arrays, and `name_run`, which
/// finds them in one block of memory. The source lacks its `helpersFor`.
[[nodiscard]] Program cpuCode(const Nest& nest, const Style& style, const std::string& name);

} // namespace tilescope::inline codegen
