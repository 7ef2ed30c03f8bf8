#include "kernels/runner/server/cuda_toolkit.h"

#include "core/base/os/files.h"
#include "core/base/text.h"
#include "kernels/runner/server/compiler.h"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <sstream>

namespace tilescope::inline runner::inline server {
namespace {

using Paths = std::vector<std::string>;

/// The copies of a library in a toolkit, a conda environment or a Python environment. pip puts each
/// of NVIDIA's packages into a folder such as nvidia/cuda_nvrtc or nvidia/cu13, and adds no
/// unversioned link.
Paths librariesUnder(const char* prefix, const std::string& file)
{
    Paths paths;
    if (prefix != nullptr && *prefix != '\0')
        for (const char* folder :
             {"lib64/", "lib/", "targets/*/lib/", "lib/python3*/site-packages/nvidia/*/lib/"})
            std::ranges::move(os::pathsMatching(prefix, folder + file + "*"), back_inserter(paths));
    return paths;
}

/// Only Python knows all the places where pip may have installed a package.
Paths librariesOfPython(const std::string& file)
{
    Paths paths;
    const Attempt<std::string> folders =
        runTool({"python3", "-c", "import sys; print(*filter(None, sys.path), sep='\\n')"});
    for (const std::string& folder : textLines(folders.value_or("")))
        std::ranges::move(os::pathsMatching(folder, "nvidia/*/lib/" + file + "*"),
                          back_inserter(paths));
    return paths;
}

Paths toolkitFiles(const std::string& file)
{
    return {toolkitFolder() + "/lib64/" + file, file, file + ".13", file + ".12"};
}

constexpr int majorOf(int cudaVersion)
{
    return cudaVersion / 1000;
}

} // namespace

Attempt<void> CudaCompiler::checkSuits(const CudaTarget& target) const
{
    const auto mismatch = [&](CudaMismatch::Kind kind) {
        return tl::unexpected(Fault{.kind = Fault::Kind::Incompatible,
                                    .mismatch = {{kind, name, version, target.driverVersion,
                                                  target.gpu, target.architecture}}});
    };
    if (target.gpu.empty())
        return {};
    if (!architectures.empty() && std::ranges::count(architectures, target.architecture) == 0)
        return mismatch(target.architecture < std::ranges::min(architectures)
                            ? CudaMismatch::Kind::GpuTooOld
                            : CudaMismatch::Kind::GpuTooNew);
    // A driver runs the machine code of every CUDA of its own major version, and of older ones.
    if (target.driverVersion > 0 && majorOf(target.driverVersion) < majorOf(version))
        return mismatch(CudaMismatch::Kind::DriverTooOld);
    return {};
}

std::string toolkitFolder()
{
    const char* home = std::getenv("CUDA_HOME");
    return home ? home : "/usr/local/cuda";
}

std::string nvccCommand()
{
    const std::string own = toolkitFolder() + "/bin/nvcc";
    return os::isExecutable(own) ? own : "nvcc";
}

Attempt<std::string> nvccVersion(const CudaTarget& target)
{
    // It prints "Cuda compilation tools, release 13.0, V13.0.88".
    const std::string words = runTool({nvccCommand(), "--version"}).value_or("");
    const std::size_t at = words.find(", V");
    if (at == std::string::npos)
        return faultOf(Fault::Kind::System);
    std::istringstream version(words.substr(at + 3));
    short major = 0;
    short minor = 0;
    if (!((version >> major).ignore() >> minor))
        return faultOf(Fault::Kind::System);
    CudaCompiler nvcc{"nvcc", cudaVersionNumber(major, minor)};
    // It prints a line such as "compute_90" for each.
    std::istringstream known(runTool({nvccCommand(), "--list-gpu-arch"}).value_or(""));
    for (int architecture = 0; known.ignore(INT_MAX, '_') >> architecture;)
        nvcc.architectures.push_back(architecture);
    return nvcc.checkSuits(target).map([&] { return words.substr(at + 3); });
}

os::SharedLibrary toolkitLibrary(const std::string& name)
{
    return os::SharedLibrary(toolkitFiles("lib" + name + ".so"));
}

os::SharedLibrary cudaLibrary(const std::string& name,
                              const std::function<bool(const os::SharedLibrary&)>& suits)
{
    const std::string file = "lib" + name + ".so";
    os::SharedLibrary found(Paths{});
    const auto isAmong = [&](const Paths& paths) {
        return std::ranges::any_of(paths, [&](const std::string& path) {
            if (const os::SharedLibrary library({path}); library && suits(library))
                found = library;
            return static_cast<bool>(found);
        });
    };
    for (const char* variable : {"CUDA_HOME", "VIRTUAL_ENV", "CONDA_PREFIX"})
        if (isAmong(librariesUnder(std::getenv(variable), file)))
            return found;
    if (!isAmong(toolkitFiles(file)))
        isAmong(librariesOfPython(file));
    return found;
}

int cudaLibraryVersion(const os::SharedLibrary& library, const std::string& name)
{
    // The values of libraryPropertyType.
    constexpr int kMajorVersion = 0;
    constexpr int kMinorVersion = 1;
    const std::string function = name + "GetProperty";
    int major = 0;
    int minor = 0;
    if (!library || library.call(function.c_str(), kMajorVersion, &major) != 0 ||
        library.call(function.c_str(), kMinorVersion, &minor) != 0)
        return 0;
    return cudaVersionNumber(major, minor);
}

os::SharedLibrary cuBlasLibrary(const CudaTarget& target)
{
    // CUDA 13 dropped the GPUs before Turing. Unlike a compiler, cuBLAS cannot list its targets.
    constexpr int kTuring = 75;
    return cudaLibrary("cublas", [&](const os::SharedLibrary& library) {
        const int major = majorOf(cudaLibraryVersion(library, "cublas"));
        return target.gpu.empty() || (major <= majorOf(target.driverVersion) &&
                                      (major < 13 || target.architecture >= kTuring));
    });
}

} // namespace tilescope::inline runner::inline server
