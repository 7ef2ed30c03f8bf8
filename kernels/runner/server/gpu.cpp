#include "kernels/runner/server/gpu.h"

#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/gpu_executor.h"
#include "kernels/runner/server/nvrtc.h"

namespace tilescope::inline runner::inline server {
namespace {

class KernelExecutor : public GpuExecutor {
public:
    KernelExecutor(Device& gpu, const Memory& memory, const DeviceCode& code,
                   const std::string& binary, const os::SharedLibrary& host)
        : GpuExecutor(gpu, memory), m_host(host.find<HostProgram>("ts_host"))
    {
        void* module = gpu.loadModule(binary);
        m_fault = gpu.variable(module, "ts_fault");
        for (const DeviceCode::Symbol& symbol : code.symbols)
            fill(gpu.variable(module, symbol.name.c_str()), *memory.program().find(symbol.buffer),
                 symbol.isTexture);
        for (const DeviceCode::Kernel& kernel : code.kernels) {
            Launch& launch = m_launches.emplace_back(
                &kernel, gpu.kernelOf(module, kernel.name, kernel.dynamicSharedBytes));
            m_registers.push_back(gpu.registersOf(launch.function));
            for (const int number : kernel.buffers)
                launch.buffers.push_back(onDevice(memory.program().find(number)->offsetBytes));
        }
    }

    Attempt<double> run() override
    {
        restoreInputs();
        return gpu().time([this] { enqueue(); });
    }

    Attempt<void> fetch() override
    {
        const CodeFault fault = faultAt(m_fault);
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

    void enqueue()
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
        restoreInputs();
        Attempt<double> seconds = gpu().time([this] { enqueue(); });
        if (m_status != 0)
            return faultOf(Fault::Kind::GpuError, "cuBLAS status " + std::to_string(m_status));
        return seconds;
    }

private:
    void enqueue()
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
        const auto scales =
            m_product.scales.value_or(MatrixProduct::Scales{1, m_product.adds ? 1.0 : 0.0});
        const auto alpha = static_cast<Sum>(scales.alpha);
        const auto beta = static_cast<Sum>(scales.beta);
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
    for (const DeviceCode::Kernel& kernel : code.kernels)
        if (const Attempt<void> fits = gpu.checkSharedMemory(kernel.dynamicSharedBytes); !fits)
            return faultOf(fits);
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
