#pragma once

#include "core/base/os/shared_library.h"

#include <cstdint>
#include <tl/expected.hpp>

namespace tilescope::inline base::os {

/// Values of `CUdevice_attribute`. The driver's header, cuda.h, is not needed to build.
enum class CudaAttribute {
    ThreadsPerBlock = 1,
    WarpSize = 10,
    Multiprocessors = 16,
    L2Bytes = 38,
    ThreadsPerSm = 39,
    CapabilityMajor = 75,
    CapabilityMinor = 76,
    SharedBytesPerSm = 81,
    RegistersPerSm = 82,
    SharedBytesPerBlock = 97,
    BlocksPerSm = 106,
    ReservedSharedBytes = 111, ///< The last one of CUDA 11.0.
};

/// This computer's first NVIDIA GPU, as its driver describes it. Asking for it makes no context,
/// which leaves the GPU free for another process even where it admits one at a time.
struct CudaDevice {
    SharedLibrary driver = cudaDriverLibrary();
    int handle = 0; ///< The driver's `CUdevice`.
    std::string name;
    std::int64_t memoryBytes = 0;

    /// The error is the driver's reason, and is empty if there is no driver.
    [[nodiscard]] static tl::expected<CudaDevice, std::string> find();

    /// 0 if the driver does not know the attribute.
    [[nodiscard]] int attribute(CudaAttribute which) const;
    /// All that the models need, by number.
    [[nodiscard]] std::vector<int> attributes() const;
    /// 90 for compute capability 9.0.
    [[nodiscard]] int architecture() const;
    /// The driver's words for one of its error codes.
    [[nodiscard]] std::string errorText(int error) const;
};

/// The newest CUDA that the driver supports, as 12040 for 12.4. It is 0 if there is no driver.
[[nodiscard]] int cudaDriverVersion();

} // namespace tilescope::inline base::os
