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
    // This limit is the youngest that a GPU must have.
    if (device->attribute(os::CudaAttribute::BlocksPerSm) == 0)
        return missing(msg("This computer's NVIDIA driver is older than CUDA 11."), hint);
    return Machine{std::string(kHostGpuName), gpuFromAttributes([&](int number) {
                       return device->attribute(static_cast<os::CudaAttribute>(number));
                   })};
}

} // namespace

Gpu gpuFromAttributes(const std::function<int(int)>& answerTo)
{
    using enum os::CudaAttribute;
    const auto attribute = [&](os::CudaAttribute which) {
        return answerTo(static_cast<int>(which));
    };
    const int lanes = attribute(WarpSize);
    // The driver does not tell the granule. It is as in the toolkit's cuda_occupancy.h.
    return {.warpLanes = lanes,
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

std::optional<Gpu> gpuFromAttributes(const std::vector<int>& attributes)
{
    using enum os::CudaAttribute;
    if (std::ssize(attributes) <= static_cast<int>(ReservedSharedBytes) ||
        attributes[static_cast<int>(WarpSize)] <= 0)
        return std::nullopt;
    return gpuFromAttributes([&](int number) { return attributes[number]; });
}

const Result<Machine>& hostGpu()
{
    static const Result<Machine> gpu = askDriver();
    return gpu;
}

} // namespace tilescope::inline machine
