#include "kernels/runner/server/compiler.h"

#include "core/base/os/host_computer.h"
#include "core/base/os/process.h"
#include "core/base/text.h"

#include <cerrno>
#include <cstdlib>
#include <fstream>

namespace tilescope::inline runner::inline server {
namespace {

Attempt<std::filesystem::path> compileC(const std::string& source, bool letsCompilerTry,
                                        const std::string& outputFlags,
                                        const CompileCache& compileCache)
{
    const std::string command = compilerCommand() + " " + compilerFlags(letsCompilerTry) +
                                " -pipe -fPIC kernel.c " + outputFlags;
    return buildOnce(source, "kernel.c", textWords(command),
                     joined({compilerSignature(), command, source}, "\n"), compileCache);
}

} // namespace

std::string compilerCommand()
{
    const char* chosen = std::getenv("CC");
    return chosen && *chosen != '\0' ? chosen : "cc";
}

Attempt<std::string> runTool(const std::vector<std::string>& command)
{
    const auto result = os::runProcess(command);
    if (!result)
        return faultOf(Fault::Kind::NoCompiler, command.front());
    std::string log = os::logExcerpt(result->output + result->errors);
    return result->exit.isSuccess() ? Attempt<std::string>(std::move(log))
                                    : faultOf(Fault::Kind::CompileError, std::move(log));
}

Attempt<std::filesystem::path> buildOnce(const std::string& source, const char* file,
                                         std::vector<std::string> command,
                                         const std::string& cacheKey,
                                         const CompileCache& compileCache)
{
    if (auto kept = compileCache.find(cacheKey))
        return std::move(*kept);
    if (!(std::ofstream(file) << source).flush())
        return unwritable(compileCache.scratch().parent_path(), errno);
    command.insert(command.end(), {"-o", "built"});
    if (const auto built = runTool(command); !built) {
        const Attempt<void> room = compileCache.checkDiskSpace();
        return room ? faultOf(built) : faultOf(room);
    }
    return compileCache.adopt(cacheKey, compileCache.scratch() / "built");
}

Attempt<std::string> compilerVersion()
{
    return runTool(textWords(compilerCommand() + " --version"));
}

std::string compilerSignature()
{
    const os::HostComputer& host = os::hostComputer();
    static const std::string signature = joined({host.processorName + host.instructionSets,
                                                 compilerCommand(), compilerVersion().value_or("")},
                                                "\n");
    return signature;
}

Attempt<os::SharedLibrary> loadC(const std::string& source, bool letsCompilerTry,
                                 const CompileCache& compileCache)
{
    const auto file = compileC(source, letsCompilerTry, "-shared -lm", compileCache);
    if (!file)
        return faultOf(file);
    os::SharedLibrary library({*file});
    if (!library) {
        // A power cut can leave a damaged file, which must not spoil the next run too.
        std::error_code error;
        std::filesystem::remove(*file, error);
        return faultOf(Fault::Kind::System, library.error());
    }
    return library;
}

Attempt<std::string> assemblyOf(const std::string& source, bool letsCompilerTry,
                                const CompileCache& compileCache)
{
    return compileC(source, letsCompilerTry, "-S -g1 -fno-asynchronous-unwind-tables", compileCache)
        .map(fileText);
}

} // namespace tilescope::inline runner::inline server
