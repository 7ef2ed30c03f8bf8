#include "kernels/runner/server/capabilities.h"

#include "core/base/os/host_computer.h"
#include "core/base/os/miss_counters.h"
#include "core/base/text.h"
#include "kernels/runner/server/compiler.h"
#include "kernels/runner/server/device.h"
#include "kernels/runner/server/mpi.h"
#include "kernels/runner/server/nvrtc.h"
#include "kernels/runner/server/open_blas.h"

#include <fmt/format.h>

namespace tilescope::inline runner::inline server {
namespace {

/// A part's name and version, or why it is missing.
using PartVersion = Attempt<std::string>;

PartVersion absent()
{
    return faultOf(Fault::Kind::System);
}

PartVersion openMpVersion(const CompileCache& compileCache)
{
    // The call makes loading fail if OpenMP's library is not there.
    const std::string source =
        "int omp_get_max_threads(void);\n"
        "int ts_version(void) { return omp_get_max_threads() ? _OPENMP : 0; }\n";
    return loadC(source, false, compileCache).map([](const os::SharedLibrary& library) {
        return fmt::format("_OPENMP = {}", library.call("ts_version"));
    });
}

PartVersion openBlasVersion()
{
    const os::SharedLibrary& library = openBlasLibrary();
    const auto configuration =
        library ? library.find<const char*()>("openblas_get_config") : nullptr;
    if (!configuration)
        return absent();
    // The text is "OpenBLAS 0.3.21", followed by the build options.
    const std::string words = configuration();
    return fmt::format("{} ({})", words.substr(0, words.find(' ', words.find(' ') + 1)),
                       describeOpenBlas().kernels);
}

PartVersion missCounters()
{
    return os::MissCounters().counts() ? PartVersion("perf_event_open") : absent();
}

PartVersion driverVersion()
{
    const int version = os::cudaDriverVersion();
    return version == 0 ? absent() : "CUDA " + cudaVersionText(version);
}

PartVersion deviceName()
{
    return Device::open().map([](const std::shared_ptr<Device>& gpu) {
        return fmt::format("{}, sm_{}, {}", gpu->device().name, gpu->target().architecture,
                           bytesText(gpu->device().memoryBytes));
    });
}

/// Of cuBLAS, cuFFT or cuRAND.
PartVersion libraryVersion(const os::SharedLibrary& library, const std::string& name)
{
    const int version = cudaLibraryVersion(library, name);
    return version == 0 ? absent() : cudaVersionText(version);
}

PartVersion hwlocVersion(const CompileCache& compileCache)
{
    const std::string source = "#include <hwloc.h>\n"
                               "int ts_version(void) { return HWLOC_API_VERSION; }\n";
    const auto library = loadC(source, false, compileCache);
    if (!library)
        return library.error().kind == Fault::Kind::CannotWrite ? faultOf(library) : absent();
    const int version = library->call("ts_version");
    return fmt::format("interface {}.{}", version >> 16, version >> 8 & 0xFF);
}

} // namespace

Computer describeComputer()
{
    const os::HostComputer& host = os::hostComputer();
    return {.processor = host.processorName.empty() ? "CPU" : host.processorName,
            .cores = host.kinds.front().cores,
            .vectorBytes = host.vectorBytes,
            .memoryBytes = host.memoryBytes,
            .otherCores = host.otherCores()};
}

Attempt<std::string> findPart(Capabilities::Part::Kind kind, const CompileCache& compileCache)
{
    using Kind = Capabilities::Part::Kind;
    switch (kind) {
    case Kind::Compiler:
        return compilerVersion();
    case Kind::OpenMp:
        return compilerVersion() ? openMpVersion(compileCache) : absent();
    case Kind::OpenBlas:
        return openBlasVersion();
    case Kind::Counters:
        return missCounters();
    case Kind::Nvrtc:
        return nvrtcVersion(presentTarget());
    case Kind::Driver:
        return driverVersion();
    case Kind::Gpu:
        return deviceName();
    case Kind::CuBlas:
        return libraryVersion(cuBlasLibrary(presentTarget()), "cublas");
    case Kind::Nvcc:
        return nvccVersion(presentTarget());
    case Kind::CuFft:
        return libraryVersion(toolkitLibrary("cufft"), "cufft");
    case Kind::CuRand:
        return libraryVersion(toolkitLibrary("curand"), "curand");
    case Kind::Mpi:
        return mpiVersion();
    case Kind::Hwloc:
        return hwlocVersion(compileCache);
    }
    return absent();
}

Attempt<Capabilities> detectCapabilities(const CompileCache& compileCache)
{
    using Kind = Capabilities::Part::Kind;
    Capabilities capabilities{describeComputer(), {}};
    for (int number = 0; number <= static_cast<int>(Kind::Hwloc); ++number) {
        const auto kind = static_cast<Kind>(number);
        const PartVersion partVersion = findPart(kind, compileCache);
        if (!partVersion && partVersion.error().kind == Fault::Kind::CannotWrite)
            return faultOf(partVersion);
        const std::string& words = partVersion ? *partVersion : partVersion.error().detail;
        capabilities.parts.push_back({kind, partVersion.has_value(),
                                      words.substr(0, words.find('\n')),
                                      partVersion ? std::nullopt : partVersion.error().mismatch});
    }
    return capabilities;
}

} // namespace tilescope::inline runner::inline server
