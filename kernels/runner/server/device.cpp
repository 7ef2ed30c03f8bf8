#include "kernels/runner/server/device.h"

namespace tilescope::inline runner::inline server {
namespace {

// Values of the driver's enumerations, from cuda.h.
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;
constexpr int kLastAttribute = 111; // of CUDA 11.0
constexpr int kOutOfMemory = 2;

} // namespace

Attempt<std::shared_ptr<Card>> Card::find()
{
    auto card = std::make_shared<Card>();
    if (!card->m_driver)
        return faultOf(Fault::Kind::NoGpu);
    int& device = card->m_device;
    std::array<char, 256> name{};
    card->call("cuInit", 0U);
    card->call("cuDeviceGet", &device, 0);
    card->call("cuDeviceGetName", name.data(), static_cast<int>(name.size()), device);
    card->call("cuDeviceTotalMem_v2", &card->m_description.memoryBytes, device);
    card->m_target.architecture =
        10 * card->attribute(kCapabilityMajor) + card->attribute(kCapabilityMinor);
    if (card->m_error != 0)
        return faultOf(Fault::Kind::NoGpu, card->errorText());
    card->m_target.gpu = card->m_description.name = name.data();
    card->m_driver.call("cuDriverGetVersion", &card->m_target.driverVersion);
    return card;
}

Attempt<std::shared_ptr<Card>> Card::open()
{
    return find().and_then([](const std::shared_ptr<Card>& card) -> Attempt<std::shared_ptr<Card>> {
        // cuBLAS works in the primary context too.
        void* context = nullptr;
        card->call("cuDevicePrimaryCtxRetain", &context, card->m_device);
        card->call("cuCtxSetCurrent", context);
        card->call("cuEventCreate", &card->m_start, 0U);
        card->call("cuEventCreate", &card->m_stop, 0U);
        if (card->m_error != 0)
            return faultOf(Fault::Kind::NoGpu, card->errorText());
        return card;
    });
}

int Card::attribute(int number)
{
    int value = 0;
    call("cuDeviceGetAttribute", &value, number, m_device);
    return value;
}

std::vector<int> Card::attributes() const
{
    std::vector<int> values(kLastAttribute + 1);
    for (int number = 1; number <= kLastAttribute; ++number)
        m_driver.call("cuDeviceGetAttribute", &values[number], number, m_device);
    return values;
}

Attempt<void> Card::status() const
{
    if (m_error == 0)
        return {};
    return faultOf(m_error == kOutOfMemory ? Fault::Kind::NoMemory : Fault::Kind::GpuError,
                   errorText());
}

std::string Card::errorText() const
{
    const char* text = nullptr;
    m_driver.call("cuGetErrorString", m_error, &text);
    return text ? text : std::to_string(m_error);
}

Attempt<void> Card::checkRoomFor(std::int64_t bytes)
{
    std::int64_t freeBytes = 0;
    std::int64_t totalBytes = 0;
    call("cuMemGetInfo_v2", &freeBytes, &totalBytes);
    if (m_error == 0 && bytes > freeBytes)
        return tl::unexpected(Fault{Fault::Kind::CardFull, m_description.name, freeBytes, bytes});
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
    m_driver.call("cuModuleGetGlobal_v2", &address, nullptr, module, name);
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
    const auto card = Card::find();
    return card ? (*card)->target() : CudaTarget();
}

} // namespace tilescope::inline runner::inline server
