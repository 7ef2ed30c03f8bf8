#pragma once

#include "kernels/runner/server/device.h"
#include "kernels/runner/server/executor.h"

namespace tilescope::inline runner::inline server {

/// Copies a `Memory` to the GPU. A second copy of the written arrays resets them before each run.
class GpuExecutor : public Executor {
public:
    GpuExecutor(Device& gpu, const Memory& memory);
    GpuExecutor(const GpuExecutor&) = delete;
    GpuExecutor& operator=(const GpuExecutor&) = delete;
    ~GpuExecutor() override;

    Attempt<void> fetch() override;
    void report(Measurement& measurement) const override;

protected:
    void restoreInputs();
    /// What the kernels have put into the variable `ts_fault`, whose address may be 0.
    [[nodiscard]] CodeFault faultAt(DeviceAddress variable) const;

    [[nodiscard]] Device& gpu() const { return m_gpu; }
    [[nodiscard]] const Memory& memory() const { return m_memory; }
    [[nodiscard]] DeviceAddress onDevice(std::int64_t offsetBytes) const
    {
        return m_device + offsetBytes;
    }

private:
    [[nodiscard]] DeviceAddress onDevice(std::span<char> part) const
    {
        return onDevice(part.data() - m_memory.data());
    }

    Device& m_gpu;
    const Memory& m_memory;
    DeviceAddress m_device;
    std::vector<std::pair<std::span<char>, DeviceAddress>> m_inputs;
    double m_uploadSeconds = 0;
    double m_downloadSeconds = 0;
};

} // namespace tilescope::inline runner::inline server
