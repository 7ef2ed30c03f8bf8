#include "kernels/runner/server/device.h"

namespace tilescope::inline runner::inline server {
namespace {

constexpr int kOutOfMemory = 2; // a value of CUresult

CudaTarget targetOf(const os::CudaDevice& device)
{
    return {device.name, device.architecture(), os::cudaDriverVersion()};
}

} // namespace

Card::Card(os::CudaDevice device) : m_device(std::move(device)), m_target(targetOf(m_device)) {}

Attempt<std::shared_ptr<Card>> Card::open()
{
    const auto device = os::CudaDevice::find();
    if (!device)
        return faultOf(Fault::Kind::NoGpu, device.error());
    auto card = std::make_shared<Card>(*device);
    // cuBLAS works in the primary context too.
    void* context = nullptr;
    card->call("cuDevicePrimaryCtxRetain", &context, device->handle);
    card->call("cuCtxSetCurrent", context);
    card->call("cuEventCreate", &card->m_start, 0U);
    card->call("cuEventCreate", &card->m_stop, 0U);
    if (card->m_error != 0)
        return faultOf(Fault::Kind::NoGpu, device->errorText(card->m_error));
    return card;
}

Attempt<void> Card::status() const
{
    if (m_error == 0)
        return {};
    return faultOf(m_error == kOutOfMemory ? Fault::Kind::NoMemory : Fault::Kind::GpuError,
                   m_device.errorText(m_error));
}

Attempt<void> Card::checkRoomFor(std::int64_t bytes)
{
    std::int64_t freeBytes = 0;
    std::int64_t totalBytes = 0;
    call("cuMemGetInfo_v2", &freeBytes, &totalBytes);
    if (m_error == 0 && bytes > freeBytes)
        return tl::unexpected(Fault{Fault::Kind::CardFull, m_device.name, freeBytes, bytes});
    return status();
}

DeviceAddress Card::allocate(std::size_t bytes)
{
    DeviceAddress address = 0;
    call("cuMemAlloc_v2", &address, std::max<std::size_t>(bytes, 1));
    return address;
}

DeviceAddress Card::variable(void* module, const char* name) const
{
    DeviceAddress address = 0;
    m_device.driver.call("cuModuleGetGlobal_v2", &address, nullptr, module, name);
    return address;
}

void Card::launch(void* function, const Shape& grid, const Shape& block, std::int64_t sharedBytes,
                  void** arguments)
{
    const auto size = [](std::int64_t count) { return static_cast<unsigned>(count); };
    call("cuLaunchKernel", function, size(grid[0]), size(grid[1]), size(grid[2]), size(block[0]),
         size(block[1]), size(block[2]), size(sharedBytes), nullptr, arguments, nullptr);
}

Attempt<double> Card::time(const std::function<void()>& enqueue)
{
    float milliseconds = 0;
    call("cuEventRecord", m_start, nullptr);
    enqueue();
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
