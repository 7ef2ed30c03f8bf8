#pragma once

#include "core/base/os/cuda_device.h"
#include "kernels/runner/server/cuda_toolkit.h"

#include <memory>

namespace tilescope::inline runner::inline server {

using DeviceAddress = std::uint64_t;

/// A context on the first NVIDIA GPU. Its modules last until the process ends.
class Device {
public:
    using Shape = std::array<std::int64_t, 3>;

    explicit Device(os::CudaDevice device);
    [[nodiscard]] static Attempt<std::shared_ptr<Device>> open();

    [[nodiscard]] const os::CudaDevice& device() const { return m_device; }
    [[nodiscard]] const CudaTarget& target() const { return m_target; }

    /// Calls a function of the driver, unless an earlier call has failed. So it is enough to check
    /// `status` once after a series of calls.
    template <typename... Arguments>
    void call(const char* name, Arguments... arguments)
    {
        if (m_error == 0)
            m_error = m_device.driver.call(name, arguments...);
    }
    [[nodiscard]] Attempt<void> status() const;

    /// Fails unless this much device memory is free.
    [[nodiscard]] Attempt<void> checkFreeMemory(std::int64_t bytes);
    [[nodiscard]] DeviceAddress allocate(std::size_t bytes);
    void release(DeviceAddress address) const;
    /// Loads compiled code, and gives the threads as much stack as it asks for.
    [[nodiscard]] void* loadModule(const std::string& binary);
    /// A kernel of a module, which may then be launched with this much dynamic shared memory.
    [[nodiscard]] void* kernelOf(void* module, const std::string& name, std::int64_t sharedBytes);
    [[nodiscard]] int registersOf(void* kernel);
    /// Fails if a block cannot have this much shared memory.
    [[nodiscard]] Attempt<void> checkSharedMemory(std::int64_t bytes) const;
    /// The address of a module's variable, or 0 if it has none of that name.
    [[nodiscard]] DeviceAddress variable(void* module, const char* name) const;
    /// Enqueues a kernel. Each argument is a pointer to its value.
    void launch(void* function, const Shape& grid, const Shape& block, std::int64_t sharedBytes,
                void** arguments);
    /// The seconds that the GPU spends on the work that `enqueue` gives it.
    [[nodiscard]] Attempt<double> time(const std::function<void()>& enqueue);
    /// The two halves of `time`. The second waits for the work, and gives its seconds.
    void startClock();
    [[nodiscard]] Attempt<double> stopClock();

private:
    os::CudaDevice m_device;
    CudaTarget m_target;
    int m_error = 0;
    void* m_start = nullptr;
    void* m_stop = nullptr;
};

/// The first GPU, or else the one to compile for where there is none.
[[nodiscard]] CudaTarget presentTarget();

} // namespace tilescope::inline runner::inline server
