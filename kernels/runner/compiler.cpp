#include "kernels/runner/compiler.h"

#include "core/base/text.h"
#include "kernels/runner/computer.h"
#include "kernels/runner/process.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sys/wait.h>
#include <unistd.h>

namespace tilescope {
namespace {

Attempt<std::filesystem::path> compileC(const std::string& source, bool letsCompilerTry,
                                        const std::string& outputFlags, const Store& store)
{
    const std::string command = compilerCommand() + " " + compilerFlags(letsCompilerTry) +
                                " -pipe -fPIC kernel.c " + outputFlags;
    return buildOnce(source, "kernel.c", textWords(command),
                     joined({processorSignature(), command, source}, "\n"), store);
}

/// Calls one of NVRTC's pairs of functions: the first gives a size, the second the bytes.
std::string fetched(const SharedLibrary& nvrtc, void* program, const std::string& what)
{
    std::size_t size = 0;
    nvrtc.call(("nvrtcGet" + what + "Size").c_str(), program, &size);
    std::string bytes(size, '\0');
    nvrtc.call(("nvrtcGet" + what).c_str(), program, bytes.data());
    if (what != "CUBIN")
        bytes.resize(std::strlen(bytes.c_str()));
    return bytes;
}

} // namespace

std::string compilerCommand()
{
    const char* chosen = std::getenv("CC");
    return chosen && *chosen != '\0' ? chosen : "cc";
}

std::string nvccCommand()
{
    const std::string own = toolkitFolder() + "/bin/nvcc";
    return access(own.c_str(), X_OK) == 0 ? own : "nvcc";
}

Attempt<std::string> runTool(const std::vector<std::string>& command)
{
    const Descriptor log = makeLog();
    const auto process = spawn(command, log.number(), log.number(), log.number());
    if (!process)
        return faultOf(Fault::Kind::NoCompiler, command.front());
    int status = 0;
    waitpid(*process, &status, 0);
    if (status != 0)
        return faultOf(Fault::Kind::CompileError, logText(log));
    return logText(log);
}

Attempt<std::filesystem::path> buildOnce(const std::string& source, const char* file,
                                         std::vector<std::string> command,
                                         const std::string& recipe, const Store& store)
{
    if (auto kept = store.find(recipe))
        return std::move(*kept);
    if (!(std::ofstream(file) << source).flush())
        return unwritable(store.scratch().parent_path(), errno);
    command.insert(command.end(), {"-o", "built"});
    if (const auto built = runTool(command); !built) {
        const Attempt<void> room = store.checkRoom();
        return room ? faultOf(built) : faultOf(room);
    }
    return store.adopt(recipe, store.scratch() / "built");
}

Attempt<std::string> compilerVersion()
{
    return runTool(textWords(compilerCommand() + " --version"));
}

Attempt<SharedLibrary> loadC(const std::string& source, bool letsCompilerTry, const Store& store)
{
    const auto file = compileC(source, letsCompilerTry, "-shared -lm", store);
    if (!file)
        return faultOf(file);
    const SharedLibrary library({*file});
    if (!library) {
        // A power cut can leave a damaged file, which must not spoil the next run too.
        std::error_code error;
        std::filesystem::remove(*file, error);
        return faultOf(Fault::Kind::System, dlerror());
    }
    return library;
}

Attempt<std::string> assemblyOf(const std::string& source, bool letsCompilerTry, const Store& store)
{
    return compileC(source, letsCompilerTry, "-S -g1 -fno-asynchronous-unwind-tables", store)
        .map(fileText);
}

Attempt<std::string> compileCuda(const std::string& source, int architecture, CudaOutput output,
                                 const Store& store)
{
    const std::string target = "-arch=sm_" + std::to_string(architecture);
    const std::string what = output == CudaOutput::Ptx ? "PTX" : "CUBIN";
    std::vector options{target.c_str()};
    if (output == CudaOutput::Ptx)
        options.push_back("-lineinfo");
    const std::string recipe = joined({target, options.back(), what, source}, "\n");
    if (auto kept = store.read(recipe))
        return std::move(*kept);

    const SharedLibrary nvrtc = toolkitLibrary("nvrtc");
    if (!nvrtc)
        return faultOf(Fault::Kind::NoNvrtc);
    void* program = nullptr;
    nvrtc.call("nvrtcCreateProgram", &program, source.c_str(), "kernel.cu", 0, nullptr, nullptr);
    if (nvrtc.call("nvrtcCompileProgram", program, static_cast<int>(options.size()),
                   options.data()) != 0)
        return faultOf(Fault::Kind::CompileError, fetched(nvrtc, program, "ProgramLog"));
    std::string code = fetched(nvrtc, program, what);
    store.write(recipe, {code});
    return code;
}

} // namespace tilescope
