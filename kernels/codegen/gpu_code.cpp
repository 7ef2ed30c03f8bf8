#include "kernels/codegen/gpu_code.h"

#include "core/base/text.h"
#include "kernels/codegen/buffers.h"
#include "kernels/codegen/kernel_writer.h"
#include "kernels/codegen/lowering.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tilescope::inline codegen {
namespace {

/// Writes the loops and conditions outside the kernels, and a launch in each kernel's place.
class HostWriter : public CodeWriter {
public:
    HostWriter(const Nest& nest, const Style& style, const std::vector<Kernel>& kernels,
               const GpuCode& gpu)
        : CodeWriter(nest, style, "ts_kernel"), m_kernels(kernels), m_gpu(gpu)
    {
    }

    std::string source()
    {
        const auto body = [this] {
            if (style().isStandalone)
                std::ranges::for_each(m_gpu.device.symbols,
                                      [this](const auto& symbol) { writeSymbolSetup(symbol); });
            write(nest().body);
        };
        if (style().isStandalone)
            function("void ts_kernel_run", {"char* ts_memory"}, body);
        else
            function("void ts_host", {"void (*ts_launch)(void*, int, long*)", "void* ts_context"},
                     body);
        // The kernels' source has the struct types.
        return code().substr(printer().structTypes().size());
    }

protected:
    using CodeWriter::write;

    void write(const Declare& /*declare*/) override {}

    void write(const Node& node) override
    {
        const auto kernel = std::ranges::find(m_kernels, &node, &Kernel::root);
        if (kernel == m_kernels.end())
            CodeWriter::write(node);
        else
            writeLaunch(kernel - m_kernels.begin());
    }

private:
    /// Kernels only read these, so once is enough.
    void writeSymbolSetup(const DeviceCode::Symbol& symbol)
    {
        const Buffer& buffer = *m_gpu.host.find(symbol.buffer);
        const std::string start =
            fmt::format("ts_memory + {}, {}", buffer.offsetBytes, buffer.sizeBytes);
        line(
            fmt::format("static const cudaError_t {}_status = {};", symbol.name,
                        symbol.isTexture
                            ? fmt::format("ts_bind_texture({}, {}, {})", symbol.name, start,
                                          sizeBytes(buffer.fields.front().type))
                            : fmt::format("cudaMemcpyToSymbol({}, {}, 0, cudaMemcpyDeviceToDevice)",
                                          symbol.name, start)));
    }

    void writeLaunch(std::size_t number)
    {
        const DeviceCode::Kernel& launch = m_gpu.device.kernels[number];
        std::vector<std::string> arguments;
        if (style().isStandalone)
            for (const int buffer : launch.buffers)
                arguments.push_back(addressIn(*m_gpu.host.find(buffer)));
        for (const Loop* loop : loopsAround())
            arguments.push_back(printer().loopName(loop->id));

        if (!style().isStandalone) {
            line(fmt::format("ts_launch(ts_context, {}, (long[]){{{}}});", number,
                             arguments.empty() ? "0" : joined(arguments, ", ")));
            return;
        }
        if (launch.dynamicSharedBytes > 0)
            line(fmt::format(
                "cudaFuncSetAttribute({}, cudaFuncAttributeMaxDynamicSharedMemorySize, {});",
                launch.name, launch.dynamicSharedBytes));
        line(fmt::format("{}<<<dim3({}), dim3({}), {}>>>(", launch.name,
                         fmt::join(launch.grid, ", "), fmt::join(launch.block, ", "),
                         launch.dynamicSharedBytes));
        line("    " + joined(arguments, ", ") + ");");
    }

    const std::vector<Kernel>& m_kernels;
    const GpuCode& m_gpu;
};

} // namespace

Result<GpuCode> gpuCode(const Nest& nest, bool isStandalone)
{
    const auto ready = std::make_shared<Nest>(lowered(nest, Dialect::Cuda));
    const auto kernels = planKernels(*ready);
    if (!kernels)
        return failureOf(kernels);

    const auto coordinates = giveTextbookNames(*ready, *kernels);
    GpuCode gpu{.lowered = ready};
    const Style style{.dialect = Dialect::Cuda, .isStandalone = isStandalone};
    KernelWriter writer(*ready, style, "ts_kernel");
    std::vector<ArrayId> global;
    for (const Kernel& kernel : *kernels) {
        if (jumpsToOuterLoop({kernel.root, 1}))
            return refusal({}, msg("The GPU cannot leave or repeat a loop that the host runs."),
                           msg("Bind only loops that no %1, %2 or recursive call surrounds.",
                               code("break"), code("return")));
        const std::size_t at = gpu.device.kernels.size();
        const std::string name = "kernel" + (kernels->size() > 1 ? std::to_string(at + 1) : "");
        const auto& added =
            gpu.device.kernels.emplace_back(writer.add(kernel, name, coordinates[at]));
        global.insert(global.end(), added.buffers.begin(), added.buffers.end());
    }
    gpu.deviceLines = writer.finish(gpu.device);
    gpu.host = memoryOf(nest, AddressMap::kGpuAlignmentBytes, global);
    gpu.host.source = HostWriter(*ready, isStandalone ? style : Style{}, *kernels, gpu).source();
    return gpu;
}

} // namespace tilescope::inline codegen
