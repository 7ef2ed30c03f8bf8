#pragma once

#include "core/base/os/shared_library.h"
#include "kernels/runner/server/attempt.h"

namespace tilescope::inline runner::inline server {

/// A version as CUDA writes it: 12040 for 12.4.
[[nodiscard]] constexpr int cudaVersionNumber(int major, int minor)
{
    return 1000 * major + 10 * minor;
}

/// The GPU to compile for. Where there is none, it is an H100 without a driver.
struct CudaTarget {
    std::string gpu;       ///< Its name, which is empty where there is none.
    int architecture = 90; ///< 90 for compute capability 9.0.
    int driverVersion = 0; ///< The newest CUDA that the driver supports, as 12040 for 12.4.
};

/// NVRTC or nvcc.
struct CudaCompiler {
    std::string name;
    int version = 0;                ///< 12040 for 12.4.
    std::vector<int> architectures; ///< The supported targets. Empty if they are not known.

    /// Fails, with the mismatch, unless its code would run on the GPU.
    [[nodiscard]] Attempt<void> checkSuits(const CudaTarget& target) const;
};

/// $CUDA_HOME, or else /usr/local/cuda.
[[nodiscard]] std::string toolkitFolder();

/// The toolkit's own nvcc, or else the one on the path.
[[nodiscard]] std::string nvccCommand();
/// Its whole version, such as "13.0.88", if it is there and suits the GPU.
[[nodiscard]] Attempt<std::string> nvccVersion(const CudaTarget& target);

/// A library that nvcc can link to, such as "cufft": the toolkit's, or one on the loader's path.
[[nodiscard]] os::SharedLibrary toolkitLibrary(const std::string& name);

/// The first library of this name, such as "nvrtc", that `suits`. It looks in $CUDA_HOME, the
/// active conda or Python environment, the toolkit, the loader's path, and Python's other packages.
[[nodiscard]] os::SharedLibrary
cudaLibrary(const std::string& name, const std::function<bool(const os::SharedLibrary&)>& suits);

/// The version of cuBLAS, cuFFT or cuRAND, as 12040 for 12.4. It is 0 if the library is not there.
[[nodiscard]] int cudaLibraryVersion(const os::SharedLibrary& library, const std::string& name);

/// The first cuBLAS that works with this GPU and its driver.
[[nodiscard]] os::SharedLibrary cuBlasLibrary(const CudaTarget& target);

} // namespace tilescope::inline runner::inline server
