#pragma once

#include "core/base/diagnostic.h"
#include "core/machine/machine.h"

namespace tilescope::inline machine {

constexpr std::string_view kHostGpuName = "host-gpu";

/// This computer's first GPU, as NVIDIA's driver describes it. The driver is asked only once.
[[nodiscard]] const Result<Machine>& hostGpu();

/// Describes a GPU from its value of each `CUdevice_attribute`, by number. Empty if some are
/// missing.
[[nodiscard]] std::optional<Gpu> gpuFromAttributes(const std::vector<int>& attributes);

} // namespace tilescope::inline machine
