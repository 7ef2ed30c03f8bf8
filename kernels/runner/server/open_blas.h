#pragma once

#include "core/base/os/shared_library.h"
#include "core/model/measured/measurement.h"

namespace tilescope::inline runner::inline server {

/// OpenBLAS, with kernels that use this processor's widest vectors. False if it is not installed.
[[nodiscard]] const os::SharedLibrary& openBlasLibrary();

/// The kernels and the number of threads that OpenBLAS itself says it uses.
[[nodiscard]] Measurement::Library describeOpenBlas();

} // namespace tilescope::inline runner::inline server
