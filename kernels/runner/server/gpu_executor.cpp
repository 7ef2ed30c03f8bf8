#include "kernels/runner/server/gpu_executor.h"

namespace tilescope::inline runner::inline server {

GpuExecutor::GpuExecutor(Device& gpu, const Memory& memory)
    : m_gpu(gpu), m_memory(memory), m_device(gpu.allocate(memory.program().memoryBytes))
{
    const auto upload = [&] {
        for (const Buffer& buffer : memory.program().buffers) {
            const std::span<char> bytes = memory.elementsOf(buffer).bytes();
            gpu.call("cuMemcpyHtoD_v2", onDevice(bytes), bytes.data(), bytes.size());
        }
    };
    m_uploadSeconds = gpu.time(upload).value_or(0);
    for (const std::span<char> part : memory.writtenParts()) {
        m_inputs.emplace_back(part, gpu.allocate(part.size()));
        gpu.call("cuMemcpyDtoD_v2", m_inputs.back().second, onDevice(part), part.size());
    }
}

GpuExecutor::~GpuExecutor()
{
    m_gpu.release(m_device);
    for (const auto& [part, copy] : m_inputs)
        m_gpu.release(copy);
}

void GpuExecutor::restoreInputs()
{
    for (const auto& [part, copy] : m_inputs)
        m_gpu.call("cuMemcpyDtoD_v2", onDevice(part), copy, part.size());
}

CodeFault GpuExecutor::faultAt(DeviceAddress variable) const
{
    CodeFault fault;
    if (variable != 0)
        m_gpu.call("cuMemcpyDtoH_v2", &fault, variable, sizeof fault);
    return fault;
}

Attempt<void> GpuExecutor::fetch()
{
    const auto download = [this] {
        for (const std::span<char> part : m_memory.writtenParts())
            m_gpu.call("cuMemcpyDtoH_v2", part.data(), onDevice(part), part.size());
    };
    m_downloadSeconds = m_gpu.time(download).value_or(0);
    return m_gpu.status();
}

void GpuExecutor::report(Measurement& measurement) const
{
    measurement.ranOnGpu = true;
    measurement.device = m_gpu.device().name;
    measurement.gpuAttributes = m_gpu.device().attributes();
    measurement.transferSeconds = m_uploadSeconds + m_downloadSeconds;
}

} // namespace tilescope::inline runner::inline server
