#pragma once

#include "core/ir/nest.h"
#include "kernels/codegen/job.h"
#include "kernels/codegen/source_lines.h"

namespace tilescope::inline codegen {

struct GpuCode {
    DeviceCode device;
    /// Starts the kernels. For the runner it is C, as `DeviceCode` says. In a whole program it is
    /// CUDA: `ts_kernel_run`, which takes memory on the device.
    Program host;
    std::shared_ptr<const Nest> lowered; ///< The nest as it was written.
    SourceLines deviceLines;             ///< Where its parts are in the device's source.
};

/// The CUDA of a nest that `isForGpu`. The sources lack their `helpersFor`.
[[nodiscard]] Result<GpuCode> gpuCode(const Nest& nest, bool isStandalone);

} // namespace tilescope::inline codegen
