#include "kernels/runner/server/device.h"

namespace tilescope::inline runner::inline server {
namespace {

constexpr int kOutOfMemory = 2; // a value of CUresult

CudaTarget targetOf(const os::CudaDevice& device)
{
    return {device.name, device.architecture(), os::cudaDriverVersion()};
}

} // namespace

Device::Device(os::CudaDevice device) : m_device(std::move(device)), m_target(targetOf(m_device)) {}

Attempt<std::shared_ptr<Device>> Device::open()
{
    const auto device = os::CudaDevice::find();
    if (!device)
        return faultOf(Fault::Kind::NoGpu, device.error());
    auto gpu = std::make_shared<Device>(*device);
    // cuBLAS works in the primary context too.
    void* context = nullptr;
    gpu->call("cuDevicePrimaryCtxRetain", &context, device->handle);
    gpu->call("cuCtxSetCurrent", context);
    gpu->call("cuEventCreate", &gpu->m_start, 0U);
    gpu->call("cuEventCreate", &gpu->m_stop, 0U);
    if (gpu->m_error != 0)
        return faultOf(Fault::Kind::NoGpu, device->errorText(gpu->m_error));
    return gpu;
}

Attempt<void> Device::status() const
{
    if (m_error == 0)
        return {};
    return faultOf(m_error == kOutOfMemory ? Fault::Kind::NoMemory : Fault::Kind::GpuError,
                   m_device.errorText(m_error));
}

Attempt<void> Device::checkFreeMemory(std::int64_t bytes)
{
    std::int64_t freeBytes = 0;
    std::int64_t totalBytes = 0;
    call("cuMemGetInfo_v2", &freeBytes, &totalBytes);
    if (m_error == 0 && bytes > freeBytes)
        return tl::unexpected(Fault{Fault::Kind::DeviceFull, m_device.name, freeBytes, bytes});
    return status();
}

DeviceAddress Device::allocate(std::size_t bytes)
{
    DeviceAddress address = 0;
    call("cuMemAlloc_v2", &address, std::max<std::size_t>(bytes, 1));
    return address;
}

void Device::release(DeviceAddress address) const
{
    m_device.driver.call("cuMemFree_v2", address);
}

void* Device::loadModule(const std::string& binary)
{
    constexpr int kStackSize = 0; // a value of CUlimit
    void* module = nullptr;
    call("cuModuleLoadData", &module, binary.data());
    if (const DeviceAddress limit = variable(module, "ts_stack_limit"); limit != 0) {
        std::size_t bytes = 0;
        call("cuMemcpyDtoH_v2", &bytes, limit, sizeof bytes);
        call("cuCtxSetLimit", kStackSize, bytes);
    }
    return module;
}

void* Device::kernelOf(void* module, const std::string& name, std::int64_t sharedBytes)
{
    constexpr int kMostDynamicSharedBytes = 8; // a value of CUfunction_attribute
    void* kernel = nullptr;
    call("cuModuleGetFunction", &kernel, module, name.c_str());
    call("cuFuncSetAttribute", kernel, kMostDynamicSharedBytes, static_cast<int>(sharedBytes));
    return kernel;
}

int Device::registersOf(void* kernel)
{
    constexpr int kRegisters = 4; // a value of CUfunction_attribute
    int registers = 0;
    call("cuFuncGetAttribute", &registers, kRegisters, kernel);
    return registers;
}

Attempt<void> Device::checkSharedMemory(std::int64_t bytes) const
{
    const int most = m_device.attribute(os::CudaAttribute::SharedBytesPerBlock);
    if (m_error == 0 && bytes > most)
        return tl::unexpected(Fault{Fault::Kind::SharedMemory, m_device.name, most, bytes});
    return {};
}

DeviceAddress Device::variable(void* module, const char* name) const
{
    DeviceAddress address = 0;
    m_device.driver.call("cuModuleGetGlobal_v2", &address, nullptr, module, name);
    return address;
}

void Device::launch(void* function, const Shape& grid, const Shape& block, std::int64_t sharedBytes,
                    void** arguments)
{
    const auto size = [](std::int64_t count) { return static_cast<unsigned>(count); };
    call("cuLaunchKernel", function, size(grid[0]), size(grid[1]), size(grid[2]), size(block[0]),
         size(block[1]), size(block[2]), size(sharedBytes), nullptr, arguments, nullptr);
}

Attempt<double> Device::time(const std::function<void()>& enqueue)
{
    startClock();
    enqueue();
    return stopClock();
}

void Device::startClock()
{
    call("cuEventRecord", m_start, nullptr);
}

Attempt<double> Device::stopClock()
{
    float milliseconds = 0;
    call("cuEventRecord", m_stop, nullptr);
    call("cuEventSynchronize", m_stop);
    call("cuEventElapsedTime", &milliseconds, m_start, m_stop);
    return status().map([&] { return milliseconds / 1e3; });
}

CudaTarget presentTarget()
{
    return os::CudaDevice::find().map(targetOf).value_or(CudaTarget());
}

} // namespace tilescope::inline runner::inline server
