#pragma once

#include "core/base/diagnostic.h"
#include "core/machine/machine.h"

#include <functional>

namespace tilescope {

constexpr std::string_view kHostGpuName = "host-gpu";

/// The first card of this computer, as NVIDIA's driver describes it. The driver is asked once.
[[nodiscard]] const Result<Machine>& hostGpu();

/// A card, from its answer to each `CUdevice_attribute`.
[[nodiscard]] Gpu gpuFromAttributes(const std::function<int(int)>& attribute);

} // namespace tilescope
