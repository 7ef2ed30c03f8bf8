#include "kernels/runner/server/nvrtc.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fmt/format.h>

namespace tilescope::inline runner::inline server {
namespace {

struct Nvrtc {
    os::SharedLibrary library;
    int major = 0;
    int minor = 0;

    explicit Nvrtc(const os::SharedLibrary& loaded) : library(loaded)
    {
        library.call("nvrtcVersion", &major, &minor);
    }

    [[nodiscard]] std::string version() const { return fmt::format("{}.{}", major, minor); }
    [[nodiscard]] std::filesystem::path file() const { return library.fileOf("nvrtcVersion"); }

    /// NVRTC does not report its patch level, so the file's path and size stand in for it.
    [[nodiscard]] std::string signature() const
    {
        std::error_code error;
        return fmt::format("NVRTC {} {} {}", version(), file().string(),
                           std::filesystem::file_size(file(), error));
    }

    [[nodiscard]] CudaCompiler asCompiler() const
    {
        int count = 0;
        library.call("nvrtcGetNumSupportedArchs", &count);
        std::vector<int> architectures(count);
        library.call("nvrtcGetSupportedArchs", architectures.data());
        return {"NVRTC", cudaVersionNumber(major, minor), architectures};
    }
};

/// If none suits the GPU, the fault is that of the first one found.
Attempt<Nvrtc> findNvrtc(const CudaTarget& target)
{
    std::optional<Fault> firstFault;
    const os::SharedLibrary library = cudaLibrary("nvrtc", [&](const os::SharedLibrary& each) {
        const Attempt<void> suits = Nvrtc(each).asCompiler().checkSuits(target);
        if (!suits && !firstFault)
            firstFault = suits.error();
        return suits.has_value();
    });
    if (!library)
        return tl::unexpected(firstFault.value_or(Fault{Fault::Kind::NoNvrtc}));
    return Nvrtc(library);
}

/// Calls one of NVRTC's pairs of functions: the first gives a size, the second the bytes.
std::string fetched(const os::SharedLibrary& nvrtc, void* program, const std::string& what)
{
    std::size_t size = 0;
    nvrtc.call(("nvrtcGet" + what + "Size").c_str(), program, &size);
    std::string bytes(size, '\0');
    nvrtc.call(("nvrtcGet" + what).c_str(), program, bytes.data());
    if (what != "CUBIN")
        bytes.resize(std::strlen(bytes.c_str()));
    return bytes;
}

/// The highest architecture that the log asks for, or 0. For an instruction that the target lacks,
/// it says "Feature '.m16n8k16' requires .target sm_80 or higher".
int architectureNeededIn(const std::string& log)
{
    constexpr std::string_view kWords = "requires .target sm_";
    long needed = 0;
    for (auto at = log.find(kWords); at != std::string::npos; at = log.find(kWords, at + 1))
        needed = std::max(needed, std::strtol(&log[at + kWords.size()], nullptr, 10));
    return static_cast<int>(needed);
}

Attempt<std::string> compileWith(const Nvrtc& nvrtc, const std::string& source,
                                 const CudaTarget& target, CudaOutput output)
{
    constexpr int kBuiltinsFailed = 7; // a value of nvrtcResult
    // NVRTC opens this library by its name alone, which fails outside the loader's path unless it
    // is already loaded.
    const os::SharedLibrary builtins(
        {nvrtc.file().replace_filename("libnvrtc-builtins.so." + nvrtc.version())});
    const std::string architecture = "-arch=sm_" + std::to_string(target.architecture);
    // The user's kernels may call `constexpr` functions that are not marked for the device.
    std::vector options{architecture.c_str(), "-default-device"};
    if (output == CudaOutput::Ptx)
        options.push_back("-lineinfo");
    const os::SharedLibrary& library = nvrtc.library;
    void* program = nullptr;
    library.call("nvrtcCreateProgram", &program, source.c_str(), "kernel.cu", 0, nullptr, nullptr);
    const int status = library.call("nvrtcCompileProgram", program,
                                    static_cast<int>(options.size()), options.data());
    if (status == 0)
        return fetched(library, program, output == CudaOutput::Ptx ? "PTX" : "CUBIN");

    const std::string log = fetched(library, program, "ProgramLog");
    if (status == kBuiltinsFailed)
        return faultOf(Fault::Kind::NoNvrtc, log.substr(0, log.find('\n')));
    if (const int needed = architectureNeededIn(log); needed > target.architecture)
        return tl::unexpected(
            Fault{Fault::Kind::NoInstruction, target.gpu, target.architecture, needed});
    return faultOf(Fault::Kind::CompileError, log);
}

} // namespace

Attempt<std::string> compileCuda(const std::string& source, const CudaTarget& target,
                                 CudaOutput output, const CompileCache& compileCache)
{
    const Attempt<Nvrtc> nvrtc = findNvrtc(target);
    if (!nvrtc)
        return faultOf(nvrtc);
    const std::string cacheKey = fmt::format("{}\nsm_{} {}\n{}", nvrtc->signature(),
                                             target.architecture, static_cast<int>(output), source);
    if (auto kept = compileCache.read(cacheKey))
        return std::move(*kept);
    Attempt<std::string> code = compileWith(*nvrtc, source, target, output);
    if (code)
        compileCache.write(cacheKey, {*code});
    return code;
}

Attempt<std::string> nvrtcSignature(const CudaTarget& target)
{
    return findNvrtc(target).map([](const Nvrtc& nvrtc) { return nvrtc.signature(); });
}

Attempt<std::string> nvrtcVersion(const CudaTarget& target)
{
    return findNvrtc(target).and_then([&](const Nvrtc& nvrtc) {
        return compileWith(nvrtc, "__global__ void ts_empty() {}", target, CudaOutput::Binary)
            .map([&](const std::string&) { return nvrtc.version(); });
    });
}

} // namespace tilescope::inline runner::inline server
