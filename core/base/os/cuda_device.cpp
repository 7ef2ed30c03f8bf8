#include "core/base/os/cuda_device.h"

#include <array>

namespace tilescope::inline base::os {

tl::expected<CudaDevice, std::string> CudaDevice::find()
{
    CudaDevice device;
    if (!device.driver)
        return tl::unexpected(std::string());
    int error = 0;
    const auto call = [&](const char* function, auto... arguments) {
        if (error == 0)
            error = device.driver.call(function, arguments...);
    };
    std::array<char, 256> name{};
    call("cuInit", 0U);
    call("cuDeviceGet", &device.handle, 0);
    call("cuDeviceGetName", name.data(), static_cast<int>(name.size()), device.handle);
    call("cuDeviceTotalMem_v2", &device.memoryBytes, device.handle);
    if (error != 0)
        return tl::unexpected(device.errorText(error));
    device.name = name.data();
    return device;
}

int CudaDevice::attribute(CudaAttribute which) const
{
    int value = 0;
    driver.call("cuDeviceGetAttribute", &value, static_cast<int>(which), handle);
    return value;
}

std::vector<int> CudaDevice::attributes() const
{
    std::vector<int> values{0};
    for (int number = 1; number <= static_cast<int>(CudaAttribute::ReservedSharedBytes); ++number)
        values.push_back(attribute(static_cast<CudaAttribute>(number)));
    return values;
}

int CudaDevice::architecture() const
{
    return 10 * attribute(CudaAttribute::CapabilityMajor) +
           attribute(CudaAttribute::CapabilityMinor);
}

std::string CudaDevice::errorText(int error) const
{
    const char* text = nullptr;
    driver.call("cuGetErrorString", error, &text);
    return text != nullptr ? text : std::to_string(error);
}

int cudaDriverVersion()
{
    int version = 0;
    cudaDriverLibrary().call("cuDriverGetVersion", &version);
    return version;
}

} // namespace tilescope::inline base::os
