#include "core/machine/host_gpu.h"

#include "core/base/os/cuda_device.h"

namespace tilescope::inline machine {
namespace {

Result<Machine> askDriver()
{
    const Message hint = msg("Choose a preset, such as %1.", code("h100"));
    const auto device = os::CudaDevice::find();
    if (!device)
        return missing(msg("This computer has no NVIDIA card with a working driver."), hint);
    const std::optional<Gpu> gpu = gpuFromAttributes(device->attributes());
    // This limit is the youngest that a GPU must have.
    if (!gpu || gpu->blocksPerSm == 0)
        return missing(msg("This computer's NVIDIA driver is older than CUDA 11."), hint);
    return Machine{std::string(kHostGpuName), *gpu};
}

} // namespace

std::optional<Gpu> gpuFromAttributes(const std::vector<int>& attributes)
{
    using enum os::CudaAttribute;
    const auto attribute = [&](os::CudaAttribute which) {
        return attributes[static_cast<int>(which)];
    };
    if (std::ssize(attributes) <= static_cast<int>(ReservedSharedBytes) || attribute(WarpSize) <= 0)
        return std::nullopt;
    const int lanes = attribute(WarpSize);
    // The driver does not tell the granule. It is as in the toolkit's cuda_occupancy.h.
    return Gpu{.warpLanes = lanes,
               .multiprocessors = attribute(Multiprocessors),
               .threadsPerBlock = attribute(ThreadsPerBlock),
               .warpsPerSm = attribute(ThreadsPerSm) / lanes,
               .blocksPerSm = attribute(BlocksPerSm),
               .registersPerSm = attribute(RegistersPerSm),
               .sharedBytesPerSm = attribute(SharedBytesPerSm),
               .sharedBytesPerBlock = attribute(SharedBytesPerBlock),
               .sharedGranuleBytes = attribute(CapabilityMajor) < 8 ? 256 : 128,
               .reservedSharedBytes = attribute(ReservedSharedBytes),
               .l2Bytes = attribute(L2Bytes)};
}

const Result<Machine>& hostGpu()
{
    static const Result<Machine> gpu = askDriver();
    return gpu;
}

} // namespace tilescope::inline machine
