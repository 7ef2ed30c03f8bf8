#pragma once

#include "core/job/job.h"
#include "core/nest/nest.h"
#include "kernels/emit/style.h"

namespace tilescope {

/// The nest as C with OpenMP: the function `name`, which takes its arrays, and `name_run`, which
/// finds them in one block of memory. The source lacks its `helpersFor`.
[[nodiscard]] Program cpuCode(const Nest& nest, const Style& style, const std::string& name);

} // namespace tilescope
