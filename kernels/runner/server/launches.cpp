#include "kernels/runner/server/launches.h"

#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/gpu_executor.h"
#include "kernels/runner/server/nvrtc.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline runner::inline server {
namespace {

/// `struct ts_gpu` of runtime/helpers.txt.
struct HostServices {
    DeviceAddress memory = 0;
    void* context = nullptr;
    void (*startKernel)(void*, int, void**) = nullptr;
    void (*pause)(void*) = nullptr;
    void (*copy)(void*, DeviceAddress, DeviceAddress, std::size_t) = nullptr;
    DeviceAddress (*symbol)(void*, int, const char*) = nullptr;
};

/// A `LaunchCode` that is ready to run.
struct LoadedLaunches {
    const LaunchCode* code = nullptr;
    void (*host)(char*, const HostServices*) = nullptr;
    CodeFault* hostFault = nullptr;
    DeviceAddress deviceFault = 0;
    std::vector<void*> modules;
    std::vector<void*> kernels;
};

/// nvcc addresses shared memory with 32 bits and NVRTC with 64, which can change a kernel's speed
/// by 5%. So nvcc's build of such a kernel is preferred, although it takes a second or two longer.
std::optional<std::string> builtByNvcc(const std::string& source, const CudaTarget& target,
                                       const CompileCache& compileCache)
{
    if (source.find("__shared__") == std::string::npos)
        return std::nullopt;
    const Attempt<std::string> version = nvccVersion(target);
    if (!version)
        return std::nullopt;
    const std::string architecture = "-arch=sm_" + std::to_string(target.architecture);
    const auto file =
        buildOnce(source, "kernel.cu",
                  {nvccCommand(), "-cubin", architecture, "-include", "assert.h", "kernel.cu"},
                  "nvcc " + *version + architecture + "\n" + source, compileCache);
    return file ? std::optional(fileText(*file)) : std::nullopt;
}

Attempt<LoadedLaunches> loadLaunches(Device& gpu, const LaunchCode& code,
                                     const CompileCache& compileCache)
{
    const auto binaries = compileModules(code, gpu.target(), compileCache);
    if (!binaries)
        return faultOf(binaries);
    const auto host = loadC(code.host, true, compileCache);
    if (!host)
        return faultOf(host);
    LoadedLaunches loaded{&code, host->find<void(char*, const HostServices*)>("ts_host"),
                          host->find<CodeFault>("ts_fault")};
    for (std::size_t at = 0; at < binaries->size(); ++at) {
        const std::optional<std::string> preferred =
            code.isWritten ? builtByNvcc(code.modules[at], gpu.target(), compileCache)
                           : std::nullopt;
        loaded.modules.push_back(gpu.loadModule(preferred.value_or((*binaries)[at])));
    }
    if (!code.isWritten)
        loaded.deviceFault = gpu.variable(loaded.modules.front(), "ts_fault");

    // Launches that share a module share its kernel too, so it must allow the most that any needs.
    std::map<std::pair<int, std::string>, std::int64_t> mostBytes;
    for (const LaunchCode::Kernel& kernel : code.kernels) {
        std::int64_t& bytes = mostBytes[{kernel.module, kernel.name}];
        bytes = std::max(bytes, kernel.dynamicSharedBytes);
        if (const Attempt<void> fits = gpu.checkSharedMemory(bytes); !fits)
            return faultOf(fits);
        loaded.kernels.push_back(gpu.kernelOf(loaded.modules[kernel.module], kernel.name, bytes));
    }
    return gpu.status().map([&] { return std::move(loaded); });
}

class LaunchExecutor : public GpuExecutor {
public:
    LaunchExecutor(Device& gpu, const Memory& memory, LoadedLaunches timed,
                   std::optional<LoadedLaunches> checked)
        : GpuExecutor(gpu, memory), m_timed(std::move(timed)), m_checked(std::move(checked))
    {
    }

    Attempt<double> run() override
    {
        if (const auto checked = std::exchange(m_checked, std::nullopt))
            if (const Attempt<double> seconds = runOnce(*checked); !seconds)
                return seconds;
        return runOnce(m_timed);
    }

    void report(Measurement& measurement) const override
    {
        GpuExecutor::report(measurement);
        measurement.registers.clear();
        for (void* kernel : m_timed.kernels)
            measurement.registers.push_back(gpu().registersOf(kernel));
    }

private:
    static LaunchExecutor& self(void* context) { return *static_cast<LaunchExecutor*>(context); }

    Attempt<double> runOnce(const LoadedLaunches& launches)
    {
        m_running = &launches;
        m_seconds = 0;
        m_deviceFault = {};
        if (launches.hostFault)
            *launches.hostFault = {};
        restoreInputs();
        const HostServices services{
            onDevice(0),
            this,
            [](void* context, int kernel, void** arguments) {
                self(context).startKernel(kernel, arguments);
            },
            [](void* context) { self(context).pause(); },
            [](void* context, DeviceAddress to, DeviceAddress from, std::size_t bytes) {
                self(context).pause();
                self(context).gpu().call("cuMemcpy", to, from, bytes);
            },
            [](void* context, int kernel, const char* name) {
                const LoadedLaunches& running = *self(context).m_running;
                DeviceAddress address = 0;
                self(context).gpu().call("cuModuleGetGlobal_v2", &address, nullptr,
                                         running.modules[running.code->kernels[kernel].module],
                                         name);
                return address;
            }};
        launches.host(memory().data(), &services);
        // A kernel's fault comes first, since the host's may follow from it.
        return m_deviceFault.verdict()
            .and_then([this] { return gpu().status(); })
            .and_then(
                [&] { return (launches.hostFault ? *launches.hostFault : CodeFault()).verdict(); })
            .map([this] { return m_seconds; });
    }

    void startKernel(int number, void** arguments)
    {
        const LaunchCode::Kernel& kernel = m_running->code->kernels[number];
        if (!std::exchange(m_isTiming, true))
            gpu().startClock();
        gpu().launch(m_running->kernels[number], kernel.grid, kernel.block,
                     kernel.dynamicSharedBytes, arguments);
    }

    void pause()
    {
        if (!std::exchange(m_isTiming, false))
            return;
        m_seconds += gpu().stopClock().value_or(0);
        m_deviceFault = faultAt(m_running->deviceFault);
        // A loop on the host must not go on waiting for a kernel that has failed.
        if (m_running->hostFault && (m_deviceFault.site != 0 || !gpu().status()))
            m_running->hostFault->site = static_cast<int>(StopReason::Aborted);
    }

    LoadedLaunches m_timed;
    std::optional<LoadedLaunches> m_checked;
    const LoadedLaunches* m_running = nullptr;
    CodeFault m_deviceFault;
    bool m_isTiming = false;
    double m_seconds = 0;
};

} // namespace

Attempt<std::vector<std::string>> compileModules(const LaunchCode& code, const CudaTarget& target,
                                                 const CompileCache& compileCache)
{
    std::vector<std::string> binaries;
    for (const std::string& module : code.modules) {
        Attempt<std::string> binary = compileCuda(module, target, CudaOutput::Binary, compileCache);
        if (!binary && code.isWritten && binary.error().kind == Fault::Kind::CompileError)
            binary.error().kind = Fault::Kind::KernelRejected;
        if (!binary)
            return faultOf(binary);
        binaries.push_back(std::move(*binary));
    }
    return binaries;
}

Attempt<ExecutorPointer> launchExecutor(Device& gpu, const Memory& memory,
                                        const CompileCache& compileCache)
{
    const Program& program = memory.program();
    Attempt<LoadedLaunches> timed = loadLaunches(gpu, *program.launches, compileCache);
    if (!timed)
        return faultOf(timed);
    std::optional<LoadedLaunches> checked;
    if (program.checkedLaunches) {
        Attempt<LoadedLaunches> loaded = loadLaunches(gpu, *program.checkedLaunches, compileCache);
        if (!loaded)
            return faultOf(loaded);
        checked = std::move(*loaded);
    }
    ExecutorPointer executor =
        std::make_unique<LaunchExecutor>(gpu, memory, std::move(*timed), std::move(checked));
    return gpu.status().map([&] { return std::move(executor); });
}

} // namespace tilescope::inline runner::inline server
