#include "kernels/runner/server/gpu.h"

#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/nvrtc.h"

namespace tilescope::inline runner::inline server {
namespace {

/// Copies a `Memory` to the GPU. A second copy of the written arrays resets them before each run.
class GpuExecutor : public Executor {
public:
    GpuExecutor(Device& gpu, const Memory& memory)
        : m_gpu(gpu), m_memory(memory), m_device(gpu.allocate(memory.program().memoryBytes))
    {
        m_uploadSeconds = secondsOf([&] {
            for (const Buffer& buffer : memory.program().buffers) {
                const std::span<char> bytes = memory.elementsOf(buffer).bytes();
                gpu.call("cuMemcpyHtoD_v2", onDevice(bytes), bytes.data(), bytes.size());
            }
        });
        for (const std::span<char> part : memory.writtenParts()) {
            m_inputs.emplace_back(part, gpu.allocate(part.size()));
            gpu.call("cuMemcpyDtoD_v2", m_inputs.back().second, onDevice(part), part.size());
        }
    }

    Attempt<double> run() override
    {
        for (const auto& [part, copy] : m_inputs)
            m_gpu.call("cuMemcpyDtoD_v2", onDevice(part), copy, part.size());
        return m_gpu.time([this] { enqueue(); });
    }

    Attempt<void> fetch() override
    {
        m_downloadSeconds = secondsOf([&] {
            for (const std::span<char> part : m_memory.writtenParts())
                m_gpu.call("cuMemcpyDtoH_v2", part.data(), onDevice(part), part.size());
        });
        return m_gpu.status();
    }

    void report(Measurement& measurement) const override
    {
        measurement.ranOnGpu = true;
        measurement.device = m_gpu.device().name;
        measurement.gpuAttributes = m_gpu.device().attributes();
        measurement.transferSeconds = m_uploadSeconds + m_downloadSeconds;
    }

protected:
    virtual void enqueue() = 0;

    [[nodiscard]] Device& gpu() const { return m_gpu; }
    [[nodiscard]] DeviceAddress onDevice(std::int64_t offsetBytes) const
    {
        return m_device + offsetBytes;
    }

private:
    [[nodiscard]] DeviceAddress onDevice(std::span<char> part) const
    {
        return onDevice(part.data() - m_memory.data());
    }

    double secondsOf(const std::function<void()>& copies) { return m_gpu.time(copies).value_or(0); }

    Device& m_gpu;
    const Memory& m_memory;
    DeviceAddress m_device;
    std::vector<std::pair<std::span<char>, DeviceAddress>> m_inputs;
    double m_uploadSeconds = 0;
    double m_downloadSeconds = 0;
};

class KernelExecutor : public GpuExecutor {
public:
    KernelExecutor(Device& gpu, const Memory& memory, const DeviceCode& code,
                   const std::string& binary, const os::SharedLibrary& host)
        : GpuExecutor(gpu, memory), m_host(host.find<HostProgram>("ts_host"))
    {
        // Values of CUfunction_attribute.
        constexpr int kRegisters = 4;
        constexpr int kMostDynamicSharedBytes = 8;
        void* module = nullptr;
        gpu.call("cuModuleLoadData", &module, binary.data());
        m_fault = gpu.variable(module, "ts_fault");
        for (const DeviceCode::Symbol& symbol : code.symbols)
            fill(gpu.variable(module, symbol.name.c_str()), *memory.program().find(symbol.buffer),
                 symbol.isTexture);
        for (const DeviceCode::Kernel& kernel : code.kernels) {
            Launch& launch = m_launches.emplace_back(&kernel);
            gpu.call("cuModuleGetFunction", &launch.function, module, kernel.name.c_str());
            gpu.call("cuFuncSetAttribute", launch.function, kMostDynamicSharedBytes,
                     static_cast<int>(kernel.dynamicSharedBytes));
            gpu.call("cuFuncGetAttribute", &m_registers.emplace_back(), kRegisters,
                     launch.function);
            for (const int number : kernel.buffers)
                launch.buffers.push_back(onDevice(memory.program().find(number)->offsetBytes));
        }
    }

    Attempt<void> fetch() override
    {
        BoundsFault fault;
        if (m_fault != 0)
            gpu().call("cuMemcpyDtoH_v2", &fault, m_fault, sizeof fault);
        return GpuExecutor::fetch().and_then([&] { return fault.verdict(); });
    }

    void report(Measurement& measurement) const override
    {
        GpuExecutor::report(measurement);
        measurement.registers = m_registers;
    }

private:
    using HostProgram = void(void (*)(void*, int, long*), void*);

    struct Launch {
        const DeviceCode::Kernel* kernel = nullptr;
        void* function = nullptr;
        std::vector<DeviceAddress> buffers;
    };

    void fill(DeviceAddress symbol, const Buffer& buffer, bool isTexture)
    {
        const DeviceAddress start = onDevice(buffer.offsetBytes);
        if (!isTexture) {
            gpu().call("cuMemcpyDtoD_v2", symbol, start,
                       static_cast<std::size_t>(buffer.sizeBytes));
            return;
        }
        // CUDA_RESOURCE_DESC of linear memory, and CUDA_TEXTURE_DESC. A texture starts on a
        // multiple of 512 bytes, and its elements are read as unsigned integers of up to 32 bits.
        const int bytes = sizeBytes(buffer.fields.front().type);
        const struct {
            std::int64_t type = 2;
            DeviceAddress address;
            int format;
            int channels;
            std::uint64_t sizeBytes;
            std::array<int, 28> unused{};
        } resource{.address = start - start % 512,
                   .format = std::min(bytes, 3),
                   .channels = bytes == 8 ? 2 : 1,
                   .sizeBytes = start % 512 + buffer.sizeBytes};
        const std::array<int, 26> readsIntegers{0, 0, 0, 0, 1};
        std::uint64_t texture = 0;
        gpu().call("cuTexObjectCreate", &texture, &resource, readsIntegers.data(), nullptr);
        gpu().call("cuMemcpyHtoD_v2", symbol, &texture, sizeof texture);
    }

    void enqueue() override
    {
        m_host([](void* self, int kernel,
                  long* indices) { static_cast<KernelExecutor*>(self)->start(kernel, indices); },
               this);
    }

    void start(int number, long* indices)
    {
        auto& [kernel, function, buffers] = m_launches[number];
        std::vector<void*> arguments;
        arguments.reserve(buffers.size() + kernel->indexCount);
        for (DeviceAddress& buffer : buffers)
            arguments.push_back(&buffer);
        // A kernel that takes an int reads the low half, which comes first.
        for (long& index : std::span(indices, kernel->indexCount))
            arguments.push_back(&index);
        gpu().launch(function, kernel->grid, kernel->block, kernel->dynamicSharedBytes,
                     arguments.data());
    }

    HostProgram* m_host;
    std::vector<Launch> m_launches;
    std::vector<int> m_registers;
    DeviceAddress m_fault = 0;
};

class CuBlasExecutor : public GpuExecutor {
public:
    CuBlasExecutor(Device& gpu, const Memory& memory, const MatrixProduct& product,
                   const os::SharedLibrary& library, void* handle)
        : GpuExecutor(gpu, memory), m_product(product), m_library(library), m_handle(handle)
    {
    }

    Attempt<double> run() override
    {
        Attempt<double> seconds = GpuExecutor::run();
        if (m_status != 0)
            return faultOf(Fault::Kind::GpuError, "cuBLAS status " + std::to_string(m_status));
        return seconds;
    }

private:
    void enqueue() override
    {
        // The values of cublasComputeType_t.
        if (m_product.type == ScalarType::I32)
            m_status = gemm<int>(72);
        else
            m_status = m_product.type == ScalarType::F32 ? gemm<float>(68) : gemm<double>(70);
    }

    template <typename Sum>
    int gemm(int computeType) const
    {
        constexpr int kAnyAlgorithm = -1;
        using enum ScalarType;
        // The values of cudaDataType.
        const std::map<ScalarType, int> types{{F32, 0}, {F64, 1}, {F16, 2}, {I8, 3}, {I32, 10}};
        const int factorType = types.at(m_product.factorType);
        const Sum alpha = 1;
        const Sum beta = m_product.adds ? 1 : 0;
        const MatrixProduct::Matrix &a = m_product.a, &b = m_product.b, &c = m_product.c;
        const auto small = [](std::int64_t count) { return static_cast<int>(count); };
        return m_library.call(
            "cublasGemmEx", m_handle, small(a.isTransposed), small(b.isTransposed),
            small(m_product.rows), small(m_product.columns), small(m_product.depth), &alpha,
            onDevice(a.offsetBytes), factorType, small(a.leadingDimension), onDevice(b.offsetBytes),
            factorType, small(b.leadingDimension), &beta, onDevice(c.offsetBytes),
            types.at(m_product.type), small(c.leadingDimension), computeType, kAnyAlgorithm);
    }

    MatrixProduct m_product;
    os::SharedLibrary m_library;
    void* m_handle;
    int m_status = 0;
};

} // namespace

Attempt<ExecutorPointer> gpuKernels(Device& gpu, const Memory& memory, const DeviceCode& code,
                                    const CompileCache& compileCache)
{
    const auto binary = compileCuda(code.source, gpu.target(), CudaOutput::Binary, compileCache);
    if (!binary)
        return faultOf(binary);
    // The schedule was checked against the experiment's machine, which may be a larger GPU.
    const int mostSharedBytes = gpu.device().attribute(os::CudaAttribute::SharedBytesPerBlock);
    for (const DeviceCode::Kernel& kernel : code.kernels)
        if (gpu.status() && kernel.dynamicSharedBytes > mostSharedBytes)
            return tl::unexpected(Fault{Fault::Kind::SharedMemory, gpu.device().name,
                                        mostSharedBytes, kernel.dynamicSharedBytes});
    const auto host = loadC(memory.program().source, false, compileCache);
    if (!host)
        return faultOf(host);
    ExecutorPointer kernels = std::make_unique<KernelExecutor>(gpu, memory, code, *binary, *host);
    return gpu.status().map([&] { return std::move(kernels); });
}

ExecutorPointer cuBlas(Device& gpu, const Memory& memory, const MatrixProduct& product)
{
    // A new handle's arithmetic is plain fp32: TF32 has to be asked for.
    const os::SharedLibrary library = cuBlasLibrary(gpu.target());
    void* handle = nullptr;
    if (!library || library.call("cublasCreate_v2", &handle) != 0)
        return nullptr;
    return std::make_unique<CuBlasExecutor>(gpu, memory, product, library, handle);
}

} // namespace tilescope::inline runner::inline server
