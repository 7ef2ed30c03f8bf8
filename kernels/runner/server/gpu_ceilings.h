#pragma once

#include "core/model/measured/ceilings.h"

#include <functional>

namespace tilescope::inline runner::inline server {

/// CUDA source of the kernels that measure a GPU's limits.
[[nodiscard]] std::string gpuProbeSource();

/// The device memory that those kernels work on.
constexpr std::int64_t kGpuProbeBytes = std::int64_t{1} << 30;

/// A GPU on which those kernels are loaded.
struct ProbedDevice {
    /// Runs a kernel on the first `bytes` of the memory, and gives its seconds.
    using Launch = std::function<double(const char* kernel, int blocks, int threads,
                                        std::int64_t bytes, long repeats)>;

    int multiprocessors = 0;
    int l2Bytes = 0;
    Launch launch;
};

/// Takes a second or two.
[[nodiscard]] Ceilings measureGpuCeilings(const ProbedDevice& gpu);

} // namespace tilescope::inline runner::inline server
