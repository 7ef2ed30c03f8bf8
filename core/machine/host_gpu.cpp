#include "core/machine/host_gpu.h"

#include <dlfcn.h>

namespace tilescope::inline machine {
namespace {

/// The numbers that cuda.h gives them. The header is not needed to build.
enum DeviceAttribute {
    kThreadsPerBlock = 1,
    kWarpSize = 10,
    kMultiprocessorCount = 16,
    kL2Bytes = 38,
    kThreadsPerSm = 39,
    kComputeMajor = 75,
    kSharedBytesPerSm = 81,
    kRegistersPerSm = 82,
    kSharedBytesPerBlock = 97,
    kBlocksPerSm = 106,
    kReservedSharedBytes = 111,
};

/// Whether the driver has the function, and it succeeds.
template <typename... Arguments>
bool callDriver(void* driver, const char* name, Arguments... arguments)
{
    const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
    return function && function(arguments...) == 0;
}

Result<Machine> askDriver()
{
    const Message hint = msg("Choose a preset, such as %1.", code("h100"));
    void* driver = dlopen("libcuda.so.1", RTLD_NOW);
    int device = 0;
    if (!driver || !callDriver(driver, "cuInit", 0U) ||
        !callDriver(driver, "cuDeviceGet", &device, 0))
        return missing(msg("This computer has no NVIDIA card with a working driver."), hint);

    bool isComplete = true;
    const Gpu gpu = gpuFromAttributes([&](int attribute) {
        int value = 1;
        isComplete =
            isComplete && callDriver(driver, "cuDeviceGetAttribute", &value, attribute, device);
        return value;
    });
    if (!isComplete)
        return missing(msg("This computer's NVIDIA driver is older than CUDA 11."), hint);
    return Machine{std::string(kHostGpuName), gpu};
}

} // namespace

Gpu gpuFromAttributes(const std::function<int(int)>& attribute)
{
    const int lanes = attribute(kWarpSize);
    // The driver does not tell the granule. It is as in the toolkit's cuda_occupancy.h.
    return {.warpLanes = lanes,
            .multiprocessors = attribute(kMultiprocessorCount),
            .threadsPerBlock = attribute(kThreadsPerBlock),
            .warpsPerSm = attribute(kThreadsPerSm) / lanes,
            .blocksPerSm = attribute(kBlocksPerSm),
            .registersPerSm = attribute(kRegistersPerSm),
            .sharedBytesPerSm = attribute(kSharedBytesPerSm),
            .sharedBytesPerBlock = attribute(kSharedBytesPerBlock),
            .sharedGranuleBytes = attribute(kComputeMajor) < 8 ? 256 : 128,
            .reservedSharedBytes = attribute(kReservedSharedBytes),
            .l2Bytes = attribute(kL2Bytes)};
}

std::optional<Gpu> gpuFromAttributes(const std::vector<int>& attributes)
{
    if (attributes.size() <= kReservedSharedBytes || attributes[kWarpSize] <= 0)
        return std::nullopt;
    return gpuFromAttributes([&](int number) { return attributes[number]; });
}

const Result<Machine>& hostGpu()
{
    static const Result<Machine> card = askDriver();
    return card;
}

} // namespace tilescope::inline machine
